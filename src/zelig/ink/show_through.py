"""Telling strokes on the back of a sheet from faint ones on its front."""

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Pixels
from zelig.ink.lighting import box

_SAMPLE = 600
_LEAST_SHARE = 0.04


def shows_through(dark: Pixels, places: Integers, ink: float) -> Floats:
    """Which of the marked `places` are on the back. Paper blurs them, while a hairline is sharp."""
    if min(dark.shape) >= 7:
        rows, columns = np.divmod(places[:: len(places) // _SAMPLE + 1], dark.shape[1])
        windows = np.lib.stride_tricks.sliding_window_view(dark, (7, 7))
        rows, columns = (
            np.clip(at - 3, 0, n - 7) for at, n in zip((rows, columns), dark.shape, strict=True)
        )
        middles = 24 + 49 * np.arange(len(rows))
        peak, slope = _peak_and_slope(windows[rows, columns].reshape(-1, 7), middles)
        cores = peak > 0.8 * ink
        usual = np.median(slope[cores] / peak[cores]) if cores.any() else 0
        soft = (peak < 0.75 * ink) & (slope < 0.9 * usual * peak)
        if soft.mean() > _LEAST_SHARE:
            steepest = 1.25 * np.quantile(slope[soft], 0.9)
            peak, slope = _peak_and_slope(dark, places)
            return np.asarray((slope < steepest) & (slope < 1.03 * usual * peak))
    return np.zeros(len(places), bool)


def _peak_and_slope(dark: Pixels, places: Integers) -> tuple[Floats, Floats]:
    """The greatest darkness, and the greatest step in it, close to each of the `places`."""
    slope = cv2.morphologyEx(dark, cv2.MORPH_GRADIENT, box(3))
    peak, slope = (cv2.dilate(picture, box(5)).ravel()[places] for picture in (dark, slope))
    return peak.astype(np.float32), slope.astype(np.float32)
