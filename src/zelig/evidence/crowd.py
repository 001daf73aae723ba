"""The reference writers, and where a sample stands among them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from zelig.arrays import Booleans, Floats
from zelig.style.script import script_margin

_LETTERS_FOR_HALF_SIGNAL = 100
_NEIGHBOURS_SHARE = 0.04
_FEWEST_NEIGHBOURS = 3
_USUAL_TYPICALITY = 0.27
_USUAL_FAMILIARITY = 1.4
_TYPICALITY_IN_FAMILIARITY = 2.5
# The familiarity at which writing starts to look foreign, looks wholly so, and surely is.
_FAMILIAR, _STRANGE, _FOREIGN = 0.9, 0.5, 0.2
_NOISE_IN_LETTERS = 6


@dataclass(frozen=True, eq=False)
class Standing:
    """What is known of samples before any is compared. Each field has a value for each sample."""

    letters: Floats
    typicality: Floats
    """The mean score of its nearest reference writers: high for a common style."""
    familiarity: Floats
    """How like theirs its script is: about 1.4 if it is theirs, and 0 if it is another."""

    def __getitem__(self, rows: Any) -> "Standing":
        return Standing(self.letters[rows], self.typicality[rows], self.familiarity[rows])

    @property
    def signal(self) -> Floats:
        return signal(self.letters)

    @property
    def foreign(self) -> Booleans:
        """Surely in another script, or a style as strange. Little writing cannot show that."""
        doubt = _NOISE_IN_LETTERS / np.maximum(self.letters, 1)
        return np.asarray(self.familiarity < _FOREIGN - doubt)


@dataclass(frozen=True, eq=False)
class Crowd:
    vectors: Floats
    """(writers, dimensions)"""
    script: Floats

    def standing(self, vectors: Floats, letters: Floats) -> Standing:
        count = max(_FEWEST_NEIGHBOURS, round(_NEIGHBOURS_SHARE * len(self.vectors)))
        # The very nearest is left out: it may be the sample's own writer.
        nearest = np.sort(vectors @ self.vectors.T, axis=-1)[..., -count - 1 : -1]
        typicality = nearest.mean(axis=-1)
        likeness = script_margin(self.script, vectors) + _TYPICALITY_IN_FAMILIARITY * typicality
        return Standing(letters, typicality, likeness / signal(letters))


def usual_standing(letters: Floats) -> Standing:
    """For vectors that no crowd is at hand for."""
    return Standing(
        letters, _USUAL_TYPICALITY * signal(letters), np.full(letters.shape, _USUAL_FAMILIARITY)
    )


def signal(letters: Floats) -> Floats:
    """From 0 to 1, how much of a vector is the hand, and not the accident of the text."""
    letters = np.maximum(letters, 1)
    return np.asarray(np.sqrt(letters / (letters + _LETTERS_FOR_HALF_SIGNAL)))


def strangeness(one: Standing, other: Standing) -> Floats:
    """From 0 to 1, how far two samples together lie outside the crowd's script."""
    share = one.signal**2 / (one.signal**2 + other.signal**2)
    familiarity = share * one.familiarity + (1 - share) * other.familiarity
    return np.asarray(np.interp(familiarity, (_STRANGE, _FAMILIAR), (1, 0)))
