import subprocess
import sys

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from zelig.errors import NoHandwritingError
from zelig.ink.finding import find_ink
from zelig.ink.lighting import above
from zelig.ink.typesetting import is_typeset
from zelig.reading.datasets import read_dataset
from zelig.reading.iam import read_forms
from zelig.reading.sources import Source, read_page
from zelig.synthetic import cameras, papers, pens
from zelig.synthetic.writers import make_writer, write


def on_page(ink, shape):
    return cv2.warpPerspective(ink.mask, ink.to_page, shape[1::-1]) > 127


def near(mask):
    return cv2.dilate(mask.astype(np.uint8), np.ones((7, 7), np.uint8)) > 0


def assert_same_strokes(ink, page, share=0.97):
    """Nearly all of the clean `page` was kept, and nearly nothing else."""
    found, written = on_page(ink, page.shape), page < (int(page.min()) + np.median(page)) / 2
    assert near(found)[written].mean() > share
    assert near(page < np.median(page) - 25)[found].mean() > share


@pytest.mark.parametrize("seed", range(6))
def test_a_clean_page_keeps_its_ink_and_is_not_turned(seed):
    page = write(make_writer(seed), seed, lines=1 + seed, width=1200, capitals=seed == 3).pixels
    ink = find_ink(page)
    assert_same_strokes(ink, page, 0.99)
    assert abs(ink.rotation) < 2


def test_words_cut_from_a_page_keep_their_ink_and_are_not_turned(writing):
    for word in (word for line in writing.lines for word in line if len(word.text) > 2):
        cut = word.box.crop(writing.pixels)
        ink = find_ink(cut)
        assert near(on_page(ink, cut.shape))[cut < 100].mean() > 0.97, word.text
        assert abs(ink.rotation) < 5


@pytest.mark.parametrize(
    "capture",
    [
        *(papers.ruled, papers.squared, papers.highlighted, papers.show_through, papers.stained),
        *(pens.pencil, cameras.negative),
    ],
)
def test_the_strokes_are_the_same_on_any_paper(writing, capture):
    assert_same_strokes(find_ink(capture(writing.pixels, 1)), writing.pixels, 0.93)


@pytest.mark.parametrize(
    "capture", [cameras.rescanned, cameras.faxed, cameras.tilted, cameras.phone_photo]
)
def test_the_ink_is_level_and_of_one_size_from_any_camera(writing, clean_ink, capture):
    ink = find_ink(capture(writing.pixels, 3))
    assert ink.mask.shape == pytest.approx(clean_ink.mask.shape, rel=0.15)
    assert ink.letters == pytest.approx(clean_ink.letters, rel=0.15)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_turned_page_is_set_upright(writing, clean_ink, turns):
    ink = find_ink(np.rot90(writing.pixels, turns))
    assert np.cos(np.radians(ink.rotation + 90 * turns)) > 0.999
    assert ink.letters == pytest.approx(clean_ink.letters, rel=0.05)


def test_print_above_the_writing_is_left_out(writing, notice):
    form = np.vstack([notice, writing.pixels])
    assert_same_strokes(find_ink(form), np.vstack([np.full_like(notice, 255), writing.pixels]))


def test_print_is_left_out_of_a_tilted_form(writing, notice, clean_ink):
    ink = find_ink(cameras.rotated(np.vstack([notice, writing.pixels]), 14))
    assert ink.mask.shape == pytest.approx(clean_ink.mask.shape, rel=0.1)


def test_type_repeats_its_shapes_and_a_hand_does_not(notice, clean_ink):
    assert is_typeset(above(255 - cameras.resized(notice, 1.8), 127))
    assert not is_typeset(clean_ink.mask)


def test_neat_capitals_are_not_print():
    page = write(make_writer(1), 5, capitals=True).pixels
    assert_same_strokes(find_ink(page), page, 0.99)


