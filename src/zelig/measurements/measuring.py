"""From a page's ink to its measurements."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.ink.ink import Ink
from zelig.ink.lines import Line, find_lines
from zelig.ink.slant import ANGLES, slant_of, slant_scores
from zelig.ink.words import Word, find_page_words
from zelig.measurements.features import DROPPED, NAMES, LineTable, columns, row_of
from zelig.measurements.fractals import fractal_dimensions
from zelig.measurements.guides import Guides, find_guides
from zelig.measurements.outlines import Outline, directions, loop_shapes, stroke_width
from zelig.measurements.spacing import word_spacing
from zelig.measurements.units import scaled

METHOD = 1
"""Raise it when the same ink would give other values, so that galleries measure again."""

_FEWEST_LETTERS = 2
_IS_SLOPE = columns(DROPPED)


@dataclass(frozen=True, eq=False)
class MeasuredLine:
    """What was found on the way, in the pixels of the ink's mask."""

    line: Line
    words: list[Word]
    outline: Outline
    guides: Guides
    letters: float
    row: Floats


def measure_ink(ink: Ink) -> LineTable:
    """The features of each line, with lengths in the pixels of the page."""
    return table_of(ink, measure_lines(ink))


def measure_lines(ink: Ink) -> list[MeasuredLine]:
    lines = find_lines(ink)
    scores = [slant_scores(line) for line in lines]
    words = find_page_words(lines, slant_of(sum(scores, np.zeros(len(ANGLES)))))
    return [_measure(*parts) for parts in zip(lines, words, map(slant_of, scores), strict=True)]


def table_of(ink: Ink, lines: Sequence[MeasuredLine]) -> LineTable:
    values = np.array([line.row for line in lines]).reshape(-1, len(NAMES))
    values[:, _IS_SLOPE] += _tilt(ink)
    return LineTable(
        scaled(values, ink.page_pixels_per_pixel), np.array([line.letters for line in lines])
    )


def _measure(line: Line, words: list[Word], slant: float) -> MeasuredLine:
    outline = Outline.of(line)
    guides = find_guides(line, outline)
    letters = guides.letters
    values = {"stroke_width": stroke_width(line, outline)}
    if letters >= _FEWEST_LETTERS:
        values |= {
            "slant": slant - (0 if math.isnan(guides.lower.slope) else guides.lower.slope),
            "letter_height": guides.letter_height,
            "ascender_height": guides.upper.offset - guides.ascender.offset,
            "descender_depth": guides.descender.offset - guides.lower.offset,
            "ascender_slope": guides.ascender.slope,
            "descender_slope": guides.descender.slope,
            "upper_baseline_slope": guides.upper.slope,
            "lower_baseline_slope": guides.lower.slope,
            **word_spacing(line, words, letters),
            **fractal_dimensions(line.mask),
            **directions(outline, slant),
            **loop_shapes(outline, letters),
        }
    return MeasuredLine(line, words, outline, guides, letters, row_of(**values))


def _tilt(ink: Ink) -> float:
    """How much the writing rose on the page before it was levelled, whichever way up that was."""
    across, down = ink.to_page[:2, 0] / ink.to_page[2, 2]
    return float((np.degrees(np.arctan2(-down, across)) + 45) % 90 - 45)
