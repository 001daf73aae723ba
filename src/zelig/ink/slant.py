"""Slant: the angle whose straight lines meet the densest ink."""

from collections.abc import Sequence

import cv2
import numpy as np

from zelig.arrays import Floats
from zelig.ink.ink import PITCH
from zelig.ink.lines import Line

ANGLES = np.arange(35.0, 136.0, 5.0)

_LEANS = (1 / np.tan(np.radians(ANGLES))).astype(np.float32)[:, None]
_BIN = 2
_ROW_STEP = 4


def slant_scores(line: Line) -> Floats:
    """For each of ANGLES, how much the line's strokes pile up when seen along it.

    Scores of several lines add. Only the middles of short runs count, so that neither the pen's
    width, nor a flat stroke, nor an upstroke that has merged with its stem has a say.
    """
    runs = line.runs
    chosen = np.flatnonzero(runs.y % _ROW_STEP == 0)
    lengths = runs.length[chosen]
    usual = np.searchsorted(np.bincount(lengths).cumsum(), len(lengths) / 2)
    chosen = chosen[lengths < min(1.25 * usual, PITCH)]
    y = (runs.y[chosen] - line.top).astype(np.float32)
    # Without dithering, upright would win unfairly: there every middle falls on a whole pixel.
    x = (runs.x[chosen] - line.left).astype(np.float32) + np.modf(y * np.float32(0.618))[0]
    reach = 1.5 * line.height + 8
    bins = int(line.width + 2 * reach) // _BIN + 1
    places = ((x + y * _LEANS + np.float32(reach)) / _BIN).astype(np.int32)
    places += bins * np.arange(len(ANGLES), dtype=np.int32)[:, None]
    piles: Floats = np.bincount(places.ravel(), minlength=bins * len(ANGLES)).astype(np.float32)
    piles = cv2.GaussianBlur(piles.reshape(len(ANGLES), bins), (3, 1), 0)
    return np.asarray(np.einsum("ij,ij->i", piles, piles), dtype=float)


def slant_of(scores: Floats) -> float:
    """Degrees from the horizontal, where 90 is upright: the middle of the scores' peak."""
    excess = np.maximum(scores - (0.82 * scores.max() + 0.18 * scores.min()), 0)
    return float(ANGLES @ excess / total) if (total := excess.sum()) else 90.0


def page_slant(lines: Sequence[Line]) -> float:
    return slant_of(sum((slant_scores(line) for line in lines), np.zeros(len(ANGLES))))
