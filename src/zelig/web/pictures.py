"""Ink as pictures for the browser."""

import cv2
import numpy as np

from zelig.api.previews import excerpt_of
from zelig.arrays import Mask, Pixels
from zelig.ink.ink import PITCH, Ink

_INK_DARKNESS = 0.85
_EXCERPT_ZOOM = 2 / 3


def whole_ink(ink: Ink) -> Pixels:
    return _on_white(np.pad(ink.mask, 2 * PITCH))


def ink_excerpt(ink: Ink) -> Pixels:
    """The most written part, always at one scale, so that hands can be compared at a glance."""
    zoom = _EXCERPT_ZOOM
    return _on_white(cv2.resize(excerpt_of(ink), None, None, zoom, zoom, cv2.INTER_AREA))


def png_of(pixels: Pixels) -> bytes:
    return cv2.imencode(".png", pixels)[1].tobytes()


def _on_white(mask: Mask) -> Pixels:
    return cv2.convertScaleAbs(mask, alpha=-_INK_DARKNESS, beta=255)