def test_a_stamp_and_a_scanner_border_are_left_out(writing):
    page = cv2.copyMakeBorder(writing.pixels, 60, 450, 60, 0, cv2.BORDER_REPLICATE)
    marked, (x, y) = page.copy(), (900, len(page) - 220)
    for radius in (170, 120):
        cv2.circle(marked, (x, y), radius, 70, 6)
    cv2.putText(marked, "ARCHIVES", (x - 95, y + 12), cv2.FONT_HERSHEY_SIMPLEX, 1.3, 70, 3)
    marked[:45], marked[:, :30] = 10, 10
    assert_same_strokes(find_ink(marked), page)


def test_areas_choose_the_ink(writing):
    box = writing.lines[2][0].box
    left, right = 0, writing.pixels.shape[1]
    area = np.array([[left, box.y], [right, box.y], [right, box.bottom], [left, box.bottom]], float)
    rows = np.flatnonzero(
        on_page(find_ink(writing.pixels, areas=[area]), writing.pixels.shape).any(axis=1)
    )
    assert (rows[0], rows[-1]) == pytest.approx((box.y, box.bottom), abs=4)


def test_print_alone_is_not_handwriting(notice):
    for page in (notice, np.vstack([notice] * 4), cameras.phone_photo(np.vstack([notice] * 4), 1)):
        with pytest.raises(NoHandwritingError, match="no handwriting found, only print"):
            find_ink(page)


@pytest.mark.parametrize(
    "capture", [papers.ruled, papers.squared, papers.stained, pens.pencil, cameras.phone_photo]
)
def test_blank_paper_is_not_handwriting(capture):
    with pytest.raises(NoHandwritingError, match="no handwriting found"):
        find_ink(capture(np.full((1400, 1000), 245, np.uint8), 1))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(arrays(np.uint8, st.tuples(st.integers(1, 40), st.integers(1, 90))), st.integers(1, 9))
def test_any_picture_gives_ink_or_a_refusal(pixels, zoom):
    try:
        ink = find_ink(pixels.repeat(zoom, axis=0).repeat(zoom, axis=1))
    except NoHandwritingError:
        return
    assert ink.mask.any()
    assert np.isfinite(ink.to_page).all()


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_200_megapixels_are_cleaned_under_a_memory_cap(tmp_path, writing, clean_ink):
    np.save(tmp_path / "page.npy", writing.pixels)
    script = """
import resource, cv2, numpy as np
from pathlib import Path
from zelig.ink.finding import find_ink
cv2.setNumThreads(1)
page = np.load("page.npy")
find_ink(page)
zoom = (200e6 / page.size) ** 0.5
page = cv2.resize(page, None, fx=zoom, fy=zoom)
now = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (now + 500_000_000,) * 2)
print(find_ink(page).letters)
"""
    letters = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path)
    assert float(letters) == pytest.approx(clean_ink.letters, rel=0.05)


@pytest.mark.parametrize("name", ["arabic", "hebrew", "copiste"])
def test_real_pages_end_upright_whichever_way_they_lie(real_data, name):
    page = read_page(read_dataset(real_data / name)[0]).pixels
    for turns in range(4):
        assert np.cos(np.radians(find_ink(np.rot90(page, turns)).rotation + 90 * turns)) > 0.98


@pytest.mark.parametrize(
    ("name", "index"), [("arabic", 28), ("arabic", 72), ("hebrew", 315), ("hebrew", 396)]
)
def test_very_neat_or_faint_hands_are_neither_print_nor_turned(real_data, name, index):
    page = read_page(read_dataset(real_data / name)[index]).pixels
    assert abs(find_ink(page).rotation) < 10


def test_a_real_form_loses_its_prompt_and_keeps_its_writing(real_data):
    for form in read_forms(real_data / "iam", with_images_only=True)[:60:20]:
        page = read_page(Source(form.image)).pixels
        found = on_page(find_ink(page), page.shape)
        assert found[: form.handwriting.y].sum() < 0.005 * found.sum()
        written = form.handwriting.crop(page) < 100
        assert near(form.handwriting.crop(found))[written].mean() > 0.98
