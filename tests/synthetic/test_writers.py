from dataclasses import replace

import cv2
import numpy as np
import pytest

from zelig.reading.page import Region
from zelig.synthetic.writers import make_writer, write, write_page


def test_the_seeds_decide_the_page():
    page = write_page(make_writer(3), 1, lines=1)
    assert np.array_equal(page, write_page(make_writer(3), 1, lines=1))
    assert not np.array_equal(page, write_page(make_writer(3), 2, lines=1))
    assert not np.array_equal(page, write_page(make_writer(4), 1, lines=1))


@pytest.mark.parametrize("capitals", [False, True])
def test_every_letter_is_written_inside_its_word_box(capitals):
    text = "the quick brown fox jumps over, a lazy dog."
    writing = write(make_writer(5), 0, text=text, width=700, capitals=capitals)
    words = [word for line in writing.lines for word in line]
    assert " ".join(word.text for word in words).lower() == text
    outside = writing.pixels.copy()
    for word in words:
        assert word.box.crop(writing.pixels).min() < 128
        Region.around([word.box], 2).crop(outside)[:] = 255
    assert outside.min() > 200


def test_a_letter_is_never_written_the_same_way_twice():
    (words,) = write(make_writer(1), 0, text="a a a a").lines
    assert len({(word.box.width, word.box.height) for word in words}) > 1


@pytest.mark.parametrize("stroke_width", [3, 6])
def test_the_stated_habits_are_the_true_ones(stroke_width):
    writer = replace(make_writer(2), stroke_width=stroke_width, letter_height=36, word_gap=50)
    writing = write(writer, 0, text="o a n u c e m w " * 6)
    words = [word for line in writing.lines for word in line]
    assert writing.word_gap == pytest.approx(50, rel=0.1)
    assert np.median([word.box.height for word in words]) == pytest.approx(36, rel=0.15)
    ink = (writing.pixels < 150).astype(np.uint8)
    edges = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
    length = sum(cv2.arcLength(edge, True) for edge in edges) / 2
    assert ink.sum() / length == pytest.approx(stroke_width, rel=0.12)
