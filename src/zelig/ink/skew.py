"""The direction in which lines of writing, or rules, run."""

import cv2
import numpy as np

from zelig.arrays import Floats

_SHORTEST_LINE = 28
"""In pitches: about twelve letters."""


def line_sharpness(points: Floats, pitch: float, angles: Floats) -> Floats:
    """For lines falling by each of `angles` degrees, how much more the points bunch than by chance.

    It is the energy of the projection profile at the scale of a letter's height, which the outline
    of a block of text hardly adds to.
    """
    centred = ((points - points.mean(axis=0)) / pitch).astype(np.float32)
    radians = np.radians(angles).astype(np.float32)
    down = np.stack([-np.sin(radians), np.cos(radians)], axis=1) @ centred.T
    rows = ((down - down.min()) * 3).astype(np.int32) + 24
    height = int(rows.max()) + 24
    rows += np.arange(len(angles), dtype=np.int32)[:, None] * height
    profiles = np.bincount(rows.ravel(), minlength=len(angles) * height).astype(np.float32)
    profiles = profiles.reshape(len(angles), height)
    detail = cv2.GaussianBlur(profiles, (7, 1), 1.0) - cv2.GaussianBlur(profiles, (45, 1), 9.0)
    return np.asarray((detail**2).sum(axis=1) / len(points))


def line_angle(points: Floats, pitch: float, *, sideways: bool = True) -> float:
    """The degrees, from -45 to 135 or without `sideways` to 45, by which lines of writing fall.

    A word or two is left as it lies unless it is plainly tilted, as its own shape would mislead.
    """
    length = np.ptp(points, axis=0).max() / pitch
    if length < _SHORTEST_LINE / 2:
        return 0.0
    angles = np.arange(-44, 136 if sideways else 45, 2.0)
    sharpness = line_sharpness(points[:: len(points) // 1000 + 1], pitch, angles)
    level = sharpness[angles == 0][0]
    best = int(np.argmax(sharpness / np.where(np.abs(angles) > 25, 1.3, 1)))
    if length < _SHORTEST_LINE and (sharpness[best] < 1.6 * level or abs(angles[best]) > 25):
        return 0.0
    return refined(points, pitch, angles[best], 2)


def rule_angle(points: Floats, pitch: float, near: float) -> float:
    """The tilt of the rules that run along or across the direction `near`."""
    points = points[:: len(points) // 2000 + 1]
    angles = near + np.arange(-20, 20.1, 1)
    sharpness = line_sharpness(points, pitch, angles) + line_sharpness(points, pitch, angles + 90)
    best = float(angles[np.argmax(sharpness)])
    return near if abs(best - near) <= 1 else best


def refined(points: Floats, pitch: float, angle: float, within: float) -> float:
    """The sharpest direction `within` so many degrees of `angle`."""
    angles = angle + np.linspace(-within, within, max(21, int(2 * within) + 1))
    sharpness = line_sharpness(points, pitch, angles)
    # The middle of the peak is steadier than its top.
    weights = np.maximum(sharpness - 0.95 * sharpness.max(), 0) + 1e-12
    best = np.argmax(sharpness)
    near = slice(max(best - 4, 0), best + 5)
    return float(np.average(angles[near], weights=weights[near]))
