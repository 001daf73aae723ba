"""Telling strokes on the back of a sheet from faint ones on its front."""

import cv2
import numpy as np

from zelig.arrays import Booleans, Floats, Integers, Pixels
from zelig.ink.lighting import box

_SAMPLE = 600
_WINDOW = 7
_LEAST_SHARE = 0.04


def shows_through(dark: Pixels, places: Integers, ink: float) -> Booleans:
    """Which of the marked `places` are on the back. Paper blurs them, while a hairline is sharp."""
    nothing = np.zeros(len(places), bool)
    if not len(places) or min(dark.shape) < _WINDOW:
        return nothing
    peak, slope = _peak_and_slope(*_stacked_windows(dark, places[:: len(places) // _SAMPLE + 1]))
    cores = peak > 0.8 * ink
    sharpness = np.median(slope[cores] / peak[cores]) if cores.any() else 0
    soft = (peak < 0.75 * ink) & (slope < 0.9 * sharpness * peak)
    if soft.mean() <= _LEAST_SHARE:
        return nothing
    steepest = 1.25 * np.quantile(slope[soft], 0.9)
    peak, slope = _peak_and_slope(dark, places)
    return np.asarray((slope < steepest) & (slope < 1.03 * sharpness * peak))


def _stacked_windows(dark: Pixels, places: Integers) -> tuple[Pixels, Integers]:
    """A narrow picture of the squares around the `places`, and where those lie in it."""
    windows = np.lib.stride_tricks.sliding_window_view(dark, (_WINDOW, _WINDOW))
    corners = np.stack(np.divmod(places, dark.shape[1]), axis=1) - _WINDOW // 2
    rows, columns = np.clip(corners, 0, np.subtract(windows.shape[:2], 1)).T
    middles = _WINDOW**2 // 2 + _WINDOW**2 * np.arange(len(places))
    return windows[rows, columns].reshape(-1, _WINDOW), middles


def _peak_and_slope(dark: Pixels, places: Integers) -> tuple[Floats, Floats]:
    """The greatest darkness, and the greatest step in it, close to each of the `places`."""
    slope = cv2.morphologyEx(dark, cv2.MORPH_GRADIENT, box(3))
    peak, slope = (cv2.dilate(picture, box(5)).ravel()[places] for picture in (dark, slope))
    return peak.astype(np.float32), slope.astype(np.float32)
