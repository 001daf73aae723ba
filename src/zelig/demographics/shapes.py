"""The stroke shapes of a sample, as one vector for each line's worth of its writing."""

import numpy as np

from zelig.arrays import Floats, Integers, Mask
from zelig.ink.descriptors import Edges, describe_points, trace_edges
from zelig.style.codebook import Codebook
from zelig.style.vectors import unit

_MOST_PIECES = 12

_PIECE_PIXELS = 3600
_POINT_SPACING = 6
_FEWEST_PIXELS = 48
# (length of a leg in pixels, directions, legs)
_HINGES = ((3, 16, 2), (6, 20, 2), (12, 20, 2), (7, 8, 3))
_CHORDS = (8, 16, 28)
_CHORD_DIRECTIONS = 36
_STRAIGHTNESS = (0.6, 0.85, 0.98)


def describe_pieces(mask: Mask, codebook: Codebook) -> Floats:
    """(pieces, length), for up to 12 pieces spread over the writing. No row for a speck.

    A histogram's square root depends on how much went into it. Pieces of one size make a line
    and a page comparable, and show how much a writer varies even on a single page.
    """
    edges = trace_edges(mask)
    pieces = _pieces(len(edges.x))
    if not pieces:
        return np.zeros((0, 0), np.float32)
    points = [piece[::_POINT_SPACING] for piece in pieces]
    descriptors = describe_points(edges, np.concatenate(points))
    vectors = []
    for piece, own in zip(pieces, np.split(descriptors, len(pieces)), strict=True):
        blocks = [codebook.pool(own), _spread(codebook.project(own)), _chords(edges, piece)]
        blocks += [_hinges(edges, piece, *kind) for kind in _HINGES]
        vectors.append(np.concatenate(blocks, dtype=np.float32))
    return np.stack(vectors)


def block_lengths(codebook: Codebook) -> list[int]:
    """How many of a vector's numbers each kind of feature takes, in order."""
    depth = codebook.shapes.shape[1]
    chords = len(_CHORDS) * _CHORD_DIRECTIONS * (len(_STRAIGHTNESS) + 1)
    hinges = [directions**legs for _, directions, legs in _HINGES]
    return [codebook.shapes.size, depth * (depth + 1) // 2, chords, *hinges]


def _pieces(pixels: int) -> list[Integers]:
    """Equal runs of edge pixels. Edges are traced row by row, so a run is a band of the page."""
    if pixels < _FEWEST_PIXELS:
        return []
    count = min(max(1, round(pixels / _PIECE_PIXELS)), _MOST_PIECES)
    length = min(pixels // count, _PIECE_PIXELS * 3 // 2)
    starts = np.linspace(0, pixels - length, count).astype(np.int32)
    return [start + np.arange(length, dtype=np.int32) for start in starts]


def _spread(points: Floats) -> Floats:
    """The square root of the descriptors' second moment: which shapes occur together."""
    variances, directions = np.linalg.eigh(points.T @ points)
    root = (directions * np.sqrt(variances.clip(0))) @ directions.T
    return unit(root[np.triu_indices(len(root))])


def _step(edges: Edges, starts: Integers, length: int) -> tuple[Floats, Floats]:
    ends = edges.along(starts, length)
    across, down = edges.x[ends] - edges.x[starts], edges.y[ends] - edges.y[starts]
    return across.astype(np.float32), down.astype(np.float32)


def _hinges(edges: Edges, piece: Integers, length: int, directions: int, legs: int) -> Floats:
    """The joint directions of successive legs along the edge, after Bulacu and Schomaker."""
    kinds = np.zeros(len(piece), np.int32)
    for leg in range(legs):
        across, down = _step(edges, edges.along(piece, leg * length), length)
        turns = np.arctan2(down, across) * (directions / 2 / np.pi)
        kinds = kinds * directions + np.rint(turns).astype(np.int32) % directions
    return unit(np.sqrt(np.bincount(kinds, minlength=directions**legs)))


def _chords(edges: Edges, piece: Integers) -> Floats:
    """Slopes to 5 degrees, by straightness. Left-handers' bars and joins slope differently."""
    counts, grades = [], len(_STRAIGHTNESS) + 1
    for length in _CHORDS:
        across, down = _step(edges, piece, length)
        slopes = np.rint(np.arctan2(down, across) * (_CHORD_DIRECTIONS / np.pi)).astype(np.int32)
        grade = np.digitize(np.hypot(across, down) / length, _STRAIGHTNESS)
        kinds = slopes % _CHORD_DIRECTIONS * grades + grade
        counts.append(np.bincount(kinds, minlength=_CHORD_DIRECTIONS * grades))
    return unit(np.sqrt(np.concatenate(counts)))
