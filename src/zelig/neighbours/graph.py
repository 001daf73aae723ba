"""Every vector's nearest neighbours, without a matrix of all pairs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.style.vectors import unit

_VECTORS_PER_CELL = 384
_CELLS_SEARCHED = 24
_CELL_ROUNDS = 3
_SCORES_AT_ONCE = 1 << 22


@dataclass(frozen=True, eq=False)
class Graph:
    neighbours: Integers
    """(vectors, count): the positions of each one's nearest others, best first."""
    scores: Floats
    """Their dot products with it."""


def nearest_neighbours(vectors: Floats, count: int) -> Graph:
    """The `count` nearest others of each vector, or all the others if there are fewer.

    Exact up to 9,216 vectors. More are dealt into cells by k-means and each searches only its
    nearest cells, so the time grows with their number and not with its square.
    """
    count = min(count, len(vectors) - 1)
    found = np.zeros((len(vectors), count), np.int64)
    scores = np.full(found.shape, -np.inf, np.float32)
    for members, searchers in _cells(vectors) if count else ():
        searched = vectors[members]
        for rows in _batches(searchers, len(members)):
            new = vectors[rows] @ searched.T
            # Most cells hold nothing nearer than what a vector has found already.
            better = new.max(axis=1) > scores[rows, -1]
            rows, new = rows[better], new[better]
            new[rows[:, None] == members] = -np.inf
            both = np.hstack([scores[rows], new])
            best = _highest(both, count)
            earlier = np.take_along_axis(found[rows], np.minimum(best, count - 1), axis=1)
            found[rows] = np.where(best < count, earlier, members[np.maximum(best - count, 0)])
            scores[rows] = np.take_along_axis(both, best, axis=1)
    return Graph(found, scores)


def _cells(vectors: Floats) -> Iterator[tuple[Integers, Integers]]:
    """The positions of each cell's members, and of the vectors that search it."""
    everyone = np.arange(len(vectors))
    count = math.ceil(len(vectors) / _VECTORS_PER_CELL)
    if count <= _CELLS_SEARCHED:
        yield everyone, everyone
        return
    centres = vectors[::_VECTORS_PER_CELL]
    for _ in range(_CELL_ROUNDS):
        homes = _nearest_centres(vectors, centres, 1)
        centres = unit(np.array([vectors[own].sum(axis=0) for own in _rows_with(homes, count)]))
    nearest = _nearest_centres(vectors, centres, _CELLS_SEARCHED)
    cells = zip(_rows_with(nearest[:, :1], count), _rows_with(nearest, count), strict=True)
    yield from ((members, searchers) for members, searchers in cells if len(members))


def _nearest_centres(vectors: Floats, centres: Floats, count: int) -> Integers:
    batches = _batches(np.arange(len(vectors)), len(centres))
    return np.vstack([_highest(vectors[rows] @ centres.T, count) for rows in batches])


def _rows_with(cells: Integers, count: int) -> list[Integers]:
    """For each of `count` cells, the rows of `cells` that name it."""
    rows = np.argsort(cells, axis=None, kind="stable") // cells.shape[1]
    return np.split(rows, np.cumsum(np.bincount(cells.ravel(), minlength=count))[:-1])


def _batches(rows: Integers, width: int) -> list[Integers]:
    return np.array_split(rows, math.ceil(len(rows) * width / _SCORES_AT_ONCE))


def _highest(scores: Floats, count: int) -> Integers:
    """The columns of each row's highest scores, best first."""
    best = np.argpartition(scores, -count, axis=1)[:, scores.shape[1] - count :]
    order = np.argsort(-np.take_along_axis(scores, best, axis=1), axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1)
