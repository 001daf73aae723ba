"""From darkness to strokes with smooth edges."""

import cv2

from zelig.arrays import Pixels
from zelig.ink.lighting import at_least, box

EDGE = 127
"""The strength above which a pixel is ink."""

_EDGE_OF_PEAK = 0.48
_FAINTEST_OF_INK = 0.22


def stroke_strength(dark: Pixels, noise: float, ink: float) -> Pixels:
    """Darkness at the standard size, rescaled so that every stroke's edge lies at EDGE.

    The edge is at about half the darkness of the stroke's own core, so a hairline stays whole and
    a heavy stroke does not swell. The result is still grey, to be resampled without jagged edges.
    """
    peak = cv2.blur(cv2.dilate(dark, box(7)), (5, 5))
    edge = at_least(
        cv2.convertScaleAbs(peak, alpha=_EDGE_OF_PEAK), max(noise, _FAINTEST_OF_INK * ink)
    )
    return cv2.divide(dark, edge, scale=EDGE)
