"""Telling block capitals from ordinary writing. The network's card is models/capitals.md."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Pixels
from zelig.ink.ink import PITCH, Ink
from zelig.ink.lines import Line, find_lines
from zelig.ink.networks import run_network

NETWORK_FILE = "capitals.onnx"
HEIGHT, WIDTH = 32, 96
"""Of the windows that the network reads: about nine letters."""

_STRIP_PITCH = 6
_MIDDLE_HALF_ROWS = 7
_MOST_LINES = 12
_MOST_WINDOWS = 24
_CAPITALS = 0.62
# A script with one case, such as Hebrew, scores near a half on both sides.
_CLEAR_DIFFERENCE = 0.48


@dataclass(frozen=True)
class LetterCase:
    capitals: float
    """The share of the writing that looks like block capitals."""
    letters: float


def letter_case(ink: Ink) -> LetterCase:
    strip = strip_of(ink)
    count = min(_MOST_WINDOWS, 2 * strip.shape[1] // WIDTH - 1)
    starts = np.linspace(0, strip.shape[1] - WIDTH, count).astype(int)
    windows = np.stack([strip[:, start : start + WIDTH] for start in starts])
    chances = (1 + np.tanh(run_network(NETWORK_FILE, windows).ravel() / 2)) / 2
    return LetterCase(float(chances.mean()), ink.letters)


def capitals_conflict(questioned: Sequence[LetterCase], known: Sequence[LetterCase]) -> str | None:
    """Why the two sides cannot be compared, if one is in block capitals and the other is not."""
    sides = {"questioned": questioned, "known": known}
    for one, other in (("questioned", "known"), ("known", "questioned")):
        # A few small letters, as in "was", look like capitals: nothing tall stands beside them.
        doubt = 1 / (1 + sum(page.letters for page in sides[one]))
        if _share(sides[one]) >= max(_CAPITALS + doubt, _share(sides[other]) + _CLEAR_DIFFERENCE):
            return (
                f"the {one} writing is in block capitals and most of the {other} is not, so their "
                "differences cannot exclude a writer; get known writing of the same kind"
            )
    return None


def strip_of(ink: Ink) -> Pixels:
    """Lines from all over the page, straightened, brought to one height and laid end to end."""
    lines = find_lines(ink)
    strips = [_straightened(line) for line in lines[:: 1 + len(lines) // _MOST_LINES]]
    strip = np.hstack([np.zeros((HEIGHT, 1), np.uint8), *strips])
    # Long spaces say nothing, and a short sample is repeated to fill a window.
    strip = strip[:, np.convolve(strip.any(axis=0), np.ones(_STRIP_PITCH))[: strip.shape[1]] > 0]
    strip = np.pad(strip, ((0, 0), (0, _STRIP_PITCH)))
    return np.tile(strip, -(-WIDTH // strip.shape[1]))


def _share(pages: Sequence[LetterCase]) -> float:
    weights = [page.letters + 1 for page in pages]
    return float(np.average([page.capitals for page in pages], weights=weights))


def _straightened(line: Line) -> Pixels:
    upper, middle, lower = np.percentile(line.below_centre, [25, 50, 75])
    across, down = _STRIP_PITCH / PITCH, _MIDDLE_HALF_ROWS / max(lower - upper, 0.3 * PITCH)
    x, y = np.meshgrid(np.arange(line.width * across + 1), np.arange(HEIGHT) - HEIGHT / 2)
    x = x / across
    y = y / down + line.centre_at(line.left + x[0]) + middle - line.top
    smooth = cv2.blur(line.mask, (3, 3), borderType=cv2.BORDER_CONSTANT)
    return cv2.remap(smooth, x.astype(np.float32), y.astype(np.float32), cv2.INTER_LINEAR)
