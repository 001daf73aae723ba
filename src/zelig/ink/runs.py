"""Ink as horizontal runs: a hundred times fewer than pixels, and each is a stroke crossed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from zelig.arrays import Booleans, Floats, Integers, Mask


@dataclass(frozen=True, eq=False)
class Runs:
    """Row by row and left to right, in the pixels of the ink's mask."""

    y: Integers
    start: Integers
    stop: Integers
    """One past the last pixel."""
    component: Integers
    """Which connected piece of ink each run belongs to."""

    @classmethod
    def of(cls, mask: Mask) -> Self:
        flat = cv2.copyMakeBorder(mask, 0, 0, 1, 1, cv2.BORDER_CONSTANT).ravel()
        edges = np.flatnonzero(flat[1:] != flat[:-1])
        first, last = edges.reshape(-1, 2).T.copy()
        y, start = np.divmod(first, mask.shape[1] + 2)
        return cls(y, start, start + last - first, _components(first, last, mask.shape[1] + 2))

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, chosen: Integers | Booleans | slice) -> "Runs":
        return Runs(self.y[chosen], self.start[chosen], self.stop[chosen], self.component[chosen])

    @cached_property
    def length(self) -> Integers:
        return np.subtract(self.stop, self.start)

    @cached_property
    def x(self) -> Floats:
        """The middle of each run."""
        return np.add(self.start, self.stop) / 2

    def grouped(self, groups: Integers) -> list[tuple["Runs", int, int]]:
        """The runs of each group that has any, in the groups' order, with their left and right."""
        ordered = self[np.argsort(groups.astype(np.uint16), kind="stable")]
        sizes = np.bincount(groups)
        ends = sizes[sizes > 0].cumsum().tolist()
        firsts = [0, *ends[:-1]]
        parts = (ordered[first:last] for first, last in zip(firsts, ends, strict=True))
        lefts = np.minimum.reduceat(ordered.start, firsts).tolist()
        rights = np.maximum.reduceat(ordered.stop, firsts).tolist()
        return list(zip(parts, lefts, rights, strict=True))


@dataclass(frozen=True, eq=False)
class Patch:
    """Some of a page's ink, and the box around it on the ink's mask."""

    runs: Runs
    left: int
    right: int

    @property
    def top(self) -> int:
        return int(self.runs.y[0])

    @property
    def bottom(self) -> int:
        return int(self.runs.y[-1]) + 1

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @cached_property
    def mask(self) -> Mask:
        """This ink only, without any of its neighbours' that reaches into the box."""
        runs, mask = self.runs, np.zeros((self.height, self.width), np.uint8)
        ends = np.cumsum(runs.length)
        offsets = (runs.y - self.top) * self.width - self.left + runs.stop - ends
        mask.ravel()[np.repeat(offsets, runs.length) + np.arange(ends[-1])] = 255
        return mask


def _components(first: Integers, last: Integers, stride: int) -> Integers:
    """Joins runs that touch, given as places in a flattened mask. Labelling pixels is slower."""
    own = np.arange(len(first))
    above = np.searchsorted(last, first - stride)
    below = np.searchsorted(last, first + stride).clip(max=len(first) - 1)
    # Any two runs that touch are the leftmost such neighbour of one or of the other.
    roots = np.where(first[above] <= last - stride, above, own)
    upper = np.flatnonzero((first[below] <= last + stride) & (last[below] >= first + stride))
    lower = below[upper]
    while True:
        while not np.array_equal(roots, higher := roots[roots]):
            roots = higher
        upper, lower = roots[upper], roots[lower]
        if not (apart := upper != lower).any():
            return np.asarray(np.cumsum(roots == own)[roots])
        upper, lower = upper[apart], lower[apart]
        roots[np.maximum(upper, lower)] = np.minimum(upper, lower)
