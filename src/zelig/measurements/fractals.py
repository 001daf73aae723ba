"""Fractal dimensions: how the count of boxes that hold ink falls as the boxes grow."""

import cv2
import numpy as np

from zelig.arrays import Mask

BOX_SIDES = (1, 4, 16, 64)
"""In mask pixels. The three steps span a stroke's width, a letter's parts, and whole letters."""


def fractal_dimensions(mask: Mask) -> dict[str, float]:
    """Minus the slope of log count against log side over each step: 1 for a line, 2 for a blot.

    The larger boxes overlap by three quarters, so that it does not matter where their grid lies.
    """
    small = _boxes_of_four(mask)
    middling = _overlapping_boxes(small)
    large = _overlapping_boxes(np.ascontiguousarray(middling[::4, ::4]))
    counts = np.array([*map(cv2.countNonZero, (mask, small, middling, large))]) / (1, 1, 16, 16)
    slopes = -np.diff(np.log(counts)) / np.log(4)
    return {f"fd{step}": float(slope) for step, slope in enumerate(slopes)}


def _boxes_of_four(mask: Mask) -> Mask:
    height, width = mask.shape
    padded = cv2.copyMakeBorder(mask, 0, -height % 4, 0, -width % 4, cv2.BORDER_CONSTANT)
    fours = padded.view(np.uint32)
    return np.asarray((fours[::4] | fours[1::4] | fours[2::4] | fours[3::4]) != 0).view(np.uint8)


def _overlapping_boxes(mask: Mask) -> Mask:
    padded = cv2.copyMakeBorder(mask, 3, 0, 3, 0, cv2.BORDER_CONSTANT)
    return cv2.dilate(padded, np.ones((4, 4), np.uint8), anchor=(0, 0))
