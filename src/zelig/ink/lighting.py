"""Telling marks from paper, whatever the light."""

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.ink.frames import halved

_DIMMEST_PAPER = 64
"""Dividing by anything darker would blow a black table's noise up into marks."""

_FAINTEST_MARK = 8


def box(width: int, height: int | None = None) -> Pixels:
    """A rectangular structuring element."""
    return np.ones((width if height is None else height, width), np.uint8)


def is_negative(grey: Pixels) -> bool:
    """Whether the thin things on the page are lighter than their surroundings.

    Only what a closing or an opening removes counts, so the edge of a sheet or shadow has no say.
    """
    while grey.size > 400_000 and min(grey.shape) > 64:
        grey = halved(grey)
    reach = int(np.clip(min(grey.shape), 15, 41 if grey.size < 100_000 else 17)) | 1
    mean = cv2.blur(grey, (reach, reach))
    closed = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, box(reach))
    opened = cv2.morphologyEx(grey, cv2.MORPH_OPEN, box(reach))
    dark = cv2.subtract(cv2.min(closed, mean), grey)
    light = cv2.subtract(grey, cv2.max(opened, mean))
    cubes = np.arange(256.0) ** 3
    return bool(histogram(light) @ cubes > 1.5 * histogram(dark) @ cubes)


def darkness(grey: Pixels, reach: float) -> Pixels:
    """The share of the paper's light that each pixel absorbs, from 0 to 255.

    The paper is what is left when marks narrower than `reach` are closed over, so shadows, stains
    and bands of highlighter count as paper.
    """
    small, step = grey, 1
    while reach / step > 14 and min(small.shape) > 8:
        small, step = halved(small), step * 2
    size = int(reach / step) | 1
    # Eroding a little more keeps the blurred edge of a shadow from showing as a line.
    paper = cv2.erode(cv2.dilate(small, box(size)), box(size + 2))
    if step > 1:
        paper = cv2.resize(paper, None, fx=step, fy=step)
        below, right = np.subtract(grey.shape, paper.shape)
        paper = cv2.copyMakeBorder(paper, 0, below, 0, right, cv2.BORDER_REPLICATE)
    lost = cv2.subtract(paper, grey)
    return cv2.divide(lost, at_least(paper, _DIMMEST_PAPER), scale=255)


def at_least(picture: Pixels, level: float) -> Pixels:
    # OpenCV is many times slower when given the level as a number.
    return cv2.max(picture, np.full_like(picture, round(level)))


def above(picture: Pixels, level: float) -> Pixels:
    return cv2.threshold(picture, level, 255, cv2.THRESH_BINARY)[1]


def histogram(picture: Pixels, where: Pixels | None = None) -> Floats:
    return cv2.calcHist([picture], [0], where, [256], [0, 256]).ravel().astype(float)


def quantile(counts: Floats, share: float) -> int:
    return int(np.searchsorted(np.cumsum(counts), share * counts.sum()))


def noise_and_ink(dark: Pixels, where: Pixels | None = None) -> tuple[float, float]:
    """The darkness that bare paper stays under, and that of a stroke's core."""
    rows = slice(None, None, 1 + dark.size // 300_000)
    counts = histogram(dark[rows], None if where is None else where[rows])
    # Low quantiles, because a tight crop of a broad pen is nearly half ink.
    low, middle = quantile(counts, 0.16), quantile(counts, 0.5)
    noise = max(middle + 4 * (middle - low), _FAINTEST_MARK)
    noise = min(noise, max(_FAINTEST_MARK, quantile(counts, 0.9999) // 2))
    return noise, ink_level(counts, noise)


def ink_level(counts: Floats, noise: float) -> float:
    """The darkness of a stroke's core, from a histogram of darkness."""
    # Weighted by darkness, so that much faint texture does not outvote a little ink.
    levels = np.arange(256)
    return max(noise, quantile(counts * levels * (levels > noise), 0.65))


def rough_darkness(grey: Pixels) -> Pixels:
    """For a page whose scale is not known yet."""
    return darkness(grey, max(max(grey.shape) / 60, min(min(grey.shape) / 2, 41)))
