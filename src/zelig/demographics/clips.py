"""The paper's preprocessing: a line of writing to normalised 80x320 clips."""

import math

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Mask, Pixels
from zelig.errors import NoHandwritingError

HEIGHT = 80
WIDTH = 320
STRIDE = 160
"""The paper gives no stride. This one yields its four clips a line on IAM-OnDB."""
LETTERS_PER_CLIP = 7
"""Roughly how many new letters each step of the window brings."""

_MOST_DEGREES = 3.0
_MOST_SHIFT = (32.0, 6.0)
_PEN = np.ones((2, 2), np.uint8)


def otsu_mask(pixels: Pixels) -> Mask:
    """Whiten the background and darken the writing, at Otsu's threshold."""
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    if grey.min() == grey.max():
        raise NoHandwritingError("no handwriting found")
    return cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)[1]


def line_strip(mask: Mask) -> Pixels:
    """One line, cropped, 80 high with its aspect ratio kept, and at least one clip wide."""
    x, y, width, height = cv2.boundingRect(mask)
    size = (max(1, round(width * HEIGHT / height)), HEIGHT)
    method = cv2.INTER_AREA if height > HEIGHT else cv2.INTER_LINEAR
    strip = cv2.resize(mask[y : y + height, x : x + width], size, interpolation=method)
    missing = max(0, WIDTH - size[0])
    return np.pad(strip, ((0, 0), (missing // 2, missing - missing // 2)))


def window_starts(strip_width: int) -> Integers:
    """The left edges of the clips: evenly spread to cover the strip, at most STRIDE apart."""
    room = strip_width - WIDTH
    return np.linspace(0, room, math.ceil(room / STRIDE) + 1).round().astype(np.int64)


def cut_clips(strip: Pixels) -> Pixels:
    """The sliding window: (clips, 80, 320)."""
    return np.stack([strip[:, left : left + WIDTH] for left in window_starts(strip.shape[1])])


def augment(clip: Pixels, random: np.random.Generator) -> Pixels:
    """Turn and shift a clip a little; thin a quarter of all clips and thicken another."""
    degrees = random.uniform(-_MOST_DEGREES, _MOST_DEGREES)
    move = cv2.getRotationMatrix2D((WIDTH / 2, HEIGHT / 2), degrees, 1.0)
    move[:, 2] = move[:, 2] + random.uniform(-1, 1, 2) * _MOST_SHIFT
    moved = cv2.warpAffine(clip, move, (WIDTH, HEIGHT))
    pen = random.integers(4)
    return moved if pen > 1 else (cv2.erode, cv2.dilate)[pen](moved, _PEN)


def normalise(clips: Pixels) -> Floats:
    """Give each clip mean 0 and variance 1: (n, 80, 320) to float32 (n, 1, 80, 320)."""
    centred = clips.astype(np.float32)
    centred -= centred.mean(axis=(1, 2), keepdims=True)
    centred /= np.maximum(centred.std(axis=(1, 2), keepdims=True), 1.0)
    return centred[:, None]
