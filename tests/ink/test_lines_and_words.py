from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
import pytest

from zelig.ink.ink import PITCH, Ink
from zelig.ink.lines import find_lines
from zelig.ink.runs import Runs
from zelig.ink.size import stroke_pitch
from zelig.ink.words import find_page_words, find_words
from zelig.synthetic.writers import make_writer, write


def ink_of(pixels):
    scale = PITCH / stroke_pitch((pixels < 150) * np.uint8(255))
    return Ink((cv2.resize(pixels, None, fx=scale, fy=scale) < 150) * np.uint8(255), np.eye(3))


def word_counts(ink):
    return [len(words) for words in find_page_words(find_lines(ink))]


@pytest.fixture(scope="module")
def writing():
    return write(make_writer(1), 0, lines=4, width=1400)


@pytest.mark.parametrize("slant", [50, 90, 115])
def test_lines_and_words_at_any_slant(slant):
    writing = write(replace(make_writer(3), slant=slant), 0, lines=3, width=1400)
    assert word_counts(ink_of(writing.pixels)) == [len(line) for line in writing.lines]


def test_right_to_left(writing):
    assert word_counts(ink_of(writing.pixels[:, ::-1])) == [len(line) for line in writing.lines]


def test_lines_that_slope_and_bend(writing):
    pixels = np.pad(writing.pixels, ((150, 150), (0, 0)), mode="edge")
    for x in range(pixels.shape[1]):
        pixels[:, x] = np.roll(pixels[:, x], round(0.07 * x + 25 * np.sin(x / 250)))
    assert word_counts(ink_of(pixels)) == [len(line) for line in writing.lines]


def test_touching_lines_are_parted_and_no_ink_is_lost_or_shared():
    writer = replace(make_writer(7), ascender=1.4, descender=1.5)
    writing = write(replace(writer, line_spacing=2.6 * writer.letter_height), 0, 5, width=1400)
    ink = ink_of(writing.pixels)
    lines = find_lines(ink)
    assert len(lines) == 5
    assert any(set(a.runs.component) & set(b.runs.component) for a, b in pairwise(lines))
    painted = np.zeros(ink.mask.shape, int)
    for line in lines:
        painted[line.top : line.bottom, line.left : line.right] += line.mask
    assert np.array_equal(painted, ink.mask)


def test_an_underline_is_no_line(writing):
    pixels = writing.pixels.copy()
    below = max(word.box.bottom for word in writing.lines[-1]) + 8
    pixels[below : below + 4, 80:1200] = 0
    assert len(find_lines(ink_of(pixels))) == 4


@pytest.mark.parametrize("text", ["Highly", "the jolly boy"])
def test_a_few_words_are_one_line(text):
    (line,) = find_lines(ink_of(write(make_writer(2), 0, text=text).pixels))
    assert len(find_words(line)) == len(text.split())


def test_no_ink_has_no_lines():
    assert find_lines(Ink(np.zeros((9, 9), np.uint8), np.eye(3))) == []
    assert find_page_words([]) == []


@pytest.mark.parametrize("share", [0.1, 0.4, 0.6])
def test_runs_fall_into_the_pieces_that_opencv_finds(share):
    mask = (np.random.default_rng(0).random((120, 90)) < share) * np.uint8(255)
    runs, (count, labels) = Runs.of(mask), cv2.connectedComponents(mask)
    pairs = set(zip(runs.component, labels[runs.y, runs.start], strict=True))
    assert len(pairs) == len(set(runs.component)) == count - 1
