"""Where the handwriting is, how large, and which way its lines run."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2

from zelig.arrays import Floats, Mask
from zelig.ink.frames import marked_points
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, histogram, ink_level
from zelig.ink.marks import Marks, classify_marks
from zelig.ink.size import stroke_pitch
from zelig.ink.skew import line_angle
from zelig.ink.survey import Survey

_FINEST_PITCH = 2.5
_STEP = 2.5
_LEVEL = 4
_PLAIN_PRINT = 0.93


@dataclass(frozen=True, eq=False)
class Writing:
    marks: Marks
    pitch: float
    """In the survey's pixels."""
    angle: float
    """The degrees by which its lines fall, from -45 to 135."""


def locate_writing(survey: Survey, areas: Sequence[Floats]) -> tuple[Marks | None, Writing | None]:
    """The page's marks, and the handwriting among them.

    The scale is first guessed from all marks. Squares or small print can put that guess far out,
    so where no handwriting is seen, the page is looked at from nearer and from farther.
    """
    if survey.pitch is None:
        return None, None
    guess = max(survey.pitch, _FINEST_PITCH)
    first, writing = _look(survey, guess, areas)
    if writing or first is None:
        return first, writing
    nearer = guess / _STEP
    if first.has_print:
        # From too far, handwriting passes for print, and from too near, print for handwriting.
        nearer = _measured(survey, first, first.cells(Kind.PRINT), guess).pitch
        if first.share(Kind.PRINT) < _PLAIN_PRINT:
            # A broad pen runs strokes together, so that its writing is seen from too far.
            closer, writing = _look(survey, max(min(nearer, guess / 1.6), _FINEST_PITCH), areas)
            if writing and writing.marks.share(Kind.HANDWRITING) > 0.6:
                return closer, writing
    for pitch in (nearer, guess * _STEP):
        if not 0.7 < (pitch := max(pitch, _FINEST_PITCH)) / guess < 1.9:
            marks, writing = _look(survey, pitch, areas)
            if writing:
                return marks, writing
    return first, None


def _look(
    survey: Survey, pitch: float, areas: Sequence[Floats], angle: float = 0, again: int = 2
) -> tuple[Marks | None, Writing | None]:
    """The marks at one scale and angle or, if those do not suit what is there, at better ones."""
    marks = classify_marks(survey, pitch, angle, areas)
    if marks is None or not (cells := marks.cells(Kind.HANDWRITING)).any():
        return marks, None
    writing = _measured(survey, marks, cells, pitch)
    if not again:
        return marks, writing
    # From the distance that suits large handwriting, print beside it would be too small to tell.
    if not 0.65 < writing.pitch / pitch < (3 if marks.has_print else 2):
        better = _look(survey, writing.pitch, areas, angle, again - 1)
        return better if better[1] or writing.pitch < pitch else (marks, writing)
    if marks.has_print and abs(writing.angle - angle) > _LEVEL:
        # Print is plainest when it is level.
        return _look(survey, pitch, areas, writing.angle, again - 1)
    return marks, writing


def _measured(survey: Survey, marks: Marks, cells: Mask, guess: float) -> Writing:
    points = survey.frame.points_from(marks.frame, marked_points(cells, 4000))
    angle = line_angle(points, guess)
    level = survey.frame.turned(angle)
    level = level.around(level.points_from(survey.frame, points), guess)
    rows = level.zoomed(1, min(1, 250 / level.height))
    written = above(rows.sampled_from(marks.frame, cells), 100)
    dark = cv2.bitwise_and(cv2.blur(rows.sampled_from(survey.frame, survey.dark), (3, 1)), written)
    edge = max(survey.noise * 0.7, ink_level(histogram(dark), survey.noise) / 2)
    pitch = stroke_pitch(above(dark, edge)) or guess
    return Writing(marks, max(pitch, _FINEST_PITCH), angle)
