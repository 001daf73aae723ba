"""The direction in which lines of writing, or rules, run."""

import cv2
import numpy as np

from zelig.arrays import Floats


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


def line_direction(points: Floats, pitch: float) -> tuple[float, float]:
    """The angle from -45 to 135 degrees by which the lines fall, and how many times sharper they
    are that way than at right angles to it."""
    coarse = np.arange(-45, 135, 1.5)
    sharpness = line_sharpness(points[:: len(points) // 1500 + 1], pitch, coarse)
    best = int(np.argmax(sharpness))
    across = np.roll(sharpness, len(coarse) // 2 + 4 - best)[:9].max()
    return refined(points, pitch, coarse[best], 1.5), float(sharpness[best] / max(across, 1e-9))


def refined(points: Floats, pitch: float, angle: float, within: float) -> float:
    """The sharpest direction `within` so many degrees of `angle`."""
    angles = angle + np.linspace(-within, within, max(21, int(2 * within) + 1))
    sharpness = line_sharpness(points, pitch, angles)
    # The middle of the peak is steadier than its top.
    weights = np.maximum(sharpness - 0.95 * sharpness.max(), 0) + 1e-12
    best = np.argmax(sharpness)
    near = slice(max(best - 4, 0), best + 5)
    return float(np.average(angles[near], weights=weights[near]))
