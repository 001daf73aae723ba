import numpy as np
import pytest
from PIL import Image, ImageOps

import zelig
from zelig.errors import NoHandwritingError
from zelig.evidence.population import load_population
from zelig.style.encoder import load_encoder
from zelig.synthetic.writers import make_writer, write


def compare(*sides, **options):
    return zelig.compare(*sides, jobs=0, **options)


def test_the_bundled_population_belongs_to_the_bundled_encoder():
    assert load_population().encoder == load_encoder().identity


def test_one_writer_is_supported_and_two_are_not(samples):
    lower, upper = load_population().bounds
    assert 2 < compare(samples / "ada/3.png", samples / "ada/1.png").log10_lr <= upper
    assert lower <= compare(samples / "ben/3.png", samples / "ada/1.png").log10_lr < 0


@pytest.mark.parametrize("suffix", [".png", ".jpg"])
def test_a_copy_of_the_questioned_page_is_no_evidence(samples, tmp_path, suffix):
    page, copy = samples / "ada/1.png", tmp_path / f"copy{suffix}"
    Image.open(page).save(copy, quality=90)
    result = compare(page, copy)
    assert result.log10_lr is None
    assert "same page" in result.conclusion


def test_the_questioned_page_is_left_out_of_a_known_folder(samples):
    result = compare(samples / "ada/1.png", samples / "ada")
    others = compare(samples / "ada/1.png", [samples / "ada/2.png", samples / "ada/3.png"])
    assert (result.score, result.known) == (others.score, others.known)
    assert any("1.png is the same page" in note for note in result.notes)


def test_two_parts_of_one_sheet_are_compared_with_a_warning(samples):
    page = samples / "ada/1.png"
    height, width = np.asarray(Image.open(page)).shape[:2]
    top, bottom = (0, 0, width, height // 2), (0, height // 2, width, height // 2)
    result = compare(page, page, questioned_region=top, known_region=bottom)
    assert result.log10_lr > 0
    assert any("one sheet" in note for note in result.notes)


def test_a_known_page_by_someone_else_is_pointed_out(samples):
    known = [samples / "ada/1.png", samples / "ben/1.png", samples / "ada/2.png"]
    (warning,) = [n for n in compare(samples / "ada/3.png", known).notes if "disagrees" in n]
    assert str(known[1]) in warning


def test_capitals_cannot_exclude_a_writer(samples):
    result = compare(write(make_writer(1), 5, capitals=True).pixels, samples / "ada/1.png")
    assert result.log10_lr is None
    assert "capitals" in result.conclusion


def test_a_script_that_the_population_lacks_gets_no_ratio(samples):
    sides = (ImageOps.mirror(Image.open(samples / name)) for name in ("ada/1.png", "ben/1.png"))
    result = compare(*sides)
    assert result.log10_lr is None
    assert "train calibration" in result.conclusion


def test_a_blank_back_is_noted_and_a_blank_side_is_an_error(samples):
    blank = np.full((800, 600), 255, np.uint8)
    result = compare(samples / "ada/3.png", [samples / "ada/1.png", blank])
    assert result.log10_lr > 2
    assert any("no handwriting" in note for note in result.notes)
    with pytest.raises(NoHandwritingError):
        compare(blank, samples / "ada/1.png")


def test_two_arabic_writers_do_not_match(real_data):
    pages = sorted((real_data / "arabic/pages").iterdir())[:36:3]
    ratios = [compare(pages[0], page).log10_lr for page in pages[1:]]
    assert all(ratio is None or ratio < 2 for ratio in ratios)
