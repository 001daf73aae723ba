"""Windows on a page, and moving pictures and points between them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels


@dataclass(frozen=True, eq=False)
class Frame:
    """A grid of pixels laid over the page."""

    from_page: Floats
    """The 3x3 homography from the page's pixel centres to this frame's."""
    width: int
    height: int

    @classmethod
    def of_page(cls, pixels: Pixels) -> Self:
        return cls(np.eye(3), pixels.shape[1], pixels.shape[0])

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def corners(self) -> Floats:
        return np.array([[0, 0], [self.width, 0], [self.width, self.height], [0, self.height]])

    def cropped(self, x: float, y: float, width: float, height: float) -> "Frame":
        shift = np.array([[1, 0, -int(x)], [0, 1, -int(y)], [0, 0, 1]])
        return Frame(shift @ self.from_page, max(1, int(width)), max(1, int(height)))

    def around(self, points: Floats, margin: float) -> "Frame":
        """Cropped to this frame's (n, 2) `points`."""
        low = np.floor([points[:, 0].min() - margin, points[:, 1].min() - margin])
        high = np.ceil([points[:, 0].max() + margin + 1, points[:, 1].max() + margin + 1])
        return self.cropped(*low, *(high - low))

    def within(self, bounds: "Frame") -> "Frame":
        """Cropped to what `bounds`, whose sides run the same way, covers."""
        corners = self.points_from(bounds, np.array([[0, 0], [bounds.width, bounds.height]]))
        low, high = np.clip(corners, 0, (self.width, self.height))
        return self.cropped(*low, *(high - low))

    def zoomed(self, across: float, down: float | None = None) -> "Frame":
        down = across if down is None else down
        zoom = np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])
        width, height = max(1, int(self.width * across)), max(1, int(self.height * down))
        return Frame(zoom @ self.from_page, width, height)

    def turned(self, degrees: float) -> "Frame":
        """The frame in which lines that fall by `degrees` are level. Crop it with `around`."""
        turn = np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), [0, 0, 1]])
        return Frame(turn.round(12) @ self.from_page, self.width, self.height)

    def points_from(self, source: "Frame", points: Floats) -> Floats:
        """Where the (n, 2) `points` of `source` lie in this frame."""
        moved = cv2.perspectiveTransform(np.asarray(points, float)[None], self._from(source))
        return np.asarray(moved[0])

    def zoom_from(self, source: "Frame") -> float:
        """How many of this frame's pixels one pixel of `source` spans."""
        steps = np.add([[0, 0], [1, 0], [0, 1]], (self.width / 2, self.height / 2))
        centre, right, below = source.points_from(self, steps)
        return float(abs(np.linalg.det([right - centre, below - centre])) ** -0.5)

    def picture_from(
        self, source: "Frame", picture: Pixels, *, extend: bool = False, beyond: int = 0
    ) -> Pixels:
        """A `picture` in `source`, resampled without aliasing. Past its edge lies the level
        `beyond` or, with `extend`, the nearest pixel."""
        needed = source.points_from(self, self.corners)
        x, y = np.clip(needed.min(axis=0) - 8, 0, (source.width - 1, source.height - 1)).astype(int)
        right, bottom = np.maximum(needed.max(axis=0) + 8, (x + 1, y + 1)).astype(int)
        picture = picture[y:bottom, x:right]
        source = source.cropped(x, y, *picture.shape[1::-1])
        while (zoom := self.zoom_from(source)) < 0.62 and min(picture.shape[:2]) > 1:
            picture, source = halved(picture), source.zoomed(0.5)
        smooth = (extend or beyond > 0) and zoom > 1.3
        return self.sampled_from(source, picture, smooth=smooth, extend=extend, beyond=beyond)

    def sampled_from(
        self,
        source: "Frame",
        picture: Pixels,
        *,
        smooth: bool = False,
        extend: bool = False,
        beyond: int = 0,
    ) -> Pixels:
        """A `picture` in `source`, read at this frame's pixel centres."""
        matrix, size = self._from(source), (self.width, self.height)
        if picture.shape[1::-1] == size and np.allclose(matrix, np.eye(3)):
            return picture
        method = cv2.INTER_CUBIC if smooth else cv2.INTER_LINEAR
        border = cv2.BORDER_REPLICATE if extend else cv2.BORDER_CONSTANT
        if np.abs(matrix[2, :2]).max() < 1e-12:
            return cv2.warpAffine(
                picture, matrix[:2] / matrix[2, 2], size, None, method, border, (beyond,)
            )
        return cv2.warpPerspective(picture, matrix, size, None, method, border, (beyond,))

    def _from(self, source: "Frame") -> Floats:
        return np.asarray(self.from_page @ np.linalg.inv(source.from_page))


def halved(picture: Pixels) -> Pixels:
    """Half the size. An odd last row or column is left off, as OpenCV is then far faster."""
    height, width = picture.shape[0] // 2, picture.shape[1] // 2
    even = picture[: 2 * height, : 2 * width]
    return cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA)


def marked_points(mask: Pixels, most: int | None = None) -> Floats:
    """The (x, y) of a mask's set pixels, thinned evenly to about `most`."""
    found = cv2.findNonZero(mask)
    points = np.empty((0, 2), np.int32) if found is None else found.reshape(-1, 2)
    if most is None or len(points) <= most:
        return points
    return np.asarray(points[np.linspace(0, len(points) - 1, most).astype(int)])


def densest_part(frame: Frame, points: Floats, area: float) -> Frame:
    """The frame itself or, where it is larger than `area`, the part with most of its `points`."""
    if frame.area <= area:
        return frame
    side = min(frame.width, frame.height, area**0.5)
    size = np.array([side, area / side] if frame.width < frame.height else [area / side, side])
    corners = np.clip(
        points[:: len(points) // 200 + 1] - size / 2, 0, (frame.width, frame.height) - size
    )
    held = [((points >= corner) & (points < corner + size)).all(axis=1).sum() for corner in corners]
    return frame.cropped(*corners[np.argmax(held)], *size)


def filled(frame: Frame, source: Frame, polygons: Sequence[Floats]) -> Pixels:
    """A mask in `frame` of the `polygons` of `source`."""
    mask = np.zeros((frame.height, frame.width), np.uint8)
    for polygon in polygons:
        cv2.fillPoly(mask, [np.rint(frame.points_from(source, polygon)).astype(np.int32)], 255)
    return mask
