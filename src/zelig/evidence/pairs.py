"""Samples whose writers are known, and the pairs that can be made of them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from zelig.arrays import Booleans, Floats, Integers

_PAIRS_AT_ONCE = 4096
_MOST_SAME_PAIRS_EACH = 1000


@dataclass(frozen=True, eq=False)
class Collection:
    """Samples from one source. Each field has a row for each sample."""

    vectors: Floats
    letters: Floats
    writers: Integers
    sheets: Integers
    """Samples from the same sheet are never compared."""
    units: Integers
    """0 for a whole page, and other numbers for the kinds of part."""

    def __getitem__(self, rows: Any) -> "Collection":
        return Collection(*(column[rows] for column in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Pairs:
    questioned: Integers
    """Rows of the collection."""
    known: Integers
    same: Booleans
    scores: Floats


def make_pairs(
    samples: Collection, unit: int, known_unit: int, most_different: int, seed: int = 0
) -> Pairs:
    """The same-writer pairs from different sheets, and at most `most_different` others."""
    rng = np.random.default_rng(seed)
    asked, known = (np.flatnonzero(samples.units == kind) for kind in (unit, known_unit))
    same = []
    for writer in np.unique(samples.writers[asked]):
        own, own_known = (rows[samples.writers[rows] == writer] for rows in (asked, known))
        same.append(_crossed(own, own_known, _MOST_SAME_PAIRS_EACH, rng))
    drawn = _crossed(asked, known, most_different * (1 + (unit == known_unit)), rng)
    one, other = np.hstack([*same, drawn[:, np.not_equal(*samples.writers[drawn])]])
    kept = (samples.sheets[one] != samples.sheets[other]) & ((unit != known_unit) | (one > other))
    one, other = one[kept], other[kept]
    scores = np.empty(len(one), np.float32)
    for start in range(0, len(one), _PAIRS_AT_ONCE):
        part = slice(start, start + _PAIRS_AT_ONCE)
        scores[part] = np.vecdot(samples.vectors[one[part]], samples.vectors[other[part]])
    return Pairs(one, other, samples.writers[one] == samples.writers[other], scores)


def _crossed(rows: Integers, columns: Integers, most: int, rng: np.random.Generator) -> Integers:
    """(2, pairs): every row with every column, or `most` of them at random."""
    total = len(rows) * len(columns)
    places = np.arange(total) if total <= most else rng.choice(total, most, replace=False)
    return np.stack([rows[places // max(len(columns), 1)], columns[places % max(len(columns), 1)]])
