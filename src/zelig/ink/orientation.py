"""Which way up the writing is."""

import numpy as np

from zelig.arrays import Floats, Mask
from zelig.ink.frames import Frame, halved
from zelig.ink.ink import PITCH
from zelig.ink.networks import ORIENTATION_FILE, PATCH, PATCH_PITCH, run_network
from zelig.ink.tracing import Strokes

_LOOKS = (6, 20, 64, 192)
"""How many patches are read, until the answer is clear."""

_FEWEST_LETTERS = 15
_HEAD_START = 0.5
_DOUBT = 3.0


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
    for count in _LOOKS:
        patches = _patches(strokes, level, count)
        # Seen both ways up, so that a liking of the network for either cancels out.
        scores = (_scores(patches) + np.roll(_scores(patches[:, ::-1, ::-1]), 2)) / 2
        scores[as_it_lies] += _HEAD_START + 15 / strokes.letters
        second, best = np.argsort(scores)[-2:]
        doubt = _DOUBT / count**0.5 * (1 if best == as_it_lies else 2)
        if scores[best] - scores[second] > doubt or count > strokes.letters:
            break
    return int(best)


def _patches(strokes: Strokes, level: Frame, count: int) -> Mask:
    double = level.zoomed(2 * PATCH_PITCH / PITCH)
    chosen = strokes.points[np.linspace(0, len(strokes.points) - 1, count + 2).astype(int)[1:-1]]
    corners = double.points_from(strokes.frame, chosen) - PATCH
    # Ink just off the very centre reads as upright to the network, so the centres are scattered.
    corners += np.random.default_rng(0).uniform(-PATCH_PITCH, PATCH_PITCH, corners.shape) * 2
    windows = (double.cropped(x, y, 2 * PATCH, 2 * PATCH) for x, y in corners)
    return np.stack(
        [halved(window.sampled_from(strokes.frame, strokes.mask)) for window in windows]
    )


def _scores(patches: Mask) -> Floats:
    """The mean log probability that the patches are turned anticlockwise by 0 to 3 quarters."""
    logits = run_network(ORIENTATION_FILE, patches)
    logs = logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)
    return np.asarray(logs.mean(axis=0))
