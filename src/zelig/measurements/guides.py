"""The four lines that a writer keeps to: ascender, upper and lower baseline, and descender."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.ink.ink import PITCH
from zelig.ink.lines import Line
from zelig.measurements.outlines import Outline

# Joined or not, a Latin letter turns back at the foot of the line this many times on average.
_FEET_PER_LETTER = 1.38
_FEWEST_FOR_SLOPE = 3
_LEAST_SPREAD_FOR_SLOPE = 4 * PITCH


@dataclass(frozen=True)
class Guide:
    offset: float = np.nan
    """How far below the line's centre it runs, in mask pixels."""
    slope: float = np.nan
    """Degrees; positive rises to the right."""


@dataclass(frozen=True)
class Guides:
    ascender: Guide
    upper: Guide
    lower: Guide
    descender: Guide
    letters: float
    """An estimate that needs no transcription."""

    @property
    def letter_height(self) -> float:
        return self.lower.offset - self.upper.offset


def find_guides(line: Line, outline: Outline) -> Guides:
    """Strokes turn back at the guides, so each is where the tops or bottoms of edges gather."""
    tops, bottoms = _turning_points(outline)
    above = line.centre_at(tops.real) - tops.imag
    below = bottoms.imag + 1 - line.centre_at(bottoms.real)
    reach_up, reach_down = _dense_band(line)
    band = reach_up + reach_down
    upper, lower = _mode(above, reach_up, 0.2 * band), _mode(below, reach_down, 0.2 * band)
    height = upper + lower
    return Guides(
        _extender(tops, -above, above > upper + 0.45 * height, line.width),
        Guide(-upper, _slope(tops[np.abs(above - upper) < 0.35 * height])),
        Guide(lower, _slope(bottoms[np.abs(below - lower) < 0.35 * height])),
        _extender(bottoms, below, below > lower + 0.5 * height, line.width),
        max(1, np.count_nonzero(below > 0) / _FEET_PER_LETTER),
    )


def _turning_points(outline: Outline) -> tuple[Floats, Floats]:
    points, before, after = outline.points, outline.before, outline.after
    rise = points.imag[before] - points.imag
    turns = np.flatnonzero((rise != 0) & (rise * rise[after] <= 0))
    here, rose, before, after = points[turns], rise[turns] > 0, before[turns], after[turns]
    leftward = points[after].real <= points[before].real
    earlier = points[outline.before[before]].imag - here.imag
    later = points[outline.after[after]].imag - here.imag
    top = rose & leftward & (earlier > 0) & (later >= 0)
    bottom = ~rose & ~leftward & (earlier < 0) & (later <= 0)
    return here[top], here[bottom]


def _dense_band(line: Line) -> tuple[float, float]:
    """How far above and below the centre the ink stays half as dense as it is there."""
    runs, reach = line.runs, 3 * PITCH
    rows = (line.below_centre + (reach + 0.5)).clip(0, 2 * reach).astype(np.intp)
    profile = np.bincount(rows, np.minimum(runs.length, PITCH), 2 * reach + 1)[1:-1]
    sparse = profile < 0.5 * profile[reach - 5 : reach + 4].mean()
    sparse[[0, -1]] = True
    return sparse[reach - 3 :: -1].argmax() + 1.5, sparse[reach + 1 :].argmax() + 1.5


def _mode(values: Floats, start: float, width: float) -> float:
    values = values[values > 0]
    if not len(values):
        return np.nan
    for _ in range(2):
        weights = np.exp(-0.5 * ((values - start) / width) ** 2) + 1e-12
        start = float(weights @ values / weights.sum())
    return start


def _extender(points: Floats, offsets: Floats, chosen: Floats, width: int) -> Guide:
    """Tips differ so much in length that those of only part of a line give no slope."""
    points, offsets = points[chosen], offsets[chosen]
    if not len(offsets):
        return Guide()
    spans_the_line = np.ptp(points.real) > width / 2
    return Guide(offsets.sum() / len(offsets), _slope(points) if spans_the_line else np.nan)


def _slope(points: Floats) -> float:
    if len(points) < _FEWEST_FOR_SLOPE:
        return np.nan
    centred = points - points.sum() / len(points)
    product = complex(centred.real @ centred)
    if product.real < len(points) * _LEAST_SPREAD_FOR_SLOPE**2:
        return np.nan
    return -math.degrees(cmath.phase(product))
