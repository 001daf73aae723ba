"""Ink as horizontal runs: a hundred times fewer than pixels, and each is a stroke crossed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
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
        first = np.ascontiguousarray(edges[::2])
        y = first // (mask.shape[1] + 2)
        start = first - y * (mask.shape[1] + 2)
        labels = cv2.connectedComponents(mask, ltype=cv2.CV_16U if len(y) < 65_000 else cv2.CV_32S)[
            1
        ]
        return cls(
            y, start, start + edges[1::2] - first, labels.take(first - 2 * y).astype(np.intp)
        )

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

    def grouped(self, groups: Integers) -> list["Runs"]:
        """The runs of each group that has any, in the groups' order."""
        ordered = self[np.argsort(groups.astype(np.uint16), kind="stable")]
        ends = np.cumsum(np.bincount(groups)).tolist()
        return [ordered[first:last] for first, last in pairwise([0, *ends]) if last > first]


@dataclass(frozen=True, eq=False)
class Patch:
    """Some of a page's ink, and the box around it on the ink's mask."""

    runs: Runs

    @cached_property
    def left(self) -> int:
        return int(self.runs.start.min())

    @cached_property
    def right(self) -> int:
        return int(self.runs.stop.max())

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
        runs = self.runs
        row = (runs.y - self.top) * self.width - self.left
        edges = np.column_stack([row + runs.start, row + runs.stop]).ravel()
        spans = np.diff(edges, prepend=0, append=self.width * self.height)
        tones = (np.arange(len(spans)) % 2 * 255).astype(np.uint8)
        return np.repeat(tones, spans).reshape(self.height, self.width)
