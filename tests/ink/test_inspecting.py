import numpy as np
import pytest
from PIL import Image

import zelig

_PRINT = (213, 94, 0)


def test_the_picture_shows_print_as_left_out_and_counts_lines_and_words(writing, notice):
    (row,) = zelig.inspect(np.vstack([notice, writing.pixels]), jobs=0)
    assert (row.lines, row.rotation, row.remark) == (len(writing.lines), 0, None)
    assert row.words == pytest.approx(sum(map(len, writing.lines)), rel=0.15)
    as_print = (row.picture == _PRINT).all(axis=2)
    assert as_print[: len(notice)].sum() > 0.8 * (notice < 128).sum()
    assert as_print[len(notice) : len(notice) + len(writing.pixels)].sum() < 200


def test_every_readable_page_gets_a_picture(run_zelig, tmp_path, writing, notice):
    Image.fromarray(np.rot90(writing.pixels)).save(tmp_path / "a.png")
    Image.fromarray(notice).save(tmp_path / "b.png")
    (tmp_path / "c.png").write_bytes(b"not a picture")
    out = tmp_path / "out" / "seen.png"
    turned, printed, broken = run_zelig(
        "inspect", tmp_path, "--out", out, "--json", "--jobs", 0
    ).rows
    assert turned["rotation"] == -90
    assert printed["remark"] == "no handwriting found, only print"
    assert "c.png" in broken["error"]
    assert sorted(file.name for file in out.parent.iterdir()) == ["seen-1.png", "seen-2.png"]


def test_a_picture_never_replaces_its_page(run_zelig, tmp_path, writing):
    page = tmp_path / "page.png"
    Image.fromarray(writing.pixels).save(page)
    before = page.read_bytes()
    assert run_zelig("inspect", page, "--out", page, "--jobs", 0).status == 2
    assert page.read_bytes() == before
