"""A small picture of a page's handwriting, by which people can tell hands apart."""

import cv2
import numpy as np

from zelig.arrays import Floats, Mask
from zelig.ink.ink import PITCH, Ink

_WIDTH, _HEIGHT = 36 * PITCH, 16 * PITCH
_STRIDE = 4


def preview_of(ink: Ink) -> bytes:
    """The excerpt as a PNG file of about 2 kB."""
    paper = cv2.resize(excerpt_of(ink), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) < 100
    options = cv2.IMWRITE_PNG_BILEVEL, 1, cv2.IMWRITE_PNG_COMPRESSION, 6
    return cv2.imencode(".png", paper.astype(np.uint8), options)[1].tobytes()


def excerpt_of(ink: Ink) -> Mask:
    """The part with most ink, always of one size and at one scale."""
    coarse = ink.mask[::_STRIDE, ::_STRIDE]
    top = _fullest(coarse.sum(axis=1), _HEIGHT // _STRIDE)
    left = _fullest(coarse[top : top + _HEIGHT // _STRIDE].sum(axis=0), _WIDTH // _STRIDE)
    part = ink.mask[top * _STRIDE :, left * _STRIDE :][:_HEIGHT, :_WIDTH]
    spare = _HEIGHT - part.shape[0], _WIDTH - part.shape[1]
    return np.pad(part, [(room // 2, room - room // 2) for room in spare])


def _fullest(amounts: Floats, length: int) -> int:
    """Where the run of that length with the highest sum starts."""
    if len(amounts) <= length:
        return 0
    return int(np.convolve(amounts, np.ones(length), "valid").argmax())
