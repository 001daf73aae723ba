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
    if upright is None:
        return dark if level is None else _bridged(_darker(dark, level, noise), dark, level)
    level = np.zeros_like(dark) if level is None else level
    kept = _darker(dark, cv2.add(level, cv2.transpose(upright)), noise)
    across = _bridged(cv2.transpose(kept), cv2.transpose(dark), upright)
    return cv2.max(_bridged(kept, dark, level), cv2.transpose(across))


def _level_rules(dark: Pixels, noise: float) -> Pixels | None:
    """How dark the nearly level rules get at each pixel, or None without any."""
    height, width = dark.shape
    narrow = cv2.blur(dark, (_STEP, 1))[:, _STEP // 2 :: _STEP]
    narrow = cv2.dilate(np.ascontiguousarray(narrow), box(1, 3))
    rules = np.zeros_like(narrow)
    for slope in _SLOPES:
        line = _line(2 * slope, _LENGTH).T.copy()
        along = cv2.erode(narrow, line, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
        rules = cv2.max(rules, cv2.dilate(along, line))
    # A line of dense writing is dark all along too, but it is not thin.
    ridges = cv2.morphologyEx(rules, cv2.MORPH_TOPHAT, box(1, _THICKEST))
    rows, columns = np.divmod(
        np.flatnonzero((ridges > noise) & (ridges > rules // 2)), rules.shape[1]
    )
    if len(rows) < 4 * _LENGTH:
        return None
    # So far each rule has the darkness of its faintest stretch, and worn or dotted ones vary.
    swing = np.quantile(dark[rows, columns * _STEP] / rules[rows, columns], 0.75)
    rules = cv2.bitwise_and(rules, above(ridges, noise / 3))
    rules = cv2.convertScaleAbs(
        cv2.dilate(rules, box(3, 1)), alpha=np.clip(1.15 * swing, 1.15, 2.5)
    )
    rules = cv2.resize(rules, (rules.shape[1] * _STEP, height), interpolation=cv2.INTER_NEAREST)
    spare = max(0, width - rules.shape[1])
    return cv2.copyMakeBorder(rules[:, :width], 0, 0, 0, spare, cv2.BORDER_REPLICATE)


def _darker(dark: Pixels, rules: Pixels, noise: float) -> Pixels:
    lightened = cv2.addWeighted(dark, 1, rules, -0.35, 0)
    return cv2.bitwise_and(lightened, above(cv2.subtract(dark, rules), noise / 2))


def _bridged(kept: Pixels, dark: Pixels, rules: Pixels) -> Pixels:
    """`kept`, and on level `rules` the strokes that reach them from both above and below."""
    closed = kept
    for lean in (0, 4, -4, 8, -8):
        closed = cv2.max(closed, cv2.morphologyEx(kept, cv2.MORPH_CLOSE, _line(lean, 9)))
    return cv2.max(kept, cv2.bitwise_and(cv2.min(closed, dark), above(rules, 0)))


def _line(lean: int, length: int) -> Pixels:
    """A structuring element `length` rows high, whose foot is `lean` columns right of its head."""
    line = np.zeros((length, abs(lean) + 1), np.uint8)
    columns = np.rint(np.linspace(-lean / 2, lean / 2, length)).astype(int) + abs(lean) // 2
    line[np.arange(length), columns] = 1
    return line
