"""Fractal dimensions: how the count of boxes that hold ink falls as the boxes grow."""

import cv2
import numpy as np

from zelig.arrays import Mask

BOX_SIDES = (1, 4, 16, 64)
"""In mask pixels. The three steps span a stroke's width, a letter's parts, and whole letters."""


def fractal_dimensions(mask: Mask) -> dict[str, float]:
    """Minus the slope of log count against log side over each step: 1 for a line, 2 for a blot.

    Boxes overlap by three quarters, so that the count does not depend on where the grid lies.
    """
    counts, reduced = [float(cv2.countNonZero(mask))], mask
    for step in range(3):
        if step:
            reduced = np.ascontiguousarray(reduced[::4, ::4])
        padded = cv2.copyMakeBorder(reduced, 3, 0, 3, 0, cv2.BORDER_CONSTANT)
        reduced = cv2.dilate(padded, np.ones((4, 4), np.uint8), anchor=(0, 0))
        counts.append(cv2.countNonZero(reduced) / 16)
    slopes = -np.diff(np.log(counts)) / np.log(4)
    return {f"fd{step}": float(slope) for step, slope in enumerate(slopes)}
