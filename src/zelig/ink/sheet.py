"""Finding a sheet that was photographed at an angle, and seeing it from straight above."""

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.ink.frames import Frame, filled
from zelig.ink.lighting import above, box, histogram, quantile

_THUMBNAIL = 220
_FOCAL_LENGTH = 0.8
"""That of a phone's main camera, in lengths of the picture's longer side."""

_UNIT_SQUARE = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)


def find_sheet(grey: Pixels, frame: Frame) -> Frame | None:
    """The frame that a light four-sided sheet on a darker ground fills, if there is one."""
    if min(grey.shape) < _THUMBNAIL:
        return None
    small = frame.zoomed(_THUMBNAIL / max(grey.shape))
    paper = cv2.morphologyEx(small.picture_from(frame, grey, extend=True), cv2.MORPH_CLOSE, box(5))
    counts = histogram(paper)
    ground, sheet = quantile(counts, 0.03), quantile(counts, 0.9)
    if ground > 0.75 * sheet:
        return None
    # The lowest level comes first, so that a shadow on the sheet is not taken for the table.
    for level in np.linspace(ground, sheet, 10)[1:-2]:
        sides = _four_sides(above(paper, level))
        if sides is not None and all(_is_edge(paper, side) for side in sides):
            corners = _corners(sides)
            found = _seen_from_above(frame, frame.points_from(small, corners))
            if found is None:
                return None
            outside = paper[cv2.dilate(filled(small, small, [corners]), box(5)) == 0]
            if np.count_nonzero(outside > 0.6 * sheet) <= 0.1 * outside.size:
                return found
            # What lies around may be more paper, with writing of its own.
            picture = found.points_from(frame, frame.corners)
            size = np.array([found.width, found.height])
            return found.around(np.clip(picture, -size, 2 * size), 0)
    return None


def _four_sides(light: Pixels) -> list[Floats] | None:
    """The ends of the four straight sides of the largest light shape, clockwise from the top."""
    outlines = cv2.findContours(light, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    if not outlines:
        return None
    outline = max(outlines, key=cv2.contourArea)
    hull = cv2.convexHull(outline)
    area = cv2.contourArea(outline)
    if area < 0.1 * light.size or area < 0.95 * cv2.contourArea(hull):
        return None
    points = outline.reshape(-1, 2).astype(np.float32)
    # Where the sheet runs out of the picture, the outline is the picture's and not the sheet's.
    inner = ((points > 0) & (points < np.array(light.shape[::-1]) - 1)).all(axis=1)
    polygon = cv2.approxPolyDP(hull, 2.5, closed=True).reshape(-1, 2).astype(np.float32)
    sides = []
    for start, end in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        length = np.linalg.norm(end - start)
        along = (end - start) / length
        near = inner & (np.abs((points - start) @ (-along[1], along[0])) < 2.5)
        if length > 0.2 * area**0.5 and near.sum() > 0.5 * length:
            dx, dy, x, y = cv2.fitLine(points[near], cv2.DIST_HUBER, 0, 0.01, 0.01).ravel()
            reach = np.array([dx, dy]) * np.sign(along @ (dx, dy)) * 0.4 * length
            sides.append(np.add((x, y), [-reach, reach], dtype=float))
    if len(sides) != 4:
        return None
    top = int(np.argmax([(end - start)[0] / np.linalg.norm(end - start) for start, end in sides]))
    return sides[top:] + sides[:top]


def _is_edge(paper: Pixels, side: Floats) -> bool:
    along = (side[1] - side[0]) / np.linalg.norm(side[1] - side[0])
    inward = 3 * np.array([-along[1], along[0]])
    points = np.linspace(side[0], side[1], 15)
    limit = np.array(paper.shape[::-1]) - 1
    x, y = np.clip(np.rint([points + inward, points - inward]), 0, limit).astype(int).T
    inside, outside = paper[y, x].T
    return bool(np.mean(outside < 0.8 * inside) > 0.7)


def _corners(sides: list[Floats]) -> Floats:
    lines = [np.cross([*start, 1], [*end, 1]) for start, end in sides]
    meetings = np.cross(np.roll(lines, 1, axis=0), lines)
    return np.asarray(meetings[:, :2] / np.where(meetings[:, 2:] == 0, 1e-9, meetings[:, 2:]))


def _seen_from_above(frame: Frame, corners: Floats) -> Frame | None:
    """The sheet's true shape follows from its corners and the camera (Zhang and He, 2007)."""
    size = np.array([frame.width, frame.height])
    corners = corners.astype(np.float32)
    if np.abs(corners / size - 0.5).max() > 0.8 or not cv2.isContourConvex(corners):
        return None
    to_picture = cv2.getPerspectiveTransform(_UNIT_SQUARE, corners)
    focal = _FOCAL_LENGTH * size.max()
    camera = np.array([[focal, 0, size[0] / 2], [0, focal, size[1] / 2], [0, 0, 1]])
    shape = np.linalg.norm(np.linalg.solve(camera, to_picture)[:, :2], axis=0)
    width, height = shape * np.sqrt(cv2.contourArea(corners) / shape.prod())
    to_sheet = np.diag([width, height, 1]) @ np.linalg.inv(to_picture)
    return Frame(to_sheet @ frame.from_page, int(width), int(height))
