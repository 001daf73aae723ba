"""From the network's verdict on each cell to passages of handwriting."""

import cv2
import numpy as np

from zelig.arrays import Floats, Mask, Pixels
from zelig.ink.lighting import above, box
from zelig.ink.networks import CELL_PITCH
from zelig.ink.survey import Survey

CELLS_A_LETTER = 14

_A_WORD = (21, 21)
_TALLEST_LINE = 36
_LARGEST_WORD = 70
"""These three are in cells."""


def weigh_handwriting(chances: Floats, marked: Mask, *, vouched: bool) -> Pixels:
    """From 0 to 255, how surely a stroke in each cell is handwriting, once its neighbours have had
    their say. The marks are `vouched` for where a layout file says that they are the text."""
    paper, hand, printed, figure, rule = chances * (marked > 0)
    neat = _neat_hand(hand, printed)
    hand, printed = hand + neat, printed - neat
    # Stamps and flourishes come with later notes by others, so there the doubtful goes too.
    clutter = 0.0 if vouched else float(np.clip(figure.sum() / (hand.sum() + 1) / 0.1 - 0.3, 0, 1))
    others = printed + (0.3 + 3 * clutter) * figure + 2 * rule + 0.5 * paper
    # A cell without marks may still hold a hairline, which goes with the marks beside it.
    for_it, in_all = (part + 0.3 * cv2.blur(part, (3, 3)) for part in (hand, hand + others))
    weights = cv2.divide(
        for_it + np.float32(0.005), in_all + np.float32(0.01), scale=255, dtype=cv2.CV_8U
    )
    return cv2.bitwise_and(
        weights, _passages(above(weights, 127) & marked, hand, printed > 0.5, clutter)
    )


def _neat_hand(hand: Floats, printed: Floats) -> Floats:
    """The part of `printed` that is handwriting after all.

    Print is plain to the network, so on a page with no plain print, doubt means a neat hand.
    """
    likely, plain = np.count_nonzero(printed > 0.5), np.count_nonzero(printed > 0.97)
    if not likely:
        return printed
    needed = 0.045 if np.count_nonzero(hand > 0.85) > likely else 0.25
    least = 0.35 if plain > needed * likely else 0.93
    around = cv2.blur(printed, _A_WORD) / (cv2.blur(hand + printed, _A_WORD) + np.float32(1e-4))
    return np.asarray(printed * ((around < least) & (printed < max(least + 0.06, 0.9))))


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
    least = 0.03 if cells < 20 * CELLS_A_LETTER else 0.25
    return bool(hand > least * max(hand + printed, cells / 2) and rule < 0.7 * cells)


def _passages(likely: Mask, hand: Floats, printed: Floats, clutter: float) -> Mask:
    """Handwriting comes in passages: a doubtful cell counts inside one, and a lone cell does not."""
    count, passages = cv2.connectedComponents(cv2.dilate(likely, box(7)))
    where = np.flatnonzero(likely)
    names, hand = passages.ravel()[where], hand.ravel()[where]
    size, sure = np.bincount(names, minlength=count), np.bincount(names, hand > 0.85, count)
    rival = np.bincount(passages[printed], minlength=count)
    real = (sure > 0.15 * size) & (size > 1.5 * rival) & (size > 1.5 * CELLS_A_LETTER)
    main = np.argmax(sure)
    real &= size >= 0.06 * clutter * size[main]
    real &= sure * size[main] >= 0.6 * clutter * sure[main] * size
    if sure[real].sum() < 2 * CELLS_A_LETTER + 0.004 * np.count_nonzero(printed):
        return np.zeros_like(likely)
    # Dots and accents lie a little way off, and so do short words on a clean page.
    return cv2.dilate((real * np.uint8(255)).take(passages), box(int(17 - 12 * clutter) | 1))
