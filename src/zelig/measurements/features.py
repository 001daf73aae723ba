"""What is measured. docs/measurements.md defines each."""

import math
from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from zelig.arrays import Booleans, Floats, Integers


@dataclass(frozen=True)
class Features:
    """Lengths are pixels of the page, and angles degrees. None could not be measured."""

    slant: float | None = None
    stroke_width: float | None = None
    letter_height: float | None = None
    word_gap: float | None = None
    character_width: float | None = None
    fragmentation: float | None = None
    fd0: float | None = None
    fd1: float | None = None
    fd2: float | None = None

    ascender_slope: float | None = None
    descender_slope: float | None = None
    upper_baseline_slope: float | None = None
    lower_baseline_slope: float | None = None

    ascender_height: float | None = None
    descender_depth: float | None = None
    slant_spread: float | None = None
    level_strokes: float | None = None
    rising_strokes: float | None = None
    falling_strokes: float | None = None
    rising_angle: float | None = None
    straightness: float | None = None
    top_turn: float | None = None
    bottom_turn: float | None = None
    loops: float | None = None
    loop_size: float | None = None
    loop_roundness: float | None = None
    loop_slant: float | None = None

    @classmethod
    def from_row(cls, row: Floats) -> Self:
        return cls(*(None if math.isnan(value) else round(value, 4) for value in row.tolist()))

    def as_row(self) -> Floats:
        """In the order of NAMES, with NaN for None."""
        return np.array([getattr(self, name) for name in NAMES], dtype=float)


NAMES = tuple(field.name for field in fields(Features))
PAPER = NAMES[:9]
"""The features that the paper kept."""
DROPPED = NAMES[9:13]
"""Those that it tried and dropped."""
ADDED = NAMES[13:]
"""Shapes of contours and loops, after Hertel and Bunke (2003)."""
LENGTHS = (
    "stroke_width",
    "letter_height",
    "word_gap",
    "character_width",
    "ascender_height",
    "descender_depth",
    "loop_size",
)


ANGLES = (
    *DROPPED,
    *("slant", "slant_spread", "rising_angle", "top_turn", "bottom_turn", "loop_slant"),
)


MEANINGS = {
    "slant": "the angle of the stems to the baseline; 90° is upright, and less leans right",
    "stroke_width": "the width of the pen's line",
    "letter_height": "the height of small letters such as a and n",
    "word_gap": "the white space between words",
    "character_width": "the width of the average letter",
    "fragmentation": "separate pieces of ink in a word; near 1 is fully joined",
    "fd0": "how fully the ink fills space at the scale of a stroke's width",
    "fd1": "how fully the ink fills space at the scale of a letter's parts",
    "fd2": "how fully the ink fills space at the scale of whole letters",
    "ascender_slope": "the rise of the line through the tops of tall letters",
    "descender_slope": "the rise of the line through the tails of letters",
    "upper_baseline_slope": "the rise of the line along the tops of small letters",
    "lower_baseline_slope": "the rise of the line that the letters stand on",
    "ascender_height": "how far tall letters reach above small ones",
    "descender_depth": "how far tails hang below the baseline",
    "slant_spread": "how much the stems differ in angle",
    "level_strokes": "the share of strokes that run level",
    "rising_strokes": "the share of strokes that rise to the right",
    "falling_strokes": "the share of strokes that fall to the right",
    "rising_angle": "the usual angle of the strokes that lead from letter to letter",
    "straightness": "the share of strokes that are straight",
    "top_turn": "how sharply strokes turn at their tops",
    "bottom_turn": "how sharply strokes turn at their bottoms",
    "loops": "closed loops for each letter",
    "loop_size": "the diameter of the white space in a loop",
    "loop_roundness": "a loop's width over its length; 1 is a circle",
    "loop_slant": "the angle of the loops' long axis",
}


def spelled(name: str, value: float | None, millimetres: float | None = None) -> str:
    """A value as people read it, with its unit."""
    if value is None:
        return "not measurable"
    if name in LENGTHS:
        return f"{value:.1f} px" + ("" if millimetres is None else f" ({millimetres:.2f} mm)")
    return f"{value:z.1f}°" if name in ANGLES else f"{value:.2f}"


def columns(names: tuple[str, ...]) -> Booleans:
    return np.isin(NAMES, names)


def row_of(**values: float) -> Floats:
    return np.array([values.get(name, np.nan) for name in NAMES])


@dataclass(frozen=True, eq=False)
class LineTable:
    """A page's measurements, line by line."""

    values: Floats
    """(lines, len(NAMES)), with NaN for what could not be measured."""
    letters: Floats
    """(lines,): roughly how many letters each line has."""

    def lines(self, chosen: Integers) -> "LineTable":
        return LineTable(self.values[chosen], self.letters[chosen])

    def page_row(self) -> Floats:
        """Each feature's mean over the lines that have it, weighted by their letters."""
        weights = np.isfinite(self.values) * self.letters[:, None]
        totals = (np.nan_to_num(self.values) * weights).sum(axis=0)
        return np.asarray(totals / np.where(weights.any(axis=0), weights.sum(axis=0), np.nan))
