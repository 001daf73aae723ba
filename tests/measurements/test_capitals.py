from dataclasses import replace

import numpy as np
import pytest

from zelig.api.batch import ink_of
from zelig.ink.finding import find_ink
from zelig.ink.ink import Ink
from zelig.measurements.capitals import LetterCase, capitals_conflict, letter_case
from zelig.reading.sources import Source, read_page
from zelig.synthetic.writers import make_writer, write


@pytest.mark.parametrize("joining", [0, 1])
def test_a_line_of_capitals_conflicts_with_cursive_and_with_print(joining):
    writer = replace(make_writer(4), joining=joining)
    small, capitals = (
        [letter_case(find_ink(write(writer, 0, 1, capitals=upper).pixels))]
        for upper in (False, True)
    )
    assert "the questioned writing is in block capitals" in capitals_conflict(capitals, small)
    assert "the known writing is in block capitals" in capitals_conflict(small, capitals)
    assert capitals_conflict(small, small) is capitals_conflict(capitals, capitals) is None


def test_real_capitals(real_data):
    capitals, ordinary = (
        [letter_case(ink_of(read_page(Source(real_data / f"iam-pages/pages/{name}.tif"))))]
        for name in ("g01-022", "b06-019")
    )
    assert capitals_conflict(capitals, ordinary)


def test_a_few_small_letters_mixed_pages_and_doubtful_ones_are_no_conflict():
    capitals, ordinary = LetterCase(0.95, 200), LetterCase(0.05, 200)
    assert capitals_conflict([LetterCase(0.8, 3)], [ordinary]) is None
    assert capitals_conflict([capitals], [capitals, ordinary]) is None
    assert capitals_conflict([LetterCase(0.7, 200)], [LetterCase(0.4, 200)]) is None


@pytest.mark.parametrize("shape", [(1, 1), (1, 900), (900, 2), (60, 60)])
@pytest.mark.parametrize("tone", [0, 255])
def test_any_marks_have_a_case(shape, tone):
    assert 0 <= letter_case(Ink(np.full(shape, tone, np.uint8), np.eye(3))).capitals <= 1
