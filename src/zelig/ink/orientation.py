"""Which way up the writing is."""

import numpy as np

from zelig.arrays import Floats, Mask
from zelig.ink.frames import Frame, halved
from zelig.ink.ink import PITCH
from zelig.ink.networks import ORIENTATION_FILE, PATCH, PATCH_PITCH, run_network
from zelig.ink.tracing import Strokes

_FIRST_LOOK = 8
_CLOSE_LOOK = 64
_FEWEST_LETTERS = 15
_PLAIN_LEAD = 0.7


def upright_frame(strokes: Strokes) -> Frame:
    """The frame around the strokes in which they are level and the right way up."""
    level = strokes.frame.turned(strokes.angle)
    frame = level.turned(-90 * _quarter_turns(strokes, level))
    return frame.around(frame.points_from(strokes.frame, strokes.outline), 0)


def _quarter_turns(strokes: Strokes, level: Frame) -> int:
    """How the `level` frame sees the writing turned. It is taken to be upright on the page,
    unless the evidence is strong."""
    as_it_lies = int(strokes.angle_on_page > 45)
    if strokes.letters < _FEWEST_LETTERS:
        return as_it_lies
    scores = _scores(_patches(strokes, level, _FIRST_LOOK))
    if scores[as_it_lies] > np.delete(scores, as_it_lies).max() + _PLAIN_LEAD:
        return as_it_lies
    patches = _patches(strokes, level, min(_CLOSE_LOOK, int(strokes.letters / 2)))
    # Seen both ways up, so that a liking of the network for either cancels out.
    scores = (_scores(patches) + np.roll(_scores(patches[:, ::-1, ::-1]), 2)) / 2
    best = int(np.argmax(scores))
    return best if scores[best] - scores[as_it_lies] > 0.35 + 15 / strokes.letters else as_it_lies


def _patches(strokes: Strokes, level: Frame, count: int) -> Mask:
    double = level.zoomed(2 * PATCH_PITCH / PITCH)
    chosen = strokes.points[np.linspace(0, len(strokes.points) - 1, count + 2).astype(int)[1:-1]]
    corners = double.points_from(strokes.frame, chosen) - PATCH
    windows = (double.cropped(x, y, 2 * PATCH, 2 * PATCH) for x, y in corners)
    return np.stack(
        [halved(window.sampled_from(strokes.frame, strokes.mask)) for window in windows]
    )


def _scores(patches: Mask) -> Floats:
    """The mean log probability that the patches are turned anticlockwise by 0 to 3 quarters."""
    logits = run_network(ORIENTATION_FILE, patches)
    logs = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return np.asarray(logs.mean(axis=0)[:4])
