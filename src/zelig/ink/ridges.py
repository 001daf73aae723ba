"""Where the lines of writing run: the ridges of the ink once it is smeared along them."""

from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Floats, Integers
from zelig.ink.ink import PITCH
from zelig.ink.runs import Runs

CELL_WIDTH, CELL_HEIGHT = PITCH, PITCH // 5

# Lengths along a line are in cells, which are one pitch wide.
_SMEAR = 2.2
_WIDEST_GAP = 22
_FAINTEST = 0.22
_WIDEST_SPACING = 6 * PITCH / CELL_HEIGHT


@dataclass(frozen=True, eq=False)
class Ridge:
    """The middle of a line's small letters, in cells of the grid."""

    columns: Integers
    rows: Floats

    def row_at(self, columns: Integers) -> Floats:
        return np.asarray(np.interp(columns, self.columns, self.rows))


def cells_of(runs: Runs) -> tuple[Integers, Integers]:
    return runs.y // CELL_HEIGHT, (runs.start + runs.stop) // (2 * CELL_WIDTH)


def find_ridges(runs: Runs) -> tuple[list[Ridge], float]:
    """The ridges, strongest first, and the usual number of rows from one to the next."""
    density = _density(runs)
    spacing = _spacing(_smeared(density, 0.6 * PITCH / CELL_HEIGHT), density)
    smeared = _smeared(density, 0.16 * spacing)
    typical = float(np.average(smeared, weights=density))
    crests = _crests(smeared, 0.35 * spacing) & (smeared > _FAINTEST * typical)
    near = cv2.blur(density, (1, 2 * round(0.25 * spacing) + 1), borderType=cv2.BORDER_CONSTANT)
    ridges: list[Ridge] = []
    for piece, strength in _pieces(crests, smeared, near > 0.02 * typical):
        _add(ridges, piece, spacing, may_stand_alone=strength > 1.2 * typical or not ridges)
    return ridges, spacing


def _density(runs: Runs) -> Floats:
    """Long runs count as short ones, so that an underline or the bar of a T makes no line."""
    rows, columns = cells_of(runs)
    shape = rows.max() + 1, columns.max() + 1
    weights = np.minimum(runs.length, 0.5 * PITCH) + 0.2 * PITCH
    counts = np.bincount(rows * shape[1] + columns, weights, shape[0] * shape[1])
    return counts.reshape(shape).astype(np.float32)


def _smeared(density: Floats, rows: float) -> Floats:
    return cv2.GaussianBlur(density, (0, 0), _SMEAR, sigmaY=rows, borderType=cv2.BORDER_CONSTANT)


def _crests(smeared: Floats, reach: float) -> Floats:
    return np.equal(smeared, cv2.dilate(smeared, np.ones((2 * round(reach) + 1, 1), np.uint8)))


def _spacing(smeared: Floats, density: Floats) -> float:
    strong = smeared > 0.6 * np.average(smeared, weights=density)
    columns, rows = np.nonzero((_crests(smeared, PITCH / CELL_HEIGHT) & strong).T)
    steps = np.diff(rows)[np.diff(columns) == 0]
    # On a lone line, the few steps that there are lead to capitals and descenders.
    if len(steps) < 0.2 * len(rows) or not len(steps):
        return _WIDEST_SPACING
    return float(np.clip(np.median(steps), 2 * PITCH / CELL_HEIGHT, _WIDEST_SPACING))


def _pieces(crests: Floats, smeared: Floats, inked: Floats) -> list[tuple[Ridge, float]]:
    """Unbroken stretches of crest, with the sum of their heights, strongest first."""
    labels = cv2.connectedComponents(cv2.dilate(crests.astype(np.uint8), np.ones((2, 1))))[1]
    columns, rows = np.nonzero((crests & inked).T)
    piece = labels[rows, columns]
    strength = np.bincount(piece, smeared[rows, columns])
    members = np.split(np.argsort(piece, kind="stable"), np.cumsum(np.bincount(piece))[:-1])
    return [
        (Ridge(columns[members[n]], rows[members[n]].astype(float)), float(strength[n]))
        for n in np.argsort(-strength)
        if strength[n]
    ]


def _add(ridges: list[Ridge], piece: Ridge, spacing: float, *, may_stand_alone: bool) -> None:
    """Join the piece to the ridges that it continues, unless it is their ascenders."""
    first, last = piece.columns[0], piece.columns[-1]
    level = piece.rows[len(piece.rows) // 2]
    continued = []
    for ridge in ridges:
        gap = max(ridge.columns[0] - last, first - ridge.columns[-1])
        if gap > _WIDEST_GAP or not ridge.rows.min() - spacing < level < ridge.rows.max() + spacing:
            continue
        apart = np.abs(ridge.row_at(piece.columns) - piece.rows)
        if -gap < 0.5 * (last - first):
            facing = apart[:3] if ridge.columns[0] < first else apart[-3:]
            if facing.mean() < 0.45 * spacing:
                continued.append(ridge)
        elif apart.mean() < (0.55 if last - first > 8 else 0.75) * spacing:
            return
    if not continued:
        ridges += [piece] * may_stand_alone
        return
    place = ridges.index(continued[0])
    for ridge in continued:
        beyond = (piece.columns < ridge.columns[0]) | (piece.columns > ridge.columns[-1])
        if ridge is continued[0] or beyond.mean() > 0.9:
            piece = _joined(ridge, piece)
            ridges.remove(ridge)
    ridges.insert(place, piece)


def _joined(stronger: Ridge, weaker: Ridge) -> Ridge:
    columns, kept = np.unique(np.concatenate([stronger.columns, weaker.columns]), return_index=True)
    return Ridge(columns, np.concatenate([stronger.rows, weaker.rows])[kept])
