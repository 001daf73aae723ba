from dataclasses import replace

import cv2
import numpy as np
import pytest

from zelig.ink.finding import find_ink
from zelig.ink.ink import Ink
from zelig.measurements.features import LENGTHS, Features
from zelig.measurements.fractals import fractal_dimensions
from zelig.measurements.iam_xml import measure_form
from zelig.measurements.measuring import measure_ink
from zelig.measurements.reference import percentile, place_features
from zelig.reading.iam import read_form
from zelig.synthetic.cameras import resized, rotated
from zelig.synthetic.writers import make_writer, write, write_page


def measured(pixels):
    return Features.from_row(measure_ink(find_ink(pixels)).page_row())


@pytest.mark.parametrize("seed", [100, 101, 102])
def test_known_values(seed):
    writer = make_writer(seed)
    writing = write(writer, 0, lines=5)
    features = measured(writing.pixels)
    assert features.slant == pytest.approx(writer.slant, abs=2)
    assert features.stroke_width == pytest.approx(writer.stroke_width, rel=0.1)
    assert features.letter_height == pytest.approx(writer.letter_height, rel=0.1)
    assert features.word_gap == pytest.approx(writing.word_gap, rel=0.1)
    assert features.character_width == pytest.approx(writing.character_width, rel=0.1)


def test_lengths_follow_the_resolution_and_slopes_the_tilt():
    page = write_page(make_writer(1), 0, lines=4)
    plain, changed = measured(page), measured(rotated(resized(page, 0.7), 5))
    for name in ("letter_height", "word_gap", "character_width"):
        assert getattr(changed, name) == pytest.approx(0.7 * getattr(plain, name), rel=0.07)
    assert changed.slant == pytest.approx(plain.slant, abs=1)
    assert changed.lower_baseline_slope == pytest.approx(plain.lower_baseline_slope + 5, abs=0.5)


def test_joined_writing_is_less_fragmented():
    joined, apart = (
        measured(write_page(replace(make_writer(1), joining=share), 0, 2)) for share in (2, -1)
    )
    assert joined.fragmentation < 2.5 < 4 < apart.fragmentation


def test_a_single_word_has_no_gap_and_no_descender():
    features = measured(write(make_writer(1), 0, text="remember").pixels)
    assert features.letter_height == pytest.approx(make_writer(1).letter_height, rel=0.15)
    assert features.word_gap is features.descender_depth is features.ascender_slope is None


def test_any_marks_give_numbers_or_none():
    random = np.random.default_rng(0)
    masks = [np.full(shape, 255, np.uint8) for shape in [(1, 1), (1, 500), (500, 2), (90, 90)]]
    for _ in range(60):
        mask = np.zeros(random.integers(2, 300, 2), np.uint8)
        points = random.integers(0, 300, (random.integers(1, 9), 2, 2), np.int32)
        masks.append(cv2.polylines(mask, list(points), False, 255, int(random.integers(1, 9))))
    masks += [(random.random((99, 300)) < share) * np.uint8(255) for share in (0.01, 0.3, 0.7)]
    for mask in masks:
        row = measure_ink(Ink(mask, np.eye(3))).page_row()
        assert not np.isinf(row).any()
        assert all((getattr(Features.from_row(row), name) or 0) >= 0 for name in LENGTHS)


def test_fractal_dimensions_of_a_line_and_a_blot():
    line, blot = np.full((1, 8192), 255, np.uint8), np.full((2048, 2048), 255, np.uint8)
    assert list(fractal_dimensions(line).values()) == pytest.approx([1, 1, 1], abs=0.02)
    assert list(fractal_dimensions(blot).values()) == pytest.approx([2, 2, 2], abs=0.05)


def test_the_features_of_a_form(tmp_path):
    words = [("to", [(100, 30), (135, 25)]), (",", [(165, 5)]), ("them", [(220, 120)])]
    parts = "".join(
        f'<word text="{text}">'
        + "".join(f'<cmp x="{x}" y="700" width="{width}" height="40"/>' for x, width in boxes)
        + "</word>"
        for text, boxes in words
    )
    (tmp_path / "form.xml").write_text(
        '<form id="a" writer-id="1"><handwritten-part><line id="a-00" slant="75000" fd0="12000" '
        f'stroke-width="6500" uby="700" lby="732" ubs="250" lbs="250">{parts}</line>'
        "</handwritten-part></form>"
    )
    assert Features.from_row(measure_form(read_form(tmp_path / "form.xml")).page_row()) == Features(
        slant=75,
        stroke_width=6.5,
        letter_height=32,
        word_gap=50,
        character_width=30,
        fragmentation=1.5,
        fd0=1.2,
        upper_baseline_slope=0.25,
        lower_baseline_slope=0.25,
    )


def test_placing_in_the_population():
    assert percentile("slant", 40) == 1 < percentile("slant", 80) < percentile("slant", 130) == 99
    features = Features(letter_height=30, word_gap=60)
    assert 10 < place_features(features, 300)["letter_height"].percentile < 90
    assert place_features(features, 100)["letter_height"].percentile == 99
    ((name, placing),) = place_features(features, None).items()
    assert (name, placing.value, placing.unit) == ("word_gap", 2, "letter heights")


def test_tails_at_one_end_of_a_line_give_no_slope():
    writing = write(make_writer(1), 0, text="happy young boy came across some more rivers")
    features = measured(writing.pixels)
    assert features.descender_depth > 0
    assert features.descender_slope is None
