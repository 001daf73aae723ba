import os
import shutil
import sys

import numpy as np
import pytest
from PIL import Image


def test_demo(run_zelig):
    run = run_zelig("demo", "--json")
    assert run.status == 0
    assert "synthetic" in run.err
    assert [row["match"] for row in run.rows] == ["Ada", "Ben", "Cleo", "Dev", "Eli", None]


def test_blank_pages_are_no_failure_in_enroll_but_missing_files_are(run_zelig, samples, tmp_path):
    gallery, blank = tmp_path / "g.zelig", tmp_path / "blank.png"
    Image.new("L", (400, 400), 255).save(blank)
    run = run_zelig("enroll", gallery, blank, samples / "ada/1.png", "--writer", "007", "--json")
    assert run.status == 0
    assert [(r["writer"], r["status"]) for r in run.rows] == [("007", "blank"), ("007", "enrolled")]
    assert "1 enrolled, 1 blank" in run.err
    run = run_zelig("enroll", gallery, "./missing.png", samples / "ada/2.png", "--json")
    assert run.status == 1
    assert run.rows[0].keys() == {"path", "page", "error"}
    assert run.rows[0]["path"] == "./missing.png"
    assert len(run_zelig("list", gallery, "--json").rows) == 2
    assert "no handwriting" in run_zelig("identify", gallery, blank, "--json").rows[0]["error"]


def test_identify_search_and_embed(run_zelig, gallery_file, samples, tmp_path):
    page = samples / "ben/3.png"
    (row,) = run_zelig("identify", gallery_file, page, "--top", 2, "--json").rows
    assert (row["path"], row["page"], row["match"]) == (str(page), 1, "ben")
    assert [one.keys() for one in row["candidates"]] == [{"writer", "score", "probability"}] * 2
    header, best = run_zelig("search", gallery_file, page, "--top", 1).out.splitlines()
    assert header.split()[:4] == ["path", "page", "score", "writer"]
    assert best.split()[3] == "ben"
    assert run_zelig("embed", page, "--out", tmp_path / "v.npz").status == 0
    assert run_zelig("embed", "missing.png", "--out", tmp_path / "v.npz").status == 1
    with np.load(tmp_path / "v.npz") as saved:
        assert np.linalg.norm(saved["vectors"], axis=1) == pytest.approx([1])


def test_label_and_remove(run_zelig, gallery_file, samples):
    def writers():
        rows = run_zelig("list", gallery_file, "--writers", "--json").rows
        return {row["writer"]: row["pages"] for row in rows}

    assert run_zelig("label", gallery_file, "--rename", "ada", "--writer", "[b]Ada[").status == 0
    assert run_zelig("label", gallery_file, samples / "ben/1.png", "--clear").status == 0
    assert run_zelig("identify", gallery_file, "--unnamed", "--json").rows[0]["match"] == "ben"
    assert writers() == {"[b]Ada[": 2, "ben": 1, "cyd": 2}
    assert "[b]Ada[" in run_zelig("list", gallery_file).out
    assert run_zelig("remove", gallery_file).status == 2
    assert run_zelig("remove", gallery_file, "--id", 5, "--id", 99).status == 1
    assert run_zelig("remove", gallery_file, "--writer", "ben").status == 0
    assert run_zelig("remove", gallery_file, "--unnamed").status == 0
    assert writers() == {"[b]Ada[": 2, "cyd": 1}


def test_a_listing_reads_back_as_a_label_table(run_zelig, gallery_file, tmp_path):
    run_zelig("label", gallery_file, "--rename", "ada", "--writer", "=Ada")
    before = run_zelig("list", gallery_file, "--csv").out
    assert ",'=Ada," in before
    (tmp_path / "labels.csv").write_text(before, newline="")
    run_zelig("label", gallery_file, "--rename", "=Ada", "--clear")
    assert run_zelig("label", gallery_file, "--labels", tmp_path / "labels.csv").status == 0
    assert run_zelig("list", gallery_file, "--csv").out == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_file_name_that_is_not_text(run_zelig, samples, tmp_path):
    folder, gallery = tmp_path / "in" / os.fsdecode(b"Ren\xe9"), tmp_path / "g.zelig"
    folder.mkdir(parents=True)
    file = shutil.copy(samples / "ada/1.png", folder / "\x1b[2J\n.png")
    run = run_zelig("enroll", gallery, folder.parent, "--by-folder", "--jobs", 0)
    assert "\\x1b[2J\\n.png" in run.out
    (row,) = run_zelig("list", gallery, "--json").rows
    assert (row["path"], row["writer"]) == (str(file), folder.name)
    assert "Erased 1 page" in run_zelig("remove", gallery, folder.parent).err


def test_rows_say_which_layout_file_was_used(run_zelig, real_data, tmp_path):
    layout = min((real_data / "wills/alto").iterdir())
    (page,) = (f for f in (real_data / "wills").rglob(f"{layout.stem}.*") if f != layout)
    run = run_zelig("enroll", tmp_path / "g.zelig", page, "--jobs", 0)
    assert layout.name in run.out
    run = run_zelig("search", tmp_path / "g.zelig", page, "--no-layout", "--json")
    assert run.rows[0]["layout"] is None
