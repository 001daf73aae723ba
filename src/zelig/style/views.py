"""Training views of a page's ink: other parts of it, with other pens and at other sizes."""

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Mask
from zelig.ink.ink import PITCH

_MARGIN = 8
_MIRRORS = ((1, 1), (-1, 1), (1, 1), (1, -1))
# Ranges of nib width, blur and cutting level for a like, a bleeding, a felt and a fine pen.
_PENS = (
    ((1, 1), (0.4, 1.0), (90, 150)),
    ((1, 1), (0.8, 2.2), (30, 100)),
    ((3, 10), (0.6, 1.5), (70, 140)),
    ((1, 1), (0.6, 1.2), (130, 190)),
)
_PEN_SHARES = (0.4, 0.22, 0.23, 0.15)
_GRAINY_SHARE = 0.2


def find_word_boxes(mask: Mask) -> Integers:
    """Rough boxes (n, 4) of x, y, width and height around words. The whole ink if it has none."""
    joined = cv2.dilate(mask[::2, ::2], np.ones((1, PITCH // 2 + 1), np.uint8))
    boxes = cv2.connectedComponentsWithStats(joined)[2][1:, :4] * 2
    words = boxes[(boxes[:, 2] >= 3.5 * PITCH) & (boxes[:, 3] >= PITCH)]
    return words if len(words) else np.array([[0, 0, mask.shape[1], mask.shape[0]]])


def cut_word(mask: Mask, boxes: Integers, rng: np.random.Generator) -> Mask:
    """A random word, or a word-sized part where words run together."""
    areas = boxes[:, 2].astype(float) * boxes[:, 3]
    x, y, width, height = boxes[rng.choice(len(boxes), p=areas / areas.sum())]
    word = mask[y : y + height, x : x + width]
    return _cut(word, int(rng.uniform(5, 16) * PITCH), 7 * PITCH, rng)


def cut_passage(mask: Mask, boxes: Integers, rng: np.random.Generator) -> Mask:
    """A few lines' worth of writing around a random word."""
    x, y, width, height = boxes[rng.integers(len(boxes))]
    left, top = max(0, x + width // 2 - 20 * PITCH), max(0, y + height // 2 - 8 * PITCH)
    return mask[top : top + 16 * PITCH, left : left + 40 * PITCH]


def invent_relative(number: int, rng: np.random.Generator) -> Floats:
    """A 2x2 map that turns a hand into a new one: other slant and proportions, perhaps mirrored.

    Relative 0 is the hand itself. Mirrored relatives stand in for scripts that run the other way.
    """
    if number == 0:
        return np.eye(2)
    reshaping = np.array([[1, rng.uniform(-0.4, 0.4)], [0, np.exp(rng.uniform(-0.3, 0.3))]])
    return np.asarray(reshaping @ np.diag(_MIRRORS[number % len(_MIRRORS)]))


def wobble(rng: np.random.Generator, degrees: float, size: float) -> Floats:
    """A 2x2 map with the small errors of levelling and sizing, given as standard deviations."""
    angle = np.radians(rng.normal(0, degrees))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(turn * np.exp(rng.normal(0, size)))


def redraw(mask: Mask, shape: Floats, rng: np.random.Generator) -> Mask:
    """The ink under the 2x2 map `shape`, as if written with a random pen."""
    height, width = mask.shape
    corners = np.array([[0, 0], [width, 0], [0, height], [width, height]]) @ shape.T
    origin = corners.min(axis=0) - _MARGIN
    columns, rows = np.ceil(corners.max(axis=0) - origin + _MARGIN).astype(int)
    return _change_pen(cv2.warpAffine(mask, np.c_[shape, -origin], (columns, rows)), rng)


def _change_pen(grey: Mask, rng: np.random.Generator) -> Mask:
    # Blurring and then cutting at a low or high level spreads or thins the strokes, as ink does.
    nib, blurs, levels = _PENS[rng.choice(len(_PENS), p=_PEN_SHARES)]
    width = int(rng.integers(*nib, endpoint=True))
    spread = cv2.dilate(grey, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width)))
    darkness = cv2.GaussianBlur(spread, (0, 0), rng.uniform(*blurs))
    sample = darkness[::2, ::2]
    core = np.percentile(sample[sample > 20], 80) if sample.max() > 20 else 255
    if rng.random() < _GRAINY_SHARE:
        rows, columns = grey.shape
        grain = rng.standard_normal((rows // 2 + 1, columns // 2 + 1), dtype=np.float32)
        darkness = darkness * (1 + cv2.resize(grain, (columns, rows)) * rng.uniform(0.05, 0.3))
    return (darkness > min(rng.uniform(*levels), 0.8 * core)).astype(np.uint8) * 255


def _cut(mask: Mask, width: int, height: int, rng: np.random.Generator) -> Mask:
    left = rng.integers(max(1, mask.shape[1] - width))
    top = rng.integers(max(1, mask.shape[0] - height))
    return mask[top : top + height, left : left + width]
