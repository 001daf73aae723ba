"""From a page's pixels to its ink."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.errors import NoHandwritingError
from zelig.ink.ink import PITCH, Ink
from zelig.ink.lighting import above
from zelig.ink.locating import locate_writing
from zelig.ink.marks import Marks
from zelig.ink.orientation import upright_frame
from zelig.ink.size import pitch_along
from zelig.ink.strokes import EDGE
from zelig.ink.survey import survey_page
from zelig.ink.tracing import Strokes, trace_strokes
from zelig.ink.typesetting import is_typeset
from zelig.synthetic.textures import to_grey


@dataclass(frozen=True, eq=False)
class Findings:
    """What is on a page. A blank one has neither marks nor ink."""

    marks: Marks | None
    ink: Ink | None

    @property
    def absence(self) -> str:
        """What to say of a page without ink."""
        printed = self.marks and self.marks.has_print
        return "no handwriting found, only print" if printed else "no handwriting found"


def find_ink(pixels: Pixels, *, dpi: float | None = None, areas: Sequence[Floats] = ()) -> Ink:
    """The handwriting on a page, inside the (n, 2) polygons `areas` if any are given."""
    findings = examine(pixels, dpi=dpi, areas=areas)
    if findings.ink is None:
        raise NoHandwritingError(findings.absence)
    return findings.ink


def examine(pixels: Pixels, *, dpi: float | None = None, areas: Sequence[Floats] = ()) -> Findings:
    """Like `find_ink`, with the marks that were left out."""
    survey = survey_page(to_grey(pixels), areas)
    marks, writing = locate_writing(survey, areas)
    strokes = writing and trace_strokes(survey, writing, areas)
    ink = _standardised(strokes, dpi) if strokes else None
    if ink and marks and marks.may_be_print and is_typeset(ink.mask):
        return Findings(marks.as_print(), None)
    return Findings(marks, ink)


def _standardised(strokes: Strokes, dpi: float | None) -> Ink | None:
    frame = upright_frame(strokes)
    pitch = pitch_along(frame, strokes.frame, strokes.mask) or PITCH
    frame = frame.zoomed(PITCH / pitch)
    frame = frame.around(frame.points_from(strokes.frame, strokes.outline), 2)
    mask = above(frame.picture_from(strokes.frame, strokes.strength), EDGE)
    x, y, width, height = cv2.boundingRect(mask)
    if not width:
        return None
    to_page = np.linalg.inv(frame.cropped(x, y, width, height).from_page)
    return Ink(mask[y : y + height, x : x + width].copy(), to_page, dpi)
