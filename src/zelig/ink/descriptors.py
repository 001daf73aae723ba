"""What the strokes look like around points on their edges."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Mask

_DIRECTIONS = 8
_TANGENT_REACH = 2
_SHORTEST_CONTOUR = 8
_PATH_OFFSETS = np.arange(-24, 25, 4, dtype=np.int32)
_GRID_OFFSETS = np.array([-3, -1, 1, 3], dtype=np.int32)
_SQUARE_ROOTS = np.sqrt(np.arange(256, dtype=np.float32)) / 4

PATH = slice(0, 24)
"""Unit tangents (x, y) of 12 steps of 4 px along the edge, centred on the point."""
NEAR = slice(24, 152)
"""Edge directions in a 4 x 4 grid of 6 px cells: parts of a letter."""
FAR = slice(152, 280)
"""Edge directions in a 4 x 4 grid of 16 px cells: the letter and its neighbours."""
DESCRIPTOR_LENGTH = 280


@dataclass(frozen=True)
class Edges:
    """Every pixel on the strokes' edges, in order along each closed contour."""

    x: Integers
    y: Integers
    start: Integers
    """For each pixel, the index of its contour's first pixel."""
    length: Integers
    """For each pixel, the number of pixels in its contour."""

    def along(self, indices: Integers, steps: Integers | int) -> Integers:
        """The indices of the pixels `steps` further round the same contours."""
        start = self.start[indices]
        return np.asarray(start + (indices - start + steps) % self.length[indices])

    @cached_property
    def directions(self) -> Integers:
        """Each pixel's tangent, as an index into the table of `_votes`."""
        side = 4 * _TANGENT_REACH + 1
        code = self.y * side + self.x
        steps = np.roll(code, -_TANGENT_REACH) - np.roll(code, _TANGENT_REACH)
        # Rolling is right except near a contour's two ends.
        firsts = np.flatnonzero(np.diff(self.start, prepend=np.int32(-1)))
        ends = self.along(firsts[:, None], np.arange(-_TANGENT_REACH, _TANGENT_REACH))
        steps[ends] = (
            code[self.along(ends, _TANGENT_REACH)] - code[self.along(ends, -_TANGENT_REACH)]
        )
        return np.asarray(steps + side * side // 2)


def trace_edges(mask: Mask) -> Edges:
    """The edges of a mask's strokes and loops, without specks."""
    found, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    contours = [contour for contour in found if len(contour) >= _SHORTEST_CONTOUR]
    lengths = np.array([len(contour) for contour in contours], dtype=np.int32)
    points = np.concatenate(contours) if contours else np.empty((0, 1, 2), np.int32)
    x, y = np.ascontiguousarray(points.reshape(-1, 2).T)
    starts = np.cumsum(lengths, dtype=np.int32) - lengths
    return Edges(x, y, np.repeat(starts, lengths), np.repeat(lengths, lengths))


def describe_strokes(mask: Mask, most: int, spacing: int = 3) -> tuple[Floats, Integers]:
    """Descriptors (n, 280) of a standard-size mask, and their (x, y) positions (n, 2)."""
    edges = trace_edges(mask)
    chosen = spread_points(edges, most, spacing)
    return describe_points(edges, chosen), np.stack([edges.x[chosen], edges.y[chosen]], axis=1)


def spread_points(edges: Edges, most: int, spacing: int = 3) -> Integers:
    """Indices spread evenly along the edges: at most `most`, at least `spacing` px apart."""
    count = min(most, len(edges.x) // spacing)
    return np.linspace(0, len(edges.x), count, endpoint=False).astype(np.int32)


def describe_points(edges: Edges, chosen: Integers, zoom: float = 1) -> Floats:
    """Descriptors (len(chosen), 280) around the edge pixels with the indices `chosen`.

    A `zoom` near 1 gives nearly those of the mask resized by it, without tracing that again.
    """
    descriptors = np.empty((len(chosen), DESCRIPTOR_LENGTH), dtype=np.float32)
    if len(chosen):
        x, y = ((place * np.float32(zoom)).astype(np.int32) for place in (edges.x, edges.y))
        descriptors[:, PATH] = _path_tangents(edges, chosen, zoom)
        for part, cell, vote in ((NEAR, 3, 48), (FAR, 8, 16)):
            votes = _votes(round(vote * zoom)).take(edges.directions)
            descriptors[:, part] = _direction_grid(x // cell, y // cell, votes, chosen)
    return descriptors


def _path_tangents(edges: Edges, chosen: Integers, zoom: float) -> Floats:
    path = edges.along(chosen[:, None], np.rint(_PATH_OFFSETS / zoom).astype(np.int32))
    dx = np.diff(edges.x.take(path)).astype(np.float32)
    dy = np.diff(edges.y.take(path)).astype(np.float32)
    length = np.sqrt(np.maximum(dx * dx + dy * dy, 1))
    return np.hstack([dx / length, dy / length])


@cache
def _votes(vote: int) -> Integers:
    """For each possible tangent, `vote` shared between its two nearest directions.

    The eight one-byte shares are packed in one integer, so that one addition casts them all.
    """
    reach = np.arange(-2 * _TANGENT_REACH, 2 * _TANGENT_REACH + 1)
    angle = np.arctan2(reach[:, None], reach[None, :]).reshape(-1, 1) / (2 * np.pi) * _DIRECTIONS
    away = np.abs((angle - np.arange(_DIRECTIONS) + 4) % _DIRECTIONS - 4)
    shares: Integers = np.round(np.maximum(1 - away, 0) * vote).astype(np.uint8)
    return shares.view(np.uint64).ravel()


def _direction_grid(columns: Integers, rows: Integers, votes: Integers, chosen: Integers) -> Floats:
    margin = int(_GRID_OFFSETS[-1])
    height, width = int(rows.max()) + 2 * margin + 1, int(columns.max()) + 2 * margin + 1
    cells = (rows + margin) * width + columns + margin
    packed = np.zeros(height * width, dtype=np.uint64)
    np.add.at(packed, cells, votes)
    maps = cv2.GaussianBlur(packed.view(np.uint8).reshape(height, width, _DIRECTIONS), (3, 3), 0)
    grid = (_GRID_OFFSETS[:, None] * width + _GRID_OFFSETS).ravel()
    counts = maps.reshape(-1).view(np.uint64).take(cells[chosen, None] + grid).view(np.uint8)
    return np.asarray(cv2.LUT(counts, _SQUARE_ROOTS))
