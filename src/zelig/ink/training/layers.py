"""Sheets of known marks, from which training pictures are cut."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.ink.frames import Frame, marked_points
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, noise_and_ink

LAYER_PITCH = 12


@dataclass(frozen=True, eq=False)
class Layer:
    """Darkness at LAYER_PITCH, split by the kind of mark."""

    parts: Mapping[Kind, Pixels]
    ink: float
    """How dark the first part's strokes are."""
    points: Mapping[Kind, Floats]
    """Some places where each part has marks."""


def make_layer(parts: Mapping[Kind, Pixels]) -> Layer:
    ink = noise_and_ink(next(iter(parts.values())))[1]
    points = {kind: marked_points(above(part, ink / 2), 300) for kind, part in parts.items()}
    return Layer(parts, ink, {kind: found for kind, found in points.items() if len(found)})


def cut(
    layer: Layer,
    centre: Floats,
    pitch: float,
    degrees: float,
    side: int,
    random: np.random.Generator,
) -> dict[Kind, Pixels]:
    """A square of each part around `centre`, with a little random slant and stretch."""
    slant, stretch = random.normal(0, 0.025 if Kind.PRINT in layer.parts else 0.12, 2)
    shear = np.array([[1, slant, 0], [0, np.exp(stretch), 0], [0, 0, 1]])
    frame = Frame(shear, 1, 1).turned(degrees).zoomed(pitch / LAYER_PITCH)
    page = Frame.of_page(next(iter(layer.parts.values())))
    x, y = frame.points_from(page, centre[None])[0] - side / 2
    frame = frame.cropped(x, y, side, side)
    return {kind: frame.picture_from(page, part) for kind, part in layer.parts.items()}


def broadened(dark: Pixels, width: int) -> Pixels:
    return cv2.dilate(dark, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width)))
