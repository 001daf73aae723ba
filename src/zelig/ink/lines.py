"""A page's ink, shared out among its lines."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from zelig.arrays import Floats, Integers
from zelig.ink.ink import PITCH, Ink
from zelig.ink.ridges import CELL_HEIGHT, CELL_WIDTH, Ridge, cells_of, find_ridges
from zelig.ink.runs import Patch, Runs

_CORE_ROWS = 0.5 * PITCH / CELL_HEIGHT
# A descender crosses the next line's core once or twice; more is that line's own writing.
_RUNS_TO_CUT = 2.2 * PITCH
_FEWEST_RUNS = 3 * PITCH


@dataclass(frozen=True, eq=False)
class Line(Patch):
    centre: Floats
    """(n, 2) points of x and y on the ink's mask, along the middle of the small letters."""

    def centre_at(self, x: Floats) -> Floats:
        return np.asarray(np.interp(x, *self.centre.T))

    @cached_property
    def below_centre(self) -> Floats:
        """For each run, how far below the centre it lies."""
        centre = self.centre_at(np.arange(self.left, self.right, 4) + 2.0)
        return np.asarray(self.runs.y - centre[(self.runs.start - self.left) >> 2])


def find_lines(ink: Ink) -> list[Line]:
    """The lines from top to bottom, in any script that runs across the page.

    They may slope and bend. A stroke goes whole to the line whose small letters it belongs to,
    and is cut only where two lines touch. Marks far from every line are left out.
    """
    runs = Runs.of(ink.mask)
    if not len(runs):
        return []
    ridges, spacing = find_ridges(runs)
    ridges.sort(key=lambda ridge: ridge.rows.mean())
    owners = _owners(runs, ridges, spacing)
    owned = zip(runs.grouped(owners), np.flatnonzero(np.bincount(owners)), strict=True)
    lines = [Line(*part, _centre(ridges[owner])) for part, owner in owned if owner < len(ridges)]
    return [line for line in lines if len(line.runs) >= _FEWEST_RUNS] or lines[:1]


def _centre(ridge: Ridge) -> Floats:
    columns = np.arange(ridge.columns[0] - 2, ridge.columns[-1] + 3)
    rows = np.convolve(ridge.row_at(columns), np.array([1, 2, 3, 2, 1]) / 9, "valid")
    return np.asarray((np.column_stack([columns[2:-2], rows]) + 0.5) * (CELL_WIDTH, CELL_HEIGHT))


def _owners(runs: Runs, ridges: list[Ridge], spacing: float) -> Integers:
    """The index of each run's ridge, or the number of ridges if it has none."""
    nearest, distance = _nearest(runs, ridges)
    count = int(runs.component.max()) + 1
    owner = np.zeros(count, np.intp)
    owner[runs.component] = nearest
    close = np.bincount(runs.component, distance < 0.7 * spacing) > 0
    owners = np.where(close[runs.component], nearest, len(ridges))
    between = np.bincount(runs.component, nearest != owner[runs.component]) > 0
    torn = np.flatnonzero((between & close)[runs.component])
    pairs, pair_of = np.unique(
        runs.component[torn] * len(ridges) + nearest[torn], return_inverse=True
    )
    component, ridge = np.divmod(pairs, len(ridges))
    by_pull = np.argsort(np.bincount(pair_of, 1 / (1 + distance[torn]) ** 2))
    owner[component[by_pull]] = ridge[by_pull]
    is_cut = np.bincount(pair_of, distance[torn] <= _CORE_ROWS) >= _RUNS_TO_CUT
    owners[torn] = np.where(is_cut, ridge, owner[component])[pair_of]
    return owners


def _nearest(runs: Runs, ridges: list[Ridge]) -> tuple[Integers, Floats]:
    """Cells are wide and low, so a ridge's reach along its line is five times that across it."""
    rows, columns = cells_of(runs)
    drawn = np.full((rows.max() + 1, columns.max() + 1), -1)
    for index, ridge in enumerate(ridges):
        along = np.arange(ridge.columns[0], ridge.columns[-1] + 1)
        drawn[np.rint(ridge.row_at(along)).astype(int), along] = index
    distance, labels = cv2.distanceTransformWithLabels(
        (drawn < 0).astype(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    cells = rows * drawn.shape[1] + columns
    return drawn[drawn >= 0][np.asarray(labels - 1, np.int32)].take(cells), distance.take(cells)
