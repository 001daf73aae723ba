"""The handwriting's strokes in full detail, without the marks that touch or surround them."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Booleans, Floats, Integers, Mask, Pixels
from zelig.ink.frames import Frame, densest_part, filled, marked_points
from zelig.ink.ink import PITCH
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, box, darkness, histogram, ink_level, noise_and_ink
from zelig.ink.locating import Writing
from zelig.ink.marks import Marks
from zelig.ink.networks import CELL_PITCH
from zelig.ink.rules import without_rules
from zelig.ink.show_through import shows_through
from zelig.ink.skew import rule_angle
from zelig.ink.strokes import EDGE, stroke_strength
from zelig.ink.survey import Survey

_LARGEST_AREA = 30e6
"""At the standard size: about six closely written pages."""

_FAINT_INK = 45
_FEW_LETTERS = 15
_RUNS_A_LETTER = 3.5
_SMALLEST_MARK = 8
_FAINTEST_CORE = 0.4


@dataclass(frozen=True, eq=False)
class Strokes:
    """Handwriting at about the standard size, not yet upright."""

    frame: Frame
    strength: Pixels
    mask: Mask
    points: Floats
    """An even sample of the ink."""
    outline: Floats
    """Its convex hull."""
    angle: float
    """The degrees by which its lines fall in the frame."""
    angle_on_page: float
    letters: float


def trace_strokes(survey: Survey, writing: Writing, areas: Sequence[Floats]) -> Strokes | None:
    """None if, seen in detail, the writing turns out to be noise or stains."""
    marks, angle = writing.marks, writing.angle
    if (rules := _rules_among_writing(marks)) is not None:
        angle = rule_angle(survey.frame.points_from(marks.frame, rules), writing.pitch, angle)
    frame = survey.frame.turned(angle).zoomed(PITCH / writing.pitch)
    frame = _around_writing(frame, marks, PITCH * (1 if rules is None else 4))

    dark = darkness(_smoothed(survey, frame), 1.6 * PITCH)
    noise = noise_and_ink(dark)[0]
    if rules is not None:
        dark = without_rules(dark, noise)
    coarse = frame.zoomed(0.25)
    written = above(coarse.sampled_from(marks.frame, marks.cells(Kind.HANDWRITING)), 127)
    ink = ink_level(histogram(coarse.sampled_from(frame, dark), written), noise)
    if ink < min(1.7 * noise, _FAINT_INK):
        return None
    strength = stroke_strength(dark, min(noise, 0.5 * ink), ink)
    if areas:
        strength &= filled(frame, Frame.of_page(survey.page), areas)

    mask = above(strength, EDGE)
    places = np.flatnonzero(mask.view(bool))
    kept = _belong(mask, places, dark, ink, coarse.sampled_from(marks.frame, marks.handwriting))
    strength.ravel()[places[~kept]] = mask.ravel()[places[~kept]] = 0
    places = places[kept]
    letters = np.count_nonzero(np.diff(places) > 1) / (_RUNS_A_LETTER * PITCH)
    inked = len(places) / frame.zoom_from(survey.frame) ** 2 / survey.frame.area
    # Stains and rules look like a few strokes only from afar, where they cover far more.
    if len(places) < PITCH or (letters < _FEW_LETTERS and inked > 3 * survey.inked):
        return None
    sample = _points(places[np.linspace(0, len(places) - 1, 3000).astype(int)], frame)
    return Strokes(
        frame,
        strength,
        mask,
        sample,
        _hull(places, frame),
        writing.angle - angle,
        writing.angle,
        letters,
    )


def _around_writing(frame: Frame, marks: Marks, margin: int) -> Frame:
    cells = marked_points(marks.cells(Kind.HANDWRITING))
    hull = cv2.convexHull(cells).reshape(-1, 2)
    frame = frame.around(frame.points_from(marks.frame, hull), margin)
    sample = frame.points_from(marks.frame, cells[:: len(cells) // 2000 + 1])
    return densest_part(frame, sample, _LARGEST_AREA)


def _hull(places: Integers, frame: Frame) -> Floats:
    """Only the first and last place of each row can lie on it."""
    firsts = np.flatnonzero(np.diff(places // frame.width, prepend=-1))
    ends = _points(places[np.concatenate([firsts, firsts - 1])], frame)
    return cv2.convexHull(ends).reshape(-1, 2)


def _points(places: Integers, frame: Frame) -> Integers:
    return np.stack(np.divmod(places, frame.width)[::-1], axis=1).astype(np.int32)


def _rules_among_writing(marks: Marks) -> Floats | None:
    """Cells of rules, if enough of them come near the handwriting to be worth removing."""
    written = marks.cells(Kind.HANDWRITING)
    near = cv2.dilate(written, box(7))
    ruled = (marks.chances[Kind.RULE] > 0.5) & (marks.handwriting < 128)
    if np.count_nonzero(ruled & (near > 0)) < max(
        6 * CELL_PITCH, 0.015 * cv2.countNonZero(written)
    ):
        return None
    return np.argwhere(ruled)[:, ::-1]


def _smoothed(survey: Survey, frame: Frame) -> Pixels:
    """The page without grain, or the steps that enlarging a page of one bit a pixel leaves."""
    spread = 0.7
    zoom = frame.zoom_from(Frame.of_page(survey.page))
    if np.count_nonzero(histogram(survey.page[:: len(survey.page) // 100 + 1])) <= 2:
        spread = max(0.9, 0.55 * zoom)
    size = 2 * round(2 * spread) + 1
    return cv2.GaussianBlur(survey.grey_in(frame), (size, size), spread)


def _belong(
    mask: Mask, places: Integers, dark: Pixels, ink: float, handwriting: Pixels
) -> Booleans:
    """Which of the mask's set `places` are handwriting, given its chances at a quarter the size.

    A connected mark stays or goes whole, unless it is partly writing and partly something else.
    """
    count, labels = cv2.connectedComponents(mask)
    names = labels.ravel()[places].astype(np.intp)
    rows, columns = np.divmod(places.astype(np.int32), np.int32(mask.shape[1]))
    height, width = handwriting.shape
    chances = handwriting.ravel()[
        np.minimum(rows >> 2, height - 1) * width + np.minimum(columns >> 2, width - 1)
    ]
    chances[shows_through(dark, places, ink)] = 0
    sizes = np.bincount(names, minlength=count)
    shares = np.bincount(names, chances, count) / np.maximum(255 * sizes, 1)
    cores = np.bincount(names[dark.ravel()[places] > _FAINTEST_CORE * ink], minlength=count)
    # The least chance at which a pixel of each mark stays.
    bars = np.where(shares > 0.35, 140, 200)
    bars[(shares > 0.85) | ((shares > 0.5) & (sizes < PITCH**2))] = -1
    bars[
        (sizes < _SMALLEST_MARK) | (cores < 0.05 * sizes) | ((shares <= 0.35) & (sizes < PITCH**2))
    ] = 255
    return np.asarray(chances > bars.astype(np.int16)[names])
