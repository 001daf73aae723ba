"""Measurements in the forms in which they are compared."""

from enum import StrEnum

import numpy as np

from zelig.arrays import Floats
from zelig.measurements.features import LENGTHS, NAMES, columns

MILLIMETRES_PER_INCH = 25.4
IS_LENGTH = columns(LENGTHS)

_LETTER_HEIGHT = NAMES.index("letter_height")
_MULTIPLIES = columns((*LENGTHS, "fragmentation"))
_FULL_LINE_LETTERS = 25


class Unit(StrEnum):
    PIXELS = "pixels"
    MILLIMETRES = "millimetres"
    LETTER_HEIGHTS = "letter heights"


def scaled(values: Floats, factor: float | Floats) -> Floats:
    """Rows of features with their lengths multiplied by `factor`, or by one for each row."""
    return np.asarray(values * np.where(IS_LENGTH, np.asarray(factor)[..., None], 1))


def in_millimetres(values: Floats, dpi: float) -> Floats:
    return scaled(values, MILLIMETRES_PER_INCH / dpi)


def in_letter_heights(values: Floats) -> Floats:
    """Letter height itself becomes NaN, since it would always be 1."""
    ratios = scaled(values, 1 / values[..., _LETTER_HEIGHT])
    ratios[..., _LETTER_HEIGHT] = np.nan
    return ratios


def for_bayes(values: Floats) -> Floats:
    """Lengths and counts as logarithms, which are nearer to Gaussian: large writing varies more."""
    return np.where(_MULTIPLIES, np.log(np.where(values > 0, values, np.nan)), values)


def line_weights(letters: Floats) -> Floats:
    """A short line counts as part of one."""
    return np.asarray(np.minimum(letters / _FULL_LINE_LETTERS, 1))
