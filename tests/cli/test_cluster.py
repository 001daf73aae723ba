import re
import shutil

import pytest
from PIL import Image

from benchmarks.kills import dask_cluster


def opened(path):
    with Image.open(path) as image:
        return image.copy()


@pytest.fixture
def box(samples, tmp_path):
    """Two files with one name, a hostile name, a blank page, and a document in two hands."""
    folder = tmp_path / "box"
    for source, name in ("ada/1", "a/1"), ("ada/2", "b/1"), ("cyd/1", "b/=<img src=x>"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(samples / f"{source}.png", folder / f"{name}.png")
    blank = Image.new("L", (900, 600), 250)
    blank.copy().save(folder / "c.png")
    ada, ben, more = (opened(samples / f"{name}.png") for name in ("ada/3", "ben/1", "ben/2"))
    ada.save(folder / "d.tif", save_all=True, append_images=[blank, ben, more])
    return folder


def contents(folder):
    return {str(f.relative_to(folder)): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def test_a_box_is_sorted_with_every_output(box, tmp_path, run_zelig):
    before = contents(box)
    table, sheet, copies = tmp_path / "hands.csv", tmp_path / "hands.html", tmp_path / "sorted"
    outputs = "--labels-out", table, "--report", sheet, "--copy-to", copies
    run = run_zelig("cluster", box, "--json", "--jobs", 0, *outputs)
    assert run.status == 0
    assert [row["hand"] for row in run.rows] == [1, 1, 2, None, 1, None, 3, 3]
    assert [row["status"] for row in run.rows].count("blank") == 2
    assert [row["page"] for row in run.rows if row["hand_changes"]] == [3]
    assert "d.tif: page 1, hand 1; pages 3-4, hand 3." in run.err
    assert "6 pages in 3 hands; 1 alone, 2 blank." in run.err

    assert contents(box) == before
    copied = contents(copies)
    assert sorted(copied) == [
        "hand-1/1 (2).png",
        "hand-1/1.png",
        "hand-1/d-page-1.png",
        "hand-2/=<img src=x>.png",
        "hand-3/d-page-3.png",
        "hand-3/d-page-4.png",
    ]
    assert copied["hand-1/1 (2).png"] == before["b/1.png"]
    again = run_zelig("cluster", box, "--copy-to", copies)
    assert (again.status, again.out, contents(copies)) == (2, "", copied)

    html = sheet.read_text()
    assert html.count("<img") == 6
    assert html.count("<circle") == 3
    assert set(re.findall('href="#(.*?)"', html)) <= set(re.findall('id="(.*?)"', html))

    enrolled = run_zelig("enroll", tmp_path / "g.zelig", "--labels", table, "--json", "--jobs", 0)
    assert [row["writer"][:6] for row in enrolled.rows] == [f"hand {n}" for n in "111233"]


def test_a_gallery_keeps_its_names(gallery_file, tmp_path, run_zelig):
    table = tmp_path / "hands.csv"
    run = run_zelig("cluster", gallery_file, "--json", "--labels-out", table)
    assert [row["hand"] for row in run.rows] == [1, 1, 2, 2, 3, 3]
    labelled = run_zelig("label", gallery_file, "--labels", table, "--json").rows
    assert [row["writer"] for row in labelled] == ["ada", "ada", "ben", "ben", "cyd", "cyd"]


def test_a_bad_file_fails_alone(samples, run_zelig):
    run = run_zelig("cluster", samples / "ada/1.png", "gone.png", "--json", "--jobs", 0)
    assert run.status == 1
    assert run.rows[0]["hand"] == 1
    assert "no such file" in run.rows[1]["error"]


def test_wrong_requests_are_refused_before_any_work(box, gallery_file, run_zelig):
    page = box / "a/1.png"
    before = page.read_bytes()
    for arguments, words in [
        ((box, "--report", page), "one of the inputs"),
        ((box, "--copy-to", page), "name a folder"),
        ((box, "--report", box / "x", "--labels-out", box / "x"), "a name each"),
        ((box, "--unnamed"), "give a gallery"),
        ((box, gallery_file), "sort it alone"),
        ((gallery_file, "--dpi", 300), "read already"),
        ((box / "none.zelig",), "no gallery"),
    ]:
        run = run_zelig("cluster", *arguments)
        assert (run.status, run.out) == (2, "")
        assert words in run.err
    assert page.read_bytes() == before


def test_pages_can_be_read_on_a_dask_cluster(box, tmp_path, run_zelig):
    pytest.importorskip("distributed")
    with dask_cluster(tmp_path) as (address, _):
        run = run_zelig("cluster", box, "--json", "--scheduler", address)
    assert [row["hand"] for row in run.rows] == [1, 1, 2, None, 1, None, 3, 3]
