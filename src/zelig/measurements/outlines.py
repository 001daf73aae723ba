"""The edges of a line's strokes: their width, their directions and their loops."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from zelig.arrays import Floats, Integers
from zelig.ink.ink import PITCH
from zelig.ink.lines import Line

_STEP = 3
_SHORTEST = 4 * _STEP
_SMALLEST_LOOP = (0.2 * PITCH) ** 2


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
        sampled = [edge[::_STEP] for edge in edges]
        points = np.concatenate(sampled).astype(np.float32).view(np.complex64).ravel()
        ends = np.cumsum([len(edge) for edge in sampled])
        starts = np.concatenate([[0], ends[:-1]])
        before, after = np.arange(-1, len(points) - 1), np.arange(1, len(points) + 1)
        before[starts], after[ends - 1] = ends - 1, starts
        loops = [edge for edge in edges if cv2.contourArea(edge, oriented=True) > _SMALLEST_LOOP]
        return cls(points + np.complex64(complex(line.left, line.top)), before, after, loops)


def stroke_width(line: Line, outline: Outline) -> float:
    """A stroke's area is its width times its length, and its edge is twice its length."""
    edge = float(np.abs(outline.points[outline.after] - outline.points).sum())
    return 2 * float(line.runs.length.sum()) / edge if edge else np.nan


def directions(outline: Outline, slant: float) -> dict[str, float]:
    """Which way the edges run and how they bend, once the slant is taken out."""
    points, after, before = outline.points, outline.after, outline.before
    points = points + points.imag * np.float32(1 / np.tan(np.radians(slant)))
    chords = points[after] - points[before]
    chords = chords + chords[after]
    lengths = np.abs(chords)
    heading = np.degrees(np.arctan2(-chords.imag, chords.real))
    turn = np.abs((heading[after][after] - heading[before] + 180) % 360 - 180)
    angle = np.where(heading < 0, heading + 180, heading)
    kind = ((angle + 15) / 15).astype(np.intp) % 12
    share = np.bincount(kind, lengths, 12) / lengths.sum()
    upright, low = np.abs(angle - 90) < 30, (angle < 60) | (angle > 165)
    across = (kind <= 2) | (kind == 11)
    return {
        "slant_spread": np.sqrt(_mean((angle - 90) ** 2, lengths * upright)),
        "level_strokes": share[:2].sum(),
        "rising_strokes": share[2:5].sum(),
        "falling_strokes": share[9:].sum(),
        "rising_angle": _mean(np.where(angle > 90, angle - 180, angle), lengths * low),
        "straightness": _mean(turn < 12, lengths),
        "top_turn": _mean(turn, lengths * (across & (chords.real < 0))),
        "bottom_turn": _mean(turn, lengths * (across & (chords.real > 0))),
    }


def loop_shapes(outline: Outline, letters: float) -> dict[str, float]:
    if not outline.loops:
        return {"loops": 0.0}
    moments = [cv2.moments(loop) for loop in outline.loops]
    area, xx, xy, yy = np.array(
        [[m[k] for k in ("m00", "mu20", "mu11", "mu02")] for m in moments]
    ).T
    long_axis = (xx - yy - 2j * xy) / (xx + yy)
    stretch = np.abs(long_axis)
    return {
        "loops": len(area) / letters,
        "loop_size": 2 * np.sqrt(np.exp(np.log(area).mean()) / np.pi),
        "loop_roundness": np.sqrt((1 - stretch) / (1 + stretch)).mean(),
        "loop_slant": np.degrees(np.angle(long_axis.sum() * -1j)) / 2 + 45,
    }


def _mean(values: Floats, weights: Floats) -> float:
    total = float(weights.sum())
    return float(weights @ values) / total if total else np.nan
