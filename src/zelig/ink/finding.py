"""From a page's pixels to its ink."""

from collections.abc import Sequence

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.errors import NoHandwritingError
from zelig.ink.ink import PITCH, Ink
from zelig.ink.size import stroke_pitch


def find_ink(pixels: Pixels, *, dpi: float | None = None, areas: Sequence[Floats] = ()) -> Ink:
    """The handwriting on a page, inside the (n, 2) polygons `areas` if any are given."""
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    height, width = grey.shape
    small = cv2.resize(grey, (width // 8 + 1, height // 8 + 1), interpolation=cv2.INTER_AREA)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((7, 7), np.uint8)), (5, 5))
    flat = cv2.divide(grey, cv2.resize(paper, (width, height)), scale=255)
    if areas:
        inside = np.zeros_like(flat)
        for area in areas:
            cv2.fillPoly(inside, [np.round(area).astype(np.int32)], 255)
        flat[inside == 0] = 255
    level, mask = cv2.threshold(flat, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    pitch = stroke_pitch(mask)
    if pitch is None or level > 235 or pitch < 3:
        raise NoHandwritingError("no handwriting found")
    x, y, w, h = cv2.boundingRect(mask)
    scale = PITCH / pitch
    method = cv2.INTER_AREA if scale < 0.6 else cv2.INTER_LINEAR
    sized = cv2.resize(flat[y : y + h, x : x + w], None, fx=scale, fy=scale, interpolation=method)
    mask = cv2.threshold(sized, max(level, 127), 255, cv2.THRESH_BINARY_INV)[1]
    return Ink(mask, np.array([[1 / scale, 0, x], [0, 1 / scale, y], [0, 0, 1]]), dpi)
