"""Fractal dimensions: how the count of boxes that hold ink falls as the boxes grow."""

import math
from itertools import pairwise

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
    counts = [cv2.countNonZero(boxes) for boxes in (mask, small, middling, large)]
    steps = pairwise([*counts[:2], counts[2] / 16, counts[3] / 16])
    return {f"fd{step}": math.log(many / few, 4) for step, (many, few) in enumerate(steps)}


def _boxes_of_four(mask: Mask) -> Mask:
    height, width = mask.shape
    rows = np.zeros((-(-height // 4), width + -width % 4), np.uint8)
    for first in range(4):
        part = mask[first::4]
        rows[: len(part), :width] |= part
    return np.asarray(rows.view(np.uint32) != 0).view(np.uint8)


def _overlapping_boxes(mask: Mask) -> Mask:
    padded = cv2.copyMakeBorder(mask, 3, 0, 3, 0, cv2.BORDER_CONSTANT)
    return cv2.dilate(padded, np.ones((4, 4), np.uint8), anchor=(0, 0))
