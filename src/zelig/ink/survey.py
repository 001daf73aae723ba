"""A first look at a page: whether it is a negative, where the sheet is, how large the marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.ink.frames import Frame, densest_part, filled, marked_points
from zelig.ink.lighting import (
    above,
    histogram,
    is_negative,
    noise_and_ink,
    quantile,
    rough_darkness,
)
from zelig.ink.sheet import find_sheet
from zelig.ink.size import stroke_pitch

_FINEST_PITCH = 6
"""Strokes closer than this run together, and a reduced page must be looked at again."""

_LARGEST_AREA = 16e6


@dataclass(frozen=True, eq=False)
class Survey:
    page: Pixels
    """In grey, with dark ink on light paper."""
    frame: Frame
    """The sheet seen from above, reduced if it is large. The pictures below fill it."""
    grey: Pixels
    dark: Pixels
    noise: float
    pitch: float | None
    """That of all the darker marks, whatever they are."""
    inked: float
    """The share of the picture that they cover."""

    def grey_in(self, frame: Frame) -> Pixels:
        """The page as another frame sees it, from the smallest picture that has the detail."""
        if frame.zoom_from(self.frame) < 0.7:
            return frame.picture_from(self.frame, self.grey, beyond=self.paper)
        return frame.picture_from(Frame.of_page(self.page), self.page, beyond=self.paper)

    @cached_property
    def paper(self) -> int:
        """The usual grey level of the bare sheet."""
        return quantile(histogram(self.grey[:: len(self.grey) // 50 + 1]), 0.7)


def survey_page(page: Pixels, areas: Sequence[Floats]) -> Survey:
    whole = frame = Frame.of_page(page)
    if areas:
        corners = np.concatenate(areas)
        frame = whole.around(corners, 0.03 * np.ptp(corners, axis=0).max()).within(whole)
    frame = frame.zoomed(1 if frame.area < 2e6 else 0.5 if frame.area < 2e7 else 0.25)
    grey = frame.picture_from(whole, page, extend=True)
    if is_negative(grey):
        page, grey = cv2.bitwise_not(page), cv2.bitwise_not(grey)
    if not areas and (sheet := find_sheet(grey, frame)):
        frame, grey = sheet, sheet.picture_from(frame, grey, extend=True)
    while True:
        dark = rough_darkness(grey)
        inside = filled(frame, whole, areas) if areas else None
        noise, ink = noise_and_ink(dark, inside)
        strokes = above(dark if inside is None else dark & inside, max(noise, ink / 2))
        step = 1 + min(strokes.shape) // 300
        ways = (strokes[::step], cv2.transpose(strokes)[::step])
        pitch = min(filter(None, map(stroke_pitch, ways)), default=None)
        if pitch is None or pitch >= _FINEST_PITCH or frame.zoom_from(whole) > 0.75:
            return Survey(
                page, frame, grey, dark, noise, pitch, cv2.countNonZero(strokes) / strokes.size
            )
        frame = densest_part(frame, marked_points(strokes, 2000), _LARGEST_AREA / 4).zoomed(2)
        grey = frame.picture_from(whole, page, extend=True)
