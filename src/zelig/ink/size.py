"""How large the writing is, whatever the pen."""

import cv2
import numpy as np

from zelig.arrays import Mask
from zelig.ink.frames import Frame
from zelig.ink.lighting import above

_ROWS_SAMPLED = 600
_FEWEST_GAPS = 8


def stroke_pitch(mask: Mask) -> float | None:
    """The usual distance in pixels between neighbouring strokes, or None with too few of them.

    It is the geometric mean of the 15th to 70th percentiles of the distances between successive
    stroke centres along rows. Pen width does not move a centre, and the trimming leaves out
    specks and the gaps between words.
    """
    rows = cv2.copyMakeBorder(
        mask[:: max(1, len(mask) // _ROWS_SAMPLED)], 0, 0, 1, 1, cv2.BORDER_CONSTANT
    )
    flat = rows.ravel() > 0
    edges = np.flatnonzero(flat[1:] != flat[:-1])
    starts, ends = edges[::2], edges[1::2]
    same_row = np.diff(starts // rows.shape[1]) == 0
    gaps = np.sort(np.diff(starts + ends)[same_row]) / 2
    if len(gaps) < _FEWEST_GAPS:
        return None
    return float(np.exp(np.log(gaps[int(0.15 * len(gaps)) : int(0.7 * len(gaps))]).mean()))


def pitch_along(level: Frame, frame: Frame, mask: Mask) -> float | None:
    """The pitch of a `mask` in `frame`, along the rows of the `level` frame and in its pixels."""
    rows = level.zoomed(1, min(1, 0.5 * _ROWS_SAMPLED / level.height))
    return stroke_pitch(above(rows.sampled_from(frame, mask), 127))
