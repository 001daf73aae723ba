"""Sorting style vectors into hands, with no names and no threshold to start from.

No one score parts the same hand from another: two Arabic writers can score higher than two pages
of one English writer. So each page has its own bar, a step above its *crowd*, which is its score
with the nearest other hands. The reference population gives a first guess at the crowd. Once there
are hands, they show it better, and the pages are sorted again.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Booleans, Floats, Integers
from zelig.evidence.crowd import Standing, strangeness
from zelig.neighbours.graph import Graph, nearest_neighbours
from zelig.neighbours.graph_linkage import link

_NEIGHBOURS = 10
_RIVALS = 8
_MOST_ROUNDS = 6
_SETTLED_SHARE = 0.005
_PAGES_AT_ONCE = 1024
# Longer pages of one writer score no higher with each other.
_LETTERS_THAT_HELP = 300


@dataclass(frozen=True)
class Rule:
    """Where a page's bar lies. `python -m benchmarks.clustering --settings` tries other values."""

    crowd_hands: int = 4
    """How many of the nearest other hands make the crowd."""
    typical_crowd: float = 0.7
    """The first guess at it, as a share of the page's score with its nearest reference writers."""
    foreign_crowd: float = 0.5
    """The first guess in a script that the encoder never saw, whose writers all look alike."""
    step: float = 0.56
    """How far the bar is from the crowd, as a share of the way to 1, for endless writing."""
    letters_for_half_step: float = 140
    """Little writing scores low even with its own hand, so its step is shorter."""
    doubt: float = 0.25
    """A score within this share of the step from the bar could as well be on its other side."""

    def first_crowd(self, standing: Standing) -> Floats:
        familiar = self.typical_crowd * standing.typicality
        strange = strangeness(standing, standing)
        return np.asarray((1 - strange) * familiar + strange * self.foreign_crowd)

    def steps(self, crowd: Floats, letters: Floats) -> Floats:
        letters = np.minimum(letters, _LETTERS_THAT_HELP)
        step = self.step * letters / (letters + self.letters_for_half_step)
        return np.asarray(step * (1 - crowd))


@dataclass(frozen=True, eq=False)
class Hands:
    """Each field has a value for each page."""

    numbers: Integers
    """From 1, in the order of the hands' first pages."""
    doubtful: Booleans
    """It barely joined its hand, or nearly joined another."""
    rivals: Integers
    """That other hand, or 0."""


