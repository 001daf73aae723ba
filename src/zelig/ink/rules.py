"""Taking ruled lines and squares out from under the writing."""

import cv2
import numpy as np

from zelig.arrays import Pixels
from zelig.ink.lighting import above, box

_STEP = 8
_LENGTH = 19
"""In steps: 7.6 pitches, longer than the flat strokes of nearly any hand."""

_THICKEST = 13
_SLOPES = range(-5, 6)
"""Pixels of fall over half that length, which follows a rule that bends by 4 degrees."""


def without_rules(dark: Pixels, noise: float) -> Pixels:
    """The darkness of a page at the standard size, whose rules are about level, without them.

    What is clearly darker than the rule stays. Where a rule is as dark as the ink, the strokes that
    crossed it are joined up again.
    """
    if min(dark.shape) < 2 * _STEP:
        return dark
    level = _level_rules(dark, noise)
    upright = _level_rules(cv2.transpose(dark), noise)
    if level is None and upright is None:
        return dark
    level = np.zeros_like(dark) if level is None else level
    upright = np.zeros_like(dark) if upright is None else cv2.transpose(upright)
    rules = cv2.add(level, upright)
    darker = cv2.compare(dark, cv2.convertScaleAbs(rules, alpha=1.2, beta=noise / 2), cv2.CMP_GT)
    kept = cv2.bitwise_and(dark, darker)
    joined = cv2.max(
        _bridged(kept, level, noise),
        cv2.transpose(_bridged(cv2.transpose(kept), cv2.transpose(upright), noise)),
    )
    return cv2.max(kept, cv2.min(joined, dark))


def _level_rules(dark: Pixels, noise: float) -> Pixels | None:
    """How dark the nearly level rules are at each pixel, or None without any."""
    height, width = dark.shape
    narrow = cv2.blur(dark, (_STEP, 1))[:, _STEP // 2 :: _STEP]
    narrow = cv2.dilate(np.ascontiguousarray(narrow), box(1, 3))
    rules = np.zeros_like(narrow)
    for slope in _SLOPES:
        line = np.zeros((2 * abs(slope) + 1, _LENGTH), np.uint8)
        fall = np.rint(np.linspace(-slope, slope, _LENGTH)).astype(int)
        line[fall + abs(slope), np.arange(_LENGTH)] = 1
        along = cv2.erode(narrow, line, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
        rules = cv2.max(rules, cv2.dilate(along, line))
    # A line of dense writing is dark all along too, but it is not thin.
    thin = above(cv2.morphologyEx(rules, cv2.MORPH_TOPHAT, box(1, _THICKEST)), noise / 2)
    if not cv2.countNonZero(thin):
        return None
    rules = cv2.dilate(cv2.bitwise_and(rules, thin), box(3, 1))
    return cv2.resize(rules, (width, height), interpolation=cv2.INTER_NEAREST)


def _bridged(kept: Pixels, rules: Pixels, noise: float) -> Pixels:
    """On level `rules`, the strokes that reach them from both above and below."""
    closed = cv2.morphologyEx(kept, cv2.MORPH_CLOSE, box(1, 9))
    for lean in (3, -3):
        line = np.zeros((9, 7), np.uint8)
        line[np.arange(9), np.rint(np.linspace(-lean, lean, 9)).astype(int) + 3] = 1
        closed = cv2.max(closed, cv2.morphologyEx(kept, cv2.MORPH_CLOSE, line))
    return cv2.bitwise_and(closed, above(rules, noise / 2))
