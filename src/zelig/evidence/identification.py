"""Which of a gallery's writers, if any, wrote a sample."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.evidence.crowd import signal
from zelig.style.ranking import Contest
from zelig.style.vectors import unit

MATCH_PROBABILITY = 0.8
"""A wrong name is taken to cost four times as much as none."""

# Too strong to rank by, as it brings out the pen too, but it tells a stranger best.
_FIRM_DAMPING = 3


@dataclass(frozen=True, eq=False)
class Shortlist:
    """Writers, best first."""

    writers: list[str]
    scores: Floats
    query: tuple[Floats, float]
    """Its vector and letters."""
    best: tuple[Floats, float]
    """Those of the best writer's pages together."""
    plain_score: float
    """The best writer's, undamped."""
    firm_score: float
    """The best writer's, with what the rivals share damped firmly."""


def shortlist(
    query: Floats, letters: float, vectors: Floats, writers: Sequence[str], page_letters: Floats
) -> Shortlist:
    """`vectors`, `writers` and `page_letters` have a row for each of the gallery's pages."""
    contest = Contest(query, letters, vectors, writers)
    names, scores = zip(*contest.ranking(), strict=True)
    own = contest.pages[names[0]]
    best = pooled(vectors[own], page_letters[own])
    plain, firm = (contest.score(names[0], damping) for damping in (0, _FIRM_DAMPING))
    return Shortlist(list(names), np.array(scores), (query, letters), best, plain, firm)


def pooled(vectors: Floats, letters: Floats) -> tuple[Floats, float]:
    """Several pages as one sample. A full page counts for more than a word."""
    return unit(signal(letters).astype(np.float32) @ vectors), float(np.sum(letters))


def pooled_without_each(vectors: Floats, letters: Floats) -> tuple[Floats, Floats]:
    """For each page, the others as one sample."""
    weighted = signal(letters).astype(np.float32)[:, None] * vectors
    return unit(weighted.sum(axis=0) - weighted), letters.sum() - letters
