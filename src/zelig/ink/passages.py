"""From the network's verdict on each cell to passages of handwriting."""

import cv2
import numpy as np

from zelig.arrays import Booleans, Floats, Mask, Pixels
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, box
from zelig.ink.networks import CELL_PITCH
from zelig.ink.survey import Survey

# Sizes are in cells.
CELLS_A_LETTER = 14
_A_WORD = (21, 21)
_A_PHRASE = (45, 45)
_A_PARAGRAPH = (75, 75)
_TALLEST_LINE = 36
_LARGEST_WORD = 70

_SURE = 0.85


def weigh_handwriting(chances: Floats, marked: Mask, *, vouched: bool) -> Pixels:
    """From 0 to 255, how surely a stroke in each cell is handwriting, once its neighbours have had
    their say. The marks are `vouched` for where a layout file says that they are the text."""
    paper, hand, printed, figure, rule = chances * (marked > 0)
    has_print = _has_print(hand, printed)
    reach = _A_PARAGRAPH if has_print else _A_WORD
    around = cv2.blur(printed, reach) / (cv2.blur(hand + printed, reach) + np.float32(1e-4))
    # Print is plain to the network, so doubt means a neat hand, above all on a page without print.
    neat = printed * ((around < 0.45) & (printed < 0.98) if has_print else around < 0.96)
    hand, printed = hand + neat, printed - neat
    # Stamps and flourishes come with later notes by others, so there the doubtful goes too.
    figures = np.count_nonzero(figure > 0.6) / (hand.sum() + 1)
    clutter = 0.0 if vouched else float(np.interp(figures, (0.02, 0.08), (0, 1)))
    others = printed + (0.3 + 1.7 * clutter) * figure + (0.5 + 1.5 * clutter) * rule + 0.5 * paper
    # A cell without marks may still hold a hairline, which goes with the marks beside it.
    for_it, in_all = (part + 0.3 * cv2.blur(part, (3, 3)) for part in (hand, hand + others))
    weights = cv2.convertScaleAbs((for_it + 0.005) / (in_all + 0.01), alpha=255)
    likely = above(weights, 127) & marked
    passages = _passages(likely, hand > _SURE, printed > 0.5, max(clutter, has_print))
    # Dots and accents lie a little way off, and so do short words on a clean page.
    return cv2.bitwise_and(weights, cv2.dilate(passages, box(int(17 - 10 * clutter) | 1)))


def is_cutting(chances: Floats, marked: Mask, survey: Survey) -> bool:
    """Whether the picture was cut around a line or less of handwriting.

    That gives the network little to go by, and whoever cut it out meant all of it.
    """
    picture = survey.frame.zoomed(CELL_PITCH / (survey.pitch or 1))
    small = picture.height < _TALLEST_LINE or max(picture.width, picture.height) < _LARGEST_WORD
    if not small or survey.inked < 0.025:
        return False
    cells = np.count_nonzero(marked)
    _, hand, printed, _, rule = chances[:, marked > 0].sum(axis=1)
    least = 0.03 if cells < 20 * CELLS_A_LETTER else 0.08
    return bool(hand > least * max(hand + printed, cells / 2) and rule < 0.7 * cells)


def weigh_cutting(chances: Floats) -> Pixels:
    """All but its rules. A straight stroke at the edge can pass for one, but is not as long."""
    ruled = cv2.dilate(np.asarray(chances[Kind.RULE] > 0.5, np.uint8), box(7, 3))
    long = cv2.morphologyEx(ruled, cv2.MORPH_OPEN, box(21, 1))
    return np.asarray(cv2.convertScaleAbs(1 - long * chances[Kind.RULE], alpha=255))


def _has_print(hand: Floats, printed: Floats) -> bool:
    """Whether what looks like print is plainly so, or stands apart from plain handwriting."""
    likely = printed > 0.5
    cells = np.count_nonzero(likely)
    if np.count_nonzero(printed > 0.97) > 0.25 * cells:
        return True
    if not 0 < cells < 3 * np.count_nonzero(hand > _SURE):
        return False
    own, other = (
        cv2.blur(part.astype(np.float32), _A_PHRASE)[likely] for part in (likely, hand > 0.5)
    )
    return bool(np.median(own / (own + other)) > 0.85)


def _passages(likely: Mask, sure: Booleans, printed: Booleans, suspicion: float) -> Mask:
    """Handwriting comes in passages: a doubtful cell counts inside one, and a lone cell does not.

    With `suspicion` near 1, a passage must be about as sure as the main one, the more so if small.
    """
    count, passages = cv2.connectedComponents(cv2.dilate(likely, box(7)))
    where = np.flatnonzero(likely)
    names = passages.ravel()[where]
    size, sures = (
        np.bincount(names, minlength=count),
        np.bincount(names, sure.ravel()[where], count),
    )
    rival = np.bincount(passages[printed], minlength=count)
    sureness = sures / np.maximum(size, 1)
    main = np.argmax(sures)
    needed = suspicion * sureness[main] * np.where(size < 0.06 * size[main], 0.6, 0.4)
    real = (sureness > np.maximum(needed, 0.15)) & (size > 1.5 * np.maximum(rival, CELLS_A_LETTER))
    if sures[real].sum() < 2 * CELLS_A_LETTER + 0.004 * np.count_nonzero(printed):
        return np.zeros_like(likely)
    return np.asarray((real * np.uint8(255)).take(passages))
