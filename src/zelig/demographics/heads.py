"""Kernel ridge regression from likeness to the panel to one trait."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from zelig.arrays import Floats, Integers

_SHARPNESSES = (0.5, 1.0, 2.0)
"""A head near 0 is linear. Sharper ones listen more to the most alike writers."""
_RIDGES = (0.05, 0.2, 0.8)
_MOST_LIKENESS = 2.0


@dataclass(frozen=True, eq=False)
class Head:
    sharpness: float
    votes: Floats
    """(writers,): what being like each member of the panel says for class 1."""

    def scores(self, likeness: Floats) -> Floats:
        return np.asarray(_kernel(likeness, self.sharpness) @ self.votes)


@dataclass(frozen=True, eq=False)
class Candidate:
    """A head with one choice of settings, and what it would be without each writer."""

    head: Head
    votes_without: Floats
    """(writers, writers)"""

    def held_out_scores(self, likeness: Floats, writers: Integers) -> Floats:
        """Each row's score from the head that was fitted without that row's writer."""
        votes = self.votes_without[writers]
        return np.asarray(np.einsum("ij,ij->i", _kernel(likeness, self.head.sharpness), votes))


def fit_candidates(likeness: Floats, truth: Integers, weights: Floats) -> list[Candidate]:
    """One for each choice of settings, from the panel's likeness (writers, writers) to itself.

    Writers of weight 0 have no label. Leaving a writer out has a closed form, so it costs nothing.
    """
    known = np.flatnonzero(weights)
    among = np.ix_(known, known)
    candidates = []
    for sharpness, ridge in product(_SHARPNESSES, _RIDGES):
        kernel = _kernel(likeness[among].astype(np.float64), sharpness)
        inverse = np.linalg.inv(kernel + np.diag(ridge / weights[known]))
        votes, votes_without = np.zeros(len(truth), np.float32), np.zeros_like(likeness)
        votes[known] = inverse @ (2 * truth[known] - 1)
        votes_without[among] = votes[known] - (inverse * (votes[known] / inverse.diagonal())).T
        candidates.append(Candidate(Head(sharpness, votes), votes_without))
    return candidates


def _kernel(likeness: Floats, sharpness: float) -> Floats:
    rising = np.expm1(sharpness * np.minimum(likeness, _MOST_LIKENESS))
    return np.asarray(1 + rising / float(np.expm1(sharpness)))
