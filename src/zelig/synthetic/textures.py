"""What pens, papers and cameras share: random fields, and light multiplied onto a page."""

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels


def clouds(shape: tuple[int, ...], size: float, random: np.random.Generator) -> Floats:
    """A smooth random field of about unit variance, whose features are `size` pixels across."""
    height, width = shape[:2]
    coarse = (int(height / size) + 2, int(width / size) + 2)
    field = random.standard_normal(coarse, dtype=np.float32)
    return cv2.resize(field, (width, height), interpolation=cv2.INTER_CUBIC)


def to_pixels(values: Floats) -> Pixels:
    return np.asarray(np.clip(values + 0.5, 0, 255), np.uint8)


def to_grey(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)


def paper_colour(pixels: Pixels) -> tuple[float, ...]:
    return tuple(np.atleast_1d(np.median(pixels[::7, ::7], axis=(0, 1))).tolist())


def tinted(pixels: Pixels, cover: Pixels, colour: tuple[float, ...]) -> Pixels:
    """The page under a transparent dye: one grey level or an RGB colour where `cover` is 255."""
    if len(colour) == 1 and pixels.ndim == 2:
        return cv2.multiply(
            pixels, 255 - to_pixels(cover * np.float32(1 - colour[0] / 255)), scale=1 / 255
        )
    page = pixels if pixels.ndim == 3 else cv2.cvtColor(pixels, cv2.COLOR_GRAY2RGB)
    absorbed = [cv2.convertScaleAbs(cover, alpha=1 - part / 255) for part in np.resize(colour, 3)]
    return cv2.multiply(page, 255 - cv2.merge(absorbed), scale=1 / 255)
