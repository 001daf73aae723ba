"""The nearest vectors to a query, by dot product."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.cores import count_cores
from zelig.neighbours.codes import Codes

_SHORTLIST = 16_384
_SHORTLIST_PER_BLOCK = 1024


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


def likely_nearest(blocks: Sequence[Block], query: Floats, count: int) -> Integers:
    """A few more than `count` ids, among which to find the nearest by their true scores."""
    coded = [block.codes for block in blocks if block.codes]
    found = [(block.ids, block.vectors @ query) for block in blocks if len(block.ids)]
    if coded:
        count = count + min(5 * count, 200) + 14
        found += _scan(coded, query, count)
    if not found:
        return np.empty(0, np.int64)
    ids, scores = map(np.concatenate, zip(*found, strict=True))
    return np.asarray(ids[best_first(scores, count)])


def _scan(coded: Sequence[Codes], query: Floats, count: int) -> list[tuple[Integers, Floats]]:
    shortlist = max(_SHORTLIST_PER_BLOCK, _SHORTLIST // len(coded))
    with ThreadPoolExecutor(min(len(coded), count_cores())) as threads:
        return list(threads.map(lambda codes: codes.nearest(query, count, shortlist), coded))
