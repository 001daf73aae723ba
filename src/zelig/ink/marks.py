"""Which marks on a page are handwriting, and which are print, figures, rules or dirt."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import cv2
import numpy as np

from zelig.arrays import Floats, Mask, Pixels
from zelig.ink.frames import Frame, densest_part, filled, marked_points
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, box, darkness, noise_and_ink
from zelig.ink.networks import (
    CELL,
    MARKS_FILE,
    MARKS_PITCH,
    MARKS_REACH,
    MARKS_STRIDE,
    run_network,
)
from zelig.ink.passages import CELLS_A_LETTER, is_cutting, weigh_cutting, weigh_handwriting
from zelig.ink.survey import Survey

_LARGEST_AREA = 2.5e6
_MARGIN = 12


@dataclass(frozen=True, eq=False)
class Marks:
    frame: Frame
    """Its pixels are the network's cells."""
    marked: Mask
    """The cells that are not bare paper."""
    chances: Floats
    """(kinds, height, width): the probability of each Kind."""
    handwriting: Pixels
    """From 0 to 255, how surely a cell is handwriting, once its neighbours have had their say."""

    def cells(self, kind: Kind) -> Mask:
        chosen = self.handwriting > 127 if kind == Kind.HANDWRITING else self.chances[kind] > 0.5
        return np.asarray(self.marked * chosen)

    def share(self, kind: Kind) -> float:
        """How much of all the marks the network gives to this kind."""
        return float(self.chances[kind][self.marked > 0].mean())

    @property
    def has_print(self) -> bool:
        return cv2.countNonZero(self.cells(Kind.PRINT)) > 10 * CELLS_A_LETTER

    @property
    def may_be_print(self) -> bool:
        """Whether the network doubted nearly all that was taken as handwriting."""
        written = self.chances[:, self.cells(Kind.HANDWRITING) > 0]
        sure = np.mean(written[Kind.HANDWRITING] > 0.95)
        return bool(written[Kind.PRINT].mean() > 0.25 and sure < 0.1)

    def as_print(self) -> Self:
        """With the handwriting named print after all."""
        chances = self.chances.copy()
        chances[:, self.cells(Kind.HANDWRITING) > 0] = np.eye(len(Kind))[:, [Kind.PRINT]]
        return replace(self, chances=chances, handwriting=np.zeros_like(self.handwriting))


def classify_marks(
    survey: Survey, pitch: float, angle: float, areas: Sequence[Floats]
) -> Marks | None:
    """The page's marks, if any, seen as suits writing of this `pitch` that falls by `angle`."""
    frame = survey.frame.turned(angle).zoomed(MARKS_PITCH / pitch)
    frame = (
        frame.around(frame.points_from(survey.frame, survey.frame.corners), 0) if angle else frame
    )
    if frame.area > _LARGEST_AREA:
        points = marked_points(above(survey.dark, survey.noise), 2000)
        frame = densest_part(frame, frame.points_from(survey.frame, points), _LARGEST_AREA)
    dark = darkness(survey.grey_in(frame), MARKS_REACH)
    noise = min(noise_and_ink(dark)[0], 12)
    x, y, width, height = cv2.boundingRect(above(dark, noise))
    if not width:
        return None
    width, height = (
        -(-(side + 2 * _MARGIN) // MARKS_STRIDE) * MARKS_STRIDE for side in (width, height)
    )
    padded = frame.cropped(x - _MARGIN, y - _MARGIN, width, height)
    dark = padded.sampled_from(frame, dark)
    chances = _chances(dark, noise)
    cells = padded.zoomed(1 / CELL)
    marked = above(pooled(dark), noise) * (chances[Kind.PAPER] < 0.7)
    if areas:
        marked &= cv2.dilate(filled(cells, Frame.of_page(survey.page), areas), box(3))
    if is_cutting(chances, marked, survey):
        return Marks(cells, marked, chances, weigh_cutting(chances))
    return Marks(cells, marked, chances, weigh_handwriting(chances, marked, vouched=bool(areas)))


def _chances(dark: Pixels, noise: float) -> Floats:
    """The network's verdict. It is spared the bands of rows with nothing but upright lines."""
    marks = above(dark, max(noise, 0.25 * noise_and_ink(dark)[1]))
    edges = np.diff(marks, axis=0, prepend=marks[:1]).reshape(-1, MARKS_STRIDE * dark.shape[1])
    busy = np.count_nonzero(edges, axis=1) > min(12, np.count_nonzero(edges) / 100)
    busy = np.convolve(busy, [1, 1, 1])[1:-1] > 0
    chances = np.zeros((len(Kind), len(dark) // CELL, dark.shape[1] // CELL), np.float32)
    chances[Kind.PAPER] = 1
    if busy.any():
        logits = run_network(MARKS_FILE, dark[None, busy.repeat(MARKS_STRIDE)])[0]
        odds = np.exp(logits - logits.max(axis=0))
        chances[:, busy.repeat(MARKS_STRIDE // CELL)] = odds / odds.sum(axis=0)
    return chances


def pooled(picture: Pixels) -> Pixels:
    """The darkest pixel of each cell."""
    return np.ascontiguousarray(cv2.dilate(picture, box(CELL), anchor=(0, 0))[::CELL, ::CELL])
