"""The handwriting found on a page, in the one form that every analysis reads."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from zelig.arrays import Floats, Mask

PITCH = 20
"""The usual distance, in mask pixels, between neighbouring strokes of a line."""

_EDGE_PER_LETTER = 6.0 * PITCH


@dataclass(frozen=True, eq=False)
class Ink:
    """Handwriting only: upright, level, cropped and resampled to the standard size."""

    mask: Mask
    to_page: Floats
    """The 3x3 homography from mask pixels (x, y, 1) to the pixels of the page it came from."""
    dpi: float | None = None
    """The page's resolution, where a credible one is stated."""

    @cached_property
    def page_pixels_per_pixel(self) -> float:
        """What a length on the mask is multiplied by to give its true size on the page."""
        height, width = self.mask.shape
        steps = np.add([[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]], (width / 2, height / 2))
        centre, right, below = cv2.perspectiveTransform(steps, self.to_page)[0]
        return float(np.sqrt(abs(np.linalg.det([right - centre, below - centre]))))

    @property
    def rotation(self) -> float:
        """The degrees anticlockwise, from -180 to 180, by which the page was turned."""
        height, width = self.mask.shape
        middle = np.array([[[0.0, height / 2], [width, height / 2]]])
        left, right = cv2.perspectiveTransform(middle, self.to_page)[0]
        return float(np.degrees(np.arctan2(*(right - left)[::-1])))

    @cached_property
    def letters(self) -> float:
        """Roughly how many letters there are, from the length of the strokes' edges."""
        crossings = cv2.countNonZero(cv2.absdiff(self.mask[:, 1:], self.mask[:, :-1]))
        crossings += cv2.countNonZero(cv2.absdiff(self.mask[1:], self.mask[:-1]))
        return crossings / 2 / _EDGE_PER_LETTER
