"""The places where two samples' strokes are most alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Pixels
from zelig.ink.descriptors import FAR, describe_strokes
from zelig.ink.ink import PITCH, Ink
from zelig.style.encoder import load_encoder

_MOST_POINTS = 4000
_REACH = round(2.4 * PITCH)
_SEEN = 1.3 * PITCH
_ZOOM = 2
# A shape that has this many close likenesses in its own sample is a plain stroke.
_COMMON = 30


@dataclass(frozen=True, eq=False)
class _Points:
    inks: Sequence[Ink]
    shapes: Floats
    busy: Floats
    """How much edge lies around each point, where 1 is the usual."""
    places: Integers
    """(n, 3): which ink, and x and y on it."""


def alike_strokes(
    questioned: Sequence[Ink], known: Sequence[Ink], count: int
) -> Iterator[tuple[Pixels, Pixels]]:
    """Pictures of pairs that are each other's best match, and neither a plain stroke nor a
    repeat of an earlier pair.
    """
    one, other = _points(questioned), _points(known)
    if not len(one.shapes) or not len(other.shapes):
        return
    likeness = one.shapes @ other.shapes.T
    partner = likeness.argmax(axis=1)
    mutual = np.flatnonzero(likeness.argmax(axis=0)[partner] == np.arange(len(partner)))
    partner, among_own = partner[mutual], one.shapes[mutual] @ one.shapes.T
    plainness = np.sort(among_own, axis=1)[:, -min(_COMMON, len(one.shapes))]
    merit = likeness[mutual, partner] - 0.5 * plainness + 0.3 * np.minimum(one.busy[mutual], 1)
    for _ in range(count):
        if not np.isfinite(merit[best := merit.argmax()]):
            return
        yield _picture(one, mutual[best]), _picture(other, partner[best])
        merit -= 0.3 * np.maximum(among_own[best, mutual] - 0.5, 0)
        merit[_near(one.places[mutual], best) | _near(other.places[partner], best)] = -np.inf


def _points(inks: Sequence[Ink]) -> _Points:
    described = [describe_strokes(ink.mask, _MOST_POINTS // len(inks)) for ink in inks]
    descriptors = np.vstack([part for part, _ in described])
    edge = (descriptors[:, FAR] ** 2).sum(axis=1)
    places = [np.insert(part, 0, number, axis=1) for number, (_, part) in enumerate(described)]
    return _Points(
        inks,
        load_encoder().codebook.project(descriptors),
        edge * len(edge) / max(edge.sum(), 1),
        np.vstack(places),
    )


def _near(places: Integers, chosen: np.intp) -> Integers:
    apart = np.abs(places - places[chosen])
    return np.asarray((apart[:, 0] == 0) & (apart[:, 1:].max(axis=1) < _REACH))


def _picture(points: _Points, index: int) -> Pixels:
    """The ink around a point: dark where it was compared, and faint further out."""
    number, x, y = points.places[index].tolist()
    side = 2 * _REACH * _ZOOM
    move = np.array([[_ZOOM, 0, side / 2 - _ZOOM * x], [0, _ZOOM, side / 2 - _ZOOM * y]])
    patch = cv2.GaussianBlur(
        cv2.warpAffine(points.inks[number].mask, move, (side, side)), (3, 3), 0
    )
    distance = np.hypot(*(np.indices((side, side)) - side / 2)) / _ZOOM
    return np.asarray(255 - patch * np.interp(distance, [_SEEN, _SEEN + 6], [0.92, 0.2]), np.uint8)
