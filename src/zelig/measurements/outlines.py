"""The edges of a line's strokes: their width, their directions and their loops."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Self

import cv2
import numpy as np

from zelig.arrays import Floats, Integers
from zelig.ink.ink import PITCH
from zelig.ink.lines import Line

_STEP = 3
_SHORTEST = 4 * _STEP
_MOST_RAYS = 160
_RAY = np.arange(-2, PITCH, dtype=np.float32)
_MOMENTS = itemgetter("m00", "mu20", "mu11", "mu02")
_SMALLEST_LOOP = (0.2 * PITCH) ** 2
# Edges run left along the tops of strokes, and right along their bottoms.
_LEFTWARD, _RIGHTWARD = np.arange(-30, 30), np.arange(150, 210)


@dataclass(frozen=True, eq=False)
class Outline:
    """Points a few pixels apart round each edge. Complex numbers x + iy, with y downward."""

    points: Floats
    before: Integers
    after: Integers
    """For each point, the index of the next one round its edge, with the ink on the left."""
    loops: list[Integers]
    """The edges of the white spaces that ink encloses, as OpenCV contours on the line's mask."""

    @classmethod
    def of(cls, line: Line) -> Self:
        found = cv2.findContours(line.mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]
        edges = [edge for edge in found if len(edge) >= _SHORTEST] or list(found)
        lengths = np.array([len(edge) for edge in edges])
        counts = -(-lengths // _STEP)
        ends = np.cumsum(counts)
        starts = ends - counts
        offsets = np.repeat(np.cumsum(lengths) - lengths - _STEP * starts, counts)
        chosen = np.concatenate(edges).take(offsets + _STEP * np.arange(ends[-1]), axis=0)
        points = chosen.astype(np.float32).view(np.complex64).ravel()
        before, after = np.arange(-1, len(points) - 1), np.arange(1, len(points) + 1)
        before[starts], after[ends - 1] = ends - 1, starts
        loops = [edge for edge in edges if cv2.contourArea(edge, oriented=True) > _SMALLEST_LOOP]
        return cls(points + np.complex64(complex(line.left, line.top)), before, after, loops)


def stroke_width(line: Line, outline: Outline) -> float:
    """How far rays from the edges run inward through ink (Epshtein, Ofek and Wexler, 2010).

    The longer half of the rays are left out: many of them cross a junction or a retraced stroke.
    """
    chosen = slice(None, None, 1 + len(outline.points) // _MOST_RAYS)
    along = outline.points[outline.after[chosen]] - outline.points[outline.before[chosen]]
    inward = along * np.complex64(-1j) / np.maximum(np.abs(along), 1)
    starts = outline.points[chosen] - np.complex64(complex(line.left, line.top))
    rays = (starts[:, None] + inward[:, None] * _RAY).view(np.float32).reshape(len(starts), -1, 2)
    cover = cv2.remap(line.mask, rays[..., 0], rays[..., 1], cv2.INTER_LINEAR)
    np.minimum.accumulate(cover[:, 2:], axis=1, out=cover[:, 2:])
    widths = np.sort(cover.sum(axis=1))
    return float(widths[len(widths) // 10 : len(widths) // 2 + 1].mean() / 255)


def directions(outline: Outline, slant: float) -> dict[str, float]:
    """Which way the edges run and how they bend, once the slant is taken out."""
    after = outline.after
    points = outline.points + outline.points.imag * np.float32(1 / np.tan(np.radians(slant)))
    steps = points[after] - points[outline.before]
    chords = steps + steps[after]
    heading = np.arctan2(-chords.imag, chords.real) * np.float32(180 / np.pi)
    turn = np.abs(heading[after[after]] - heading[outline.before])
    turn = np.minimum(turn, 360 - turn)
    lengths = np.abs(chords)
    degree = (heading + np.float32(180.5)).astype(np.intp)
    edge, turning = (_round_the_compass(degree, part) for part in (lengths, lengths * turn))
    either_way = (edge[:180] + edge[180:]) / edge.sum()
    return {
        "slant_spread": np.sqrt(_mean(np.arange(-29, 30) ** 2, either_way[61:120])),
        "level_strokes": either_way[:15].sum() + either_way[165:].sum(),
        "rising_strokes": either_way[15:60].sum(),
        "falling_strokes": either_way[120:165].sum(),
        "rising_angle": _mean(np.arange(-14, 60), either_way[np.arange(-14, 60)]),
        "straightness": _mean(turn < 12, lengths),
        "top_turn": _ratio(turning[_LEFTWARD].sum(), edge[_LEFTWARD].sum()),
        "bottom_turn": _ratio(turning[_RIGHTWARD].sum(), edge[_RIGHTWARD].sum()),
    }


def _round_the_compass(degrees: Integers, weights: Floats) -> Floats:
    """Sums for each whole degree anticlockwise from due left."""
    sums = np.bincount(degrees, weights, 361)
    sums[0] += sums[360]
    return sums[:360]


def loop_shapes(outline: Outline, letters: float) -> dict[str, float]:
    if not outline.loops:
        return {"loops": 0.0}
    area, xx, xy, yy = np.array([_MOMENTS(cv2.moments(loop)) for loop in outline.loops]).T
    long_axis = (xx - yy - 2j * xy) / (xx + yy)
    stretch = np.abs(long_axis)
    return {
        "loops": len(area) / letters,
        "loop_size": 2 * np.sqrt(np.exp(np.log(area).sum() / len(area)) / np.pi),
        "loop_roundness": np.sqrt((1 - stretch) / (1 + stretch)).sum() / len(area),
        "loop_slant": np.degrees(np.angle(long_axis.sum() * -1j)) / 2 + 45,
    }


def _mean(values: Floats, weights: Floats) -> float:
    return _ratio(float(weights @ values), float(weights.sum()))


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else np.nan
