"""Correcting the size of ink from its stroke shapes.

Ink is sized by the spacing of its strokes. That errs for a lone word, whose letters set the
spacing, and for a broad pen, which merges neighbouring strokes.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Floats, Mask

_POINTS_IN_A_WORD = 500
_POINTS_IN_A_PASSAGE = 1500
_LARGEST_LOG_ERROR = 0.9


@dataclass(frozen=True, eq=False)
class Sizer:
    """Linear estimates, for words and for passages, of the logarithm of the right zoom."""

    weights: Floats
    """(2, pooled length)"""
    offsets: Floats
    """(2,)"""

    def zoom(self, pooled: Floats, points: int) -> float:
        """The factor that brings ink to the standard size, from `points` pooled descriptors."""
        amounts = np.log([_POINTS_IN_A_WORD, _POINTS_IN_A_PASSAGE])
        error = np.interp(np.log(max(points, 1)), amounts, self.weights @ pooled + self.offsets)
        return float(np.exp(np.clip(error, -_LARGEST_LOG_ERROR, _LARGEST_LOG_ERROR)))


def zoom_mask(mask: Mask, factor: float) -> Mask:
    width, height = (max(1, round(side * factor)) for side in mask.shape[::-1])
    return cv2.threshold(cv2.resize(mask, (width, height)), 112, 255, cv2.THRESH_BINARY)[1]
