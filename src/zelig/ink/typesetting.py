"""Telling type from a neat hand, in any script: only type repeats its shapes exactly."""

import cv2
import numpy as np

from zelig.arrays import Mask
from zelig.ink.ink import PITCH

_SIDE = 24
_FEWEST_SHAPES = 30
_MOST_SHAPES = 400
_ALIKE = 0.95
_TWINS_IN_TYPE = 0.25


def is_typeset(mask: Mask) -> bool:
    """Whether many of the letter-sized marks, at the standard size, have a twin."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    width, height, area = stats[:, 2:].T
    # Dots and straight strokes are alike in any hand.
    shaped = (np.minimum(width, height) > 0.5 * PITCH) & (area < 0.6 * width * height)
    chosen = np.flatnonzero(shaped[1:])[:_MOST_SHAPES] + 1
    if len(chosen) < _FEWEST_SHAPES:
        return False
    shapes = np.empty((len(chosen), _SIDE**2), np.float32)
    for shape, name, (x, y, w, h, _) in zip(shapes, chosen, stats[chosen], strict=True):
        own = np.asarray(labels[y : y + h, x : x + w] == name, np.float32)
        shape[:] = cv2.resize(own, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).ravel()
    shapes -= shapes.mean(axis=1, keepdims=True)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True)
    sizes = np.log(stats[chosen, 2:4])
    same_size = np.abs(sizes[:, None] - sizes).max(axis=2) < 0.08
    twins = np.count_nonzero(same_size & (shapes @ shapes.T > _ALIKE), axis=1) > 1
    return bool(twins.mean() > _TWINS_IN_TYPE)
