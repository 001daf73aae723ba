import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

import zelig
from zelig.errors import GalleryError
from zelig.store import pages
from zelig.store.schema import FORMAT

FORMAT_1 = Path(__file__).with_name("format_1.sql")


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def contents(folder):
    return {file.name: (file.read_bytes(), file.stat().st_mtime_ns) for file in folder.iterdir()}


def text_file(path):
    path.write_text("Dear Ada,")


def other_database(path):
    run_sql(path, "CREATE TABLE pages (x)")


def other_database_in_mid_write(path):
    with closing(sqlite3.connect(path.with_name("live"))) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE pages (x)")
        for suffix in ("", "-wal"):
            shutil.copy(path.with_name(f"live{suffix}"), f"{path}{suffix}")


def newer_gallery(path):
    zelig.Gallery(path, create=True).close()
    run_sql(path, f"PRAGMA user_version = {FORMAT + 1}")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (text_file, "not a Zelig gallery"),
        (other_database, "not a Zelig gallery"),
        (other_database_in_mid_write, "not a Zelig gallery"),
        (newer_gallery, "newer release"),
    ],
)
def test_foreign_and_newer_files_are_refused_untouched(tmp_path, make, message):
    make(tmp_path / "g.zelig")
    before = contents(tmp_path)
    with pytest.raises(GalleryError, match=message):
        zelig.Gallery(tmp_path / "g.zelig", create=True)
    assert contents(tmp_path) == before


def test_a_truncated_gallery_is_called_damaged(gallery_file):
    gallery_file.write_bytes(gallery_file.read_bytes()[:40_000])
    with pytest.raises(GalleryError, match="damaged"), zelig.Gallery(gallery_file) as gallery:
        gallery.pages()


def test_any_file_name_will_do_and_there_is_one_file(tmp_path):
    with zelig.Gallery(tmp_path / "50% #1 é&mode=ro.zelig", create=True) as gallery:
        assert len(gallery) == 0
        assert list(tmp_path.iterdir()) == [gallery.path]


def test_a_failed_transaction_leaves_nothing(database, add_pages):
    with pytest.raises(KeyboardInterrupt), database.writing():
        add_pages(3)
        raise KeyboardInterrupt
    with database.reading() as connection:
        assert pages.count_pages(connection) == 0


def test_a_writer_waits_for_another(database, add_pages):
    other = sqlite3.connect(database.path, check_same_thread=False)
    other.execute("BEGIN EXCLUSIVE")
    release = threading.Timer(1.2, other.close)
    release.start()
    assert len(add_pages(1)) == 1
    release.join()


def test_erased_pages_leave_no_byte_behind(database, add_pages):
    added = add_pages(900, "Kept") | add_pages(900, "Erased", ink_bytes=900)
    added |= add_pages(3, "Erased", ink_bytes=50_000)
    erased = [page_id for page_id in added if page_id > 900 or page_id % 2]
    with zelig.Gallery(database.path) as gallery:
        gallery.remove(ids=erased)
    (file,) = database.path.parent.iterdir()
    stored = file.read_bytes()
    assert b"Erased" not in stored
    for page_id in [2, *erased[::7], erased[-1]]:
        key, path, writing = added[page_id]
        traces = key.content_hash.encode(), path.encode(), writing.fingerprint
        traces += writing.vector.tobytes()[:16], writing.ink.mask[-8:]
        assert [trace in stored for trace in traces] == [page_id == 2] * 5


def test_an_erasure_that_was_cut_short_is_finished_later(database, add_pages):
    add_pages(20, ink_bytes=50_000)
    with database.writing() as connection:
        pages.delete_pages(connection, range(21))
    size = database.path.stat().st_size
    with zelig.Gallery(database.path) as gallery:
        gallery.enroll([])
    assert database.path.stat().st_size < size - 900_000


def test_a_gallery_in_format_1_still_works(tmp_path, samples):
    run_sql(tmp_path / "old.zelig", FORMAT_1.read_text())
    with zelig.Gallery(tmp_path / "old.zelig") as gallery:
        first, second = gallery.pages()
        assert (first.path, first.page, first.writer, first.dpi) == ("/scans/a.pdf", 2, "Ada", 300)
        assert (str(second.region), second.writer) == ("10,20,900,300", None)
        assert gallery.ink(first.id).mask.max() == 255
        (row,) = gallery.identify(unnamed=True, jobs=0)
        assert row.candidates[0].score > 0.2
        assert gallery.enroll(samples / "ben/1.png", "Ben")[0].id == 3
        gallery.remove(writer="Ada")
        assert gallery.writers() == {"Ben": 1}


def test_changing_the_schema_takes_a_new_format(tmp_path, database):
    def schema(path):
        with closing(sqlite3.connect(path)) as connection:
            return set(connection.execute("SELECT name, sql FROM sqlite_master"))

    run_sql(tmp_path / "old.zelig", FORMAT_1.read_text())
    assert FORMAT > 1 or schema(database.path) == schema(tmp_path / "old.zelig")