def find_hands(
    vectors: Floats,
    standing: Standing,
    rule: Rule | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Hands:
    """Sort one or more unit vectors. Neither their order nor copies among them change the hands."""
    digests = [hashlib.blake2b(vector.tobytes(), digest_size=16).digest() for vector in vectors]
    _, distinct, originals = np.unique(digests, return_index=True, return_inverse=True)
    found = _sort(vectors[distinct], standing[distinct], rule or Rule(), progress)
    hands, doubtful, rivals = (values[originals] for values in found)
    firsts = np.unique(hands, return_index=True)[1]
    numbers = np.append(firsts.argsort().argsort() + 1, 0)
    return Hands(numbers[hands], doubtful, numbers[rivals])


def _mean_vectors(vectors: Floats, groups: Integers) -> Floats:
    """The mean of each group's rows. Groups are numbered from 0."""
    from scipy.sparse import csr_array

    shares = (1 / np.bincount(groups)).astype(vectors.dtype)[groups]
    return np.asarray(csr_array((shares, (groups, np.arange(len(groups))))) @ vectors)


def _sort(
    vectors: Floats, standing: Standing, rule: Rule, progress: Callable[[int, int], None] | None
) -> tuple[Integers, Booleans, Integers]:
    graph = nearest_neighbours(vectors, _NEIGHBOURS)
    crowd = first_crowd = rule.first_crowd(standing)
    earlier = None
    for done in range(1, _MOST_ROUNDS + 1):
        steps = rule.steps(crowd, standing.letters)
        sorting = _Sorting.of(vectors, crowd + steps, graph)
        if earlier and sorting.share_moved(earlier) <= _SETTLED_SHARE:
            break
        earlier, crowd = sorting, sorting.crowd(first_crowd, rule.crowd_hands)
        if progress:
            progress(done, _MOST_ROUNDS)
    return sorting.hands, *sorting.doubts(steps, rule)


@dataclass(frozen=True, eq=False)
class _Sorting:
    """Pages in hands, and each page's mean score with the pages of some hands."""

    hands: Integers
    bars: Floats
    own_scores: Floats
    """With the rest of its own hand; infinite for a lone page."""
    rivals: Integers
    """(pages, rivals): the hands nearest to its own."""
    rival_scores: Floats

    @classmethod
    def of(cls, vectors: Floats, bars: Floats, graph: Graph) -> "_Sorting":
        hands = link(vectors, np.ones(len(bars)), bars, graph)
        # The pages of one diary can fill each other's neighbour lists, and hide the same writer's
        # letters. So whole hands look for neighbours too.
        settled = False
        while not settled:
            means = _mean_vectors(vectors, hands)
            graph = nearest_neighbours(means, _RIVALS)
            joined = link(means, np.bincount(hands), _hand_means(bars, hands), graph)
            hands, rivals = joined[hands], joined[graph.neighbours[hands]]
            settled = joined.max() + 1 >= (1 - _SETTLED_SHARE) * len(joined)
        near, means = np.column_stack([hands, rivals]), _mean_vectors(vectors, hands)
        scores = np.empty(near.shape)
        for start in range(0, len(hands), _PAGES_AT_ONCE):
            rows = slice(start, start + _PAGES_AT_ONCE)
            scores[rows] = np.vecdot(means[near[rows]], vectors[rows, None])
        sizes = np.bincount(hands)[hands]
        own = np.where(sizes > 1, (scores[:, 0] * sizes - 1) / np.maximum(sizes - 1, 1), np.inf)
        return cls(hands, bars, own, rivals, np.where(rivals == hands[:, None], -1, scores[:, 1:]))

    def share_moved(self, earlier: "_Sorting") -> float:
        return float(np.mean(_first_pages(self.hands) != _first_pages(earlier.hands)))

    def crowd(self, first_crowd: Floats, count: int) -> Floats:
        """The mean score with `count` other hands. The first guess stands in for missing ones."""
        nearest = np.sort(self.rival_scores, axis=1)[:, -count:]
        rise = np.maximum(nearest - first_crowd[:, None], 0).sum(axis=1) / count
        # A few small hands around a large one may be its own odd pages. Taken for a crowd, they
        # would raise its bar, split more off, and so break it up.
        sizes = np.bincount(self.hands)
        trust = np.minimum(sizes[self.rivals[:, :count]].sum(axis=1) / sizes[self.hands], 1)
        return np.asarray(first_crowd + trust * rise)

    def doubts(self, steps: Floats, rule: Rule) -> tuple[Booleans, Integers]:
        """Which pages are doubtful, and the hand that each nearly joined, or -1."""
        hand_bars, pages = _hand_means(self.bars, self.hands), len(self.hands)
        doubt = rule.doubt * steps
        own_margins = self.own_scores - (self.bars + hand_bars[self.hands]) / 2
        margins = self.rival_scores - (self.bars[:, None] + hand_bars[self.rivals]) / 2
        # A stray page beside a large hand is in doubt, but not that hand's many sure pages.
        sizes = np.bincount(self.hands)
        smaller = sizes[self.rivals] < sizes[self.hands, None]
        margins[smaller & (margins < (own_margins - doubt)[:, None])] = -np.inf
        # The rival is itself part of the crowd, and so has raised the bar that it missed.
        reach = doubt + steps / rule.crowd_hands
        best = np.column_stack([-reach, margins]).argmax(axis=1)
        rivals = np.column_stack([np.full(pages, -1), self.rivals])[np.arange(pages), best]
        return (own_margins < doubt) | (rivals >= 0), rivals


def _hand_means(values: Floats, hands: Integers) -> Floats:
    return np.asarray(np.bincount(hands, values) / np.bincount(hands))


def _first_pages(hands: Integers) -> Integers:
    """For each page, the first page of its hand."""
    return np.asarray(np.unique(hands, return_index=True)[1][hands])
