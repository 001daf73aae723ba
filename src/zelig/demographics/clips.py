"""The paper's preprocessing: a line of writing to normalised 80x320 clips."""

import math
from typing import TYPE_CHECKING, TypeVar

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Mask, Pixels
from zelig.errors import NoHandwritingError

if TYPE_CHECKING:
    from torch import Tensor

HEIGHT = 80
WIDTH = 320
STRIDE = 160
"""The paper gives no stride. This one yields its four clips a line on IAM-OnDB."""
LETTERS_PER_CLIP = 7
"""Roughly how many new letters each step of the window brings."""
MOST_LOG_ODDS = 7.0
"""What one clip can say. Batch normalisation magnifies a unit that hardly ever fires, so a rare
clip scores in the hundreds, and would outvote its page or decide which check was best."""

_Clips = TypeVar("_Clips", Floats, "Tensor")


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


def normalise(clips: _Clips) -> _Clips:
    """Give each clip mean 0 and variance 1: (n, 80, 320) to (n, 1, 80, 320), NumPy or PyTorch."""
    centred: _Clips = clips - clips.mean((1, 2))[:, None, None]
    spread = (centred * centred).mean((1, 2)).clip(min=1) ** 0.5
    centred /= spread[:, None, None]
    return centred[:, None]
