"""Average linkage along the edges of a neighbour graph."""

import heapq

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.neighbours.graph import Graph

# Holding to the strict order would measure the edges of a large group again after every join.
_NEARLY = 0.7


def link(vectors: Floats, sizes: Floats, bars: Floats, graph: Graph) -> Integers:
    """A group for each vector, numbered from 0. A vector is the mean of `sizes` pages.

    Two groups join, clearest first, while the mean score between their pages is above their mean
    bar. That score is the dot product of their mean vectors, so it is exact. The graph only says
    which groups are worth trying.
    """
    margins = graph.scores - (bars[:, None] + bars[graph.neighbours]) / 2
    clear = margins > 0
    ends = np.nonzero(clear)[0].tolist(), graph.neighbours[clear].tolist()
    queue = list(zip((-margins[clear]).tolist(), *ends, strict=True))
    heapq.heapify(queue)
    groups = _Groups(vectors, sizes, bars)
    apart: set[tuple[int, int]] = set()
    while queue:
        priority, one, other = heapq.heappop(queue)
        first, second = sorted((groups.now(one), groups.now(other)))
        if first == second or (first, second) in apart:
            continue
        # A union is never nearer to a third group than the nearer of its parts was, so an edge
        # need not be measured again until its old margin comes up.
        margin = groups.margin(first, second)
        if margin > -priority * _NEARLY:
            groups.join(first, second)
        elif margin > 0:
            heapq.heappush(queue, (-margin, first, second))
        else:
            apart.add((first, second))
    return np.unique([groups.now(one) for one in range(len(vectors))], return_inverse=True)[1]


class _Groups:
    """Each vector starts as a group, and each union is a new one."""

    def __init__(self, vectors: Floats, sizes: Floats, bars: Floats) -> None:
        self._joined = list(range(len(vectors)))
        self._means = dict(enumerate(zip(sizes.tolist(), vectors, bars.tolist(), strict=True)))

    def now(self, group: int) -> int:
        """The group that this one has become part of."""
        joined = self._joined
        while joined[group] != group:
            joined[group] = joined[joined[group]]
            group = joined[group]
        return group

    def margin(self, one: int, other: int) -> float:
        (_, vector, bar), (_, other_vector, other_bar) = self._means[one], self._means[other]
        return float(vector @ other_vector) - float(bar + other_bar) / 2

    def join(self, one: int, other: int) -> None:
        union = self._joined[one] = self._joined[other] = len(self._joined)
        self._joined.append(union)
        size, vector, bar = self._means.pop(one)
        other_size, other_vector, other_bar = self._means.pop(other)
        share = other_size / (size + other_size)
        mean = vector + share * (other_vector - vector)
        self._means[union] = size + other_size, mean, bar + share * (other_bar - bar)
