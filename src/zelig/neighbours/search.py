"""The nearest vectors to a query, by dot product."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.cores import count_cores
from zelig.neighbours.codes import Codes

ReadVectors = Callable[[Iterable[int]], tuple[Integers, Floats]]
"""Gives those of the ids that still exist, and their vectors."""

_SHORTLIST = 6144
_SHORTLIST_PER_BLOCK = 384
_EXTRA_CANDIDATES_PER_BLOCK = 50
_FIRST_EXTRA_READS = 40
_MOST_READS_AT_ONCE = 2048
_MISSES_A_QUERY = 0.02
_SURE_RANKS = 100


@dataclass(frozen=True, eq=False)
class Block:
    """A part of a collection: most of it as codes if it is large, and the rest as vectors."""

    codes: Codes | None
    ids: Integers
    vectors: Floats


def best_first(scores: Floats, count: int) -> Integers:
    """The positions of the `count` highest scores; among equals, the earliest."""
    if count >= len(scores):
        return np.argsort(-scores, kind="stable")
    best = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    return best[np.argsort(-scores[best], kind="stable")[:count]]


def nearest(
    blocks: Sequence[Block], query: Floats, count: int, read_vectors: ReadVectors
) -> Integers:
    """The ids of the `count` nearest vectors, best first.

    Coded vectors are read in the order of their estimates, until the errors seen so far say that
    hardly any of the rest belongs among the first `_SURE_RANKS`. So a hard query takes longer,
    where a fixed number would miss.
    """
    ids, scores = _best([(b.ids, b.vectors @ query) for b in blocks if len(b.ids)], count)
    candidates, estimates = _shortlist([b.codes for b in blocks if b.codes], query, count)
    errors = np.empty(0)
    start, stop = 0, count + _FIRST_EXTRA_READS
    while start < len(candidates):
        asked = start + np.argsort(candidates[start:stop])
        read, vectors = read_vectors(candidates[asked].tolist())
        estimated = estimates[asked[np.searchsorted(candidates[asked], read)]]
        exact = vectors.reshape(-1, len(query)) @ query
        errors = np.append(errors, exact - estimated)
        ids, scores = _best([(ids, scores), (read, exact)], count)
        start, stop = stop, min(4 * stop, stop + _MOST_READS_AT_ONCE)
        if len(ids) == count and len(errors):
            stop = min(stop, _worth_reading(estimates, errors, scores[:_SURE_RANKS][-1]))
            if stop <= start:
                break
    return ids


def _worth_reading(estimates: Floats, errors: Floats, to_beat: float) -> int:
    """How many of the falling estimates must be checked, if their errors are normal."""
    gaps = (to_beat - estimates - max(errors.mean(), 0)).clip(0) / max(errors.std(), 1e-6)
    chances = np.exp(-gaps * (0.717 + 0.416 * gaps)) / 2  # Close to the normal tail.
    return int(np.count_nonzero(np.cumsum(chances[::-1]) > _MISSES_A_QUERY))


def _shortlist(coded: Sequence[Codes], query: Floats, count: int) -> tuple[Integers, Floats]:
    if not coded:
        return _best([], count)
    each = max(4 * count, _SHORTLIST_PER_BLOCK, _SHORTLIST // len(coded))
    kept = count + _EXTRA_CANDIDATES_PER_BLOCK
    with ThreadPoolExecutor(min(len(coded), count_cores())) as threads:
        found = list(threads.map(lambda codes: codes.nearest(query, kept, each), coded))
    ids, estimates = map(np.concatenate, zip(*found, strict=True))
    best = np.argsort(-estimates)
    return ids[best], estimates[best]


def _best(found: Sequence[tuple[Integers, Floats]], count: int) -> tuple[Integers, Floats]:
    ids = np.concatenate([np.empty(0, np.int64), *(ids for ids, _ in found)])
    scores = np.concatenate([np.empty(0, np.float32), *(scores for _, scores in found)])
    best = best_first(scores, count)
    return ids[best], scores[best]
