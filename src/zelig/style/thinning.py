"""Writing with a broad pen, brought back to the width that the encoder knows best."""

import cv2
import numpy as np

from zelig.arrays import Mask
from zelig.ink.descriptors import Edges
from zelig.style.sizing import zoom_mask

# At the standard size. Ballpoints and fountain pens stay below it.
_BROAD_WIDTH = 7.5
_THINNED_WIDTH = 3
_RIDGE_SLACK = 0.6
# The sizer falls short of large errors, and a broad pen makes the largest.
_TRUSTED_ZOOM = 1.35


def excess_width(mask: Mask, edges: Edges, zoom: float) -> float:
    return max(0.0, _stroke_width(mask, edges) * zoom - _BROAD_WIDTH)


def thinned(mask: Mask, edges: Edges, zoom: float) -> tuple[float, Mask]:
    """A better zoom, and the mask at that zoom with its strokes pared down but not broken."""
    width = _stroke_width(mask, edges)
    zoom *= max(1, zoom / _TRUSTED_ZOOM) ** 0.5
    mask = zoom_mask(cv2.GaussianBlur(mask, (3, 3), 0), zoom)
    depth, around = cv2.distanceTransform(mask, cv2.DIST_L2, 3), np.ones((3, 3), np.uint8)
    ridges = mask * (depth >= cv2.dilate(depth, around) - _RIDGE_SLACK)
    cores = depth > (width * zoom - _THINNED_WIDTH) / 2
    return zoom, mask * (cores | (cv2.dilate(ridges, around) > 0))


def _stroke_width(mask: Mask, edges: Edges) -> float:
    return 2 * cv2.countNonZero(mask) / max(len(edges.x), 1)
