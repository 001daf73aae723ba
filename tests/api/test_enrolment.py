import hashlib
import shutil
import unicodedata

import numpy as np
import pytest
from PIL import Image

import zelig
from zelig.api import batch
from zelig.errors import GalleryError, UsageError


@pytest.fixture
def gallery(tmp_path):
    with zelig.Gallery(tmp_path / "new.zelig") as opened:
        yield opened


def statuses(rows):
    return [getattr(row, "status", "failed") for row in rows]


def test_only_enrolment_creates_the_file(gallery, samples):
    with pytest.raises(GalleryError, match="no gallery"):
        gallery.search(samples / "ada/1.png")
    for wrong in ({"region": "1,2"}, {"writer": " "}, {"writer": "Ada", "by_folder": True}):
        with pytest.raises(UsageError):
            gallery.enroll(samples / "ada/1.png", **wrong)
    assert not gallery.path.exists()


def test_a_page_is_stored_with_its_ink_and_origin(gallery, samples, monkeypatch):
    monkeypatch.chdir(samples / "ben")
    (row,) = gallery.enroll("../ada/1.png", writer="007", dpi=300)
    (page,) = gallery.pages()
    file = samples / "ada/1.png"
    assert (row.path, row.status, row.id) == ("../ada/1.png", "enrolled", page.id)
    assert (page.path, page.page, page.writer) == (str(file.resolve()), 1, "007")
    assert page.content_hash == hashlib.sha256(file.read_bytes()).hexdigest()
    found = next(batch.map_inks(lambda ink: ink, file)).value
    stored = gallery.ink(page.id)
    assert np.array_equal(stored.mask, found.mask)
    assert np.array_equal(stored.to_page, found.to_page)
    assert (stored.dpi, page.letters) == (300, found.letters)


def test_one_page_is_stored_once_however_it_comes(gallery, samples, tmp_path):
    file = samples / "ada/1.png"
    with Image.open(file) as image:
        image.save(tmp_path / "same.bmp")
        forms = [file, shutil.copy(file, tmp_path), tmp_path / "same.bmp", np.asarray(image)]
    assert statuses(gallery.enroll(forms, jobs=0)) == ["enrolled", *["duplicate"] * 3]
    assert statuses(gallery.enroll(file.read_bytes(), writer="Ada")) == ["named"]
    (conflict,) = gallery.enroll(tmp_path / "same.bmp", writer="Ben")
    assert (conflict.status, conflict.writer) == ("conflict", "Ada")
    assert "already enrolled as Ada" in conflict.error
    assert gallery.enroll(file)[0].writer == "Ada"
    assert gallery.writers() == {"Ada": 1}


def test_one_sheet_can_hold_two_writers(gallery, samples):
    gallery.enroll(samples / "ada/1.png", writer="Ada", region=(0, 0, 600, 9000))
    gallery.enroll(samples / "ada/1.png", writer="Ben", region="600,0,9000,9000")
    assert [str(page.region) for page in gallery.pages()] == ["0,0,600,9000", "600,0,9000,9000"]
    assert gallery.remove(samples / "ada/1.png", region="0,0,600,9000")[0].writer == "Ada"
    assert gallery.writers() == {"Ben": 1}


def test_bad_files_give_rows_and_finished_pages_are_not_decoded_again(
    gallery, samples, tmp_path, monkeypatch
):
    (tmp_path / "bad.png").write_text("not a picture")
    with Image.open(samples / "ada/1.png") as image:
        blank = Image.new("L", (400, 400), 255)
        blank.save(tmp_path / "book.tif", save_all=True, append_images=[image, blank])
    inputs = [tmp_path / "bad.png", tmp_path / "missing.png", tmp_path / "book.tif"]
    expected = ["failed", "failed", "blank", "enrolled", "blank"]
    assert statuses(gallery.enroll(inputs, jobs=0)) == expected

    decoded, read_page = [], batch.read_page
    monkeypatch.setattr(batch, "read_page", lambda *a: decoded.append(a[1]) or read_page(*a))
    assert statuses(gallery.enroll(inputs, jobs=0))[2:] == ["blank", "duplicate", "blank"]
    assert decoded == []
    gallery.enroll(inputs, jobs=0, dpi=200)
    assert decoded == [1, 3]
    assert gallery.pages()[0].dpi == 200


def test_folders_name_writers_however_the_system_spells_them(gallery, samples, tmp_path):
    deep = tmp_path / "known" / unicodedata.normalize("NFD", "René") / "1901"
    deep.mkdir(parents=True)
    shutil.copy(samples / "ada/1.png", deep)
    gallery.enroll([tmp_path / "known", samples / "ben/1.png"], by_folder=True, jobs=0)
    assert gallery.writers() == {"René": 1, "ben": 1}


def test_a_label_table_names_pages(gallery, samples, tmp_path):
    table = tmp_path / "labels.csv"
    table.write_text(f"path,writer\n{samples}/ada/1.png,007\n{samples}/ben/1.png,7\n")
    gallery.enroll([samples / "ada/1.png", samples / "cyd/1.png"], labels=table, jobs=0)
    assert [page.writer for page in gallery.pages()] == ["007", None]
    assert statuses(gallery.enroll(labels=table, jobs=0)) == ["duplicate", "enrolled"]
    assert gallery.writers() == {"007": 1, "7": 1}
