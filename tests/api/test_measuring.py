import sqlite3
from contextlib import closing

import pytest
from PIL import Image

import zelig
from zelig.api import identifying_by_measurements
from zelig.synthetic.writers import make_writer, write_page


def halved(path, folder, **options):
    with Image.open(path) as image:
        image.reduce(2).save(folder / "half.png", **options)
    return folder / "half.png"


def test_pages_lines_and_millimetres(run_zelig, samples):
    page = samples / "ada/1.png"
    run = run_zelig("measure", page, "missing.png", "--json", "--jobs", 0)
    assert (run.status, run.rows[0]["millimetres"], "error" in run.rows[1]) == (1, None, True)
    (row,) = zelig.measure(page, dpi=254, jobs=0)
    assert row.features.slant == run.rows[0]["features"]["slant"]
    assert row.millimetres["word_gap"] == pytest.approx(row.features.word_gap / 10, abs=1e-3)
    assert [row.line for row in zelig.measure(page, lines=True, jobs=0)] == [1, 2, 3, 4, 5]


def test_the_table_and_the_picture(run_zelig, samples, tmp_path):
    run = run_zelig("measure", samples / "ada/1.png", "--dpi", 300, "--out", tmp_path / "m.png")
    assert "letter_height" in run.out
    assert " mm)" in run.out
    with Image.open(tmp_path / "m.png") as picture:
        assert picture.width > 1000


def test_identify_explains_itself_and_refuses_a_stranger(gallery_file, samples):
    queries = [*sorted(samples.glob("*/3.png")), write_page(make_writer(50), 0, 4)]
    with zelig.Gallery(gallery_file) as gallery:
        rows = gallery.identify(queries, method="zelig", top=2, jobs=0)
    assert [row.match for row in rows] == ["ada", "ben", "cyd", None]
    best, second = rows[0].candidates
    assert best.score == pytest.approx(sum(best.evidence.values()))
    assert best.probability > 0.8 > 0.1 > second.probability
    assert (rows[0].lengths, rows[0].note) == ("pixels", None)


def test_another_scale_that_is_not_stated(run_zelig, gallery_file, samples, tmp_path):
    query = halved(samples / "ben/3.png", tmp_path)
    (row,) = run_zelig(
        "identify", gallery_file, query, "--method", "zelig", "--json", "--jobs", 0
    ).rows
    assert (row["match"], row["lengths"]) == ("ben", "letter heights")
    run = run_zelig("identify", gallery_file, query, "--method", "zelig", "--jobs", 0)
    assert "ratios to letter height" in run.err


def test_stated_resolutions_and_unnamed_pages(samples, tmp_path):
    with zelig.Gallery(tmp_path / "g.zelig") as gallery:
        gallery.enroll(sorted(samples.glob("*/1.png")), by_folder=True, dpi=300, jobs=0)
        gallery.enroll(halved(samples / "cyd/2.png", tmp_path, dpi=(150, 150)), jobs=0)
        (row,) = gallery.identify(unnamed=True, method="zelig", jobs=0)
    assert (row.match, row.lengths) == ("cyd", "millimetres")
    assert row.candidates[0].evidence["letter_height"] > 0


def test_a_gallery_is_measured_once_and_erased_whole(gallery_file, samples, monkeypatch):
    with zelig.Gallery(gallery_file) as gallery:
        first = gallery.identify(samples / "ada/3.png", method="zelig", jobs=0)
        monkeypatch.delattr(identifying_by_measurements, "_measure_stored")
        assert gallery.identify(samples / "ada/3.png", method="zelig", jobs=0) == first
        gallery.remove(writer="ada")
    with closing(sqlite3.connect(gallery_file)) as connection:
        assert connection.execute("SELECT count(*) FROM measurements").fetchone() == (4,)


def test_no_picture_replaces_a_page(run_zelig, samples, tmp_path):
    page = (samples / "ada/1.png").read_bytes()
    for name in ("a.png", "scan-1.png"):
        (tmp_path / name).write_bytes(page)
    run = run_zelig("measure", tmp_path, "--out", tmp_path / "scan.png", "--jobs", 0)
    assert (run.status, (tmp_path / "scan-1.png").read_bytes()) == (2, page)
