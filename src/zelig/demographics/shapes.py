"""The stroke shapes of a sample, as one vector for each line's worth of its writing."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from zelig.arrays import Floats, Integers, Mask, Pixels
from zelig.errors import NoHandwritingError
from zelig.ink.descriptors import describe_points, describe_strokes, trace_edges
from zelig.ink.finding import find_ink
from zelig.ink.ink import PITCH, Ink
from zelig.style.codebook import Codebook, fit_codebook

_MOST_PIECES = 12
_PIECE_PIXELS = 3600
_POINT_SPACING = 6
_FEWEST_PIXELS = 48
_SHAPES = 128
_DEPTH = 64
_CODEBOOK_WRITERS = 48


@dataclass(frozen=True, eq=False)
class ShapeReader:
    codebook: Codebook

    def describe(self, ink: Ink) -> Floats:
        return describe_pieces(ink.mask, self.codebook)

    def describe_clip(self, clip: Pixels) -> Floats:
        """The clip is read as a page of its own, with no knowledge of the line around it."""
        try:
            return self.describe(find_ink(255 - np.pad(clip, PITCH)))
        except NoHandwritingError:
            return describe_pieces(np.zeros_like(clip), self.codebook)


def describe_pieces(mask: Mask, codebook: Codebook) -> Floats:
    """(pieces, length), for up to 12 pieces spread over the writing. No row for a speck.

    A pooled vector depends on how much went into it. Pieces of one size make a line and a page
    comparable, and show how much a writer varies even on a single page.
    """
    edges = trace_edges(mask)
    if len(edges.x) < _FEWEST_PIXELS:
        return np.zeros((0, codebook.shapes.size), np.float32)
    points = _points_of_pieces(len(edges.x))
    pieces = np.split(describe_points(edges, points.ravel()), len(points))
    return np.stack([codebook.pool(piece) for piece in pieces], dtype=np.float32)


@cache
def made_up_codebook() -> Codebook:
    """Shapes from synthetic writers.

    They serve as well as real ones, show a model nothing of its test writers, and keep it
    independent of the style encoder.
    """
    from zelig.style.views import invent_relative, redraw
    from zelig.synthetic.writers import make_writer, write_page

    random, descriptors = np.random.default_rng(0), []
    for seed in range(_CODEBOOK_WRITERS):
        mask = find_ink(write_page(make_writer(seed), seed, lines=2)).mask
        varied = redraw(mask, invent_relative(seed, random), random)
        descriptors.append(describe_strokes(varied, _PIECE_PIXELS // _POINT_SPACING)[0])
    return fit_codebook(np.concatenate(descriptors), _SHAPES, _DEPTH)


def _points_of_pieces(pixels: int) -> Integers:
    """(pieces, points). Edges are traced row by row, so a run of them is a band of the page."""
    count = min(max(1, round(pixels / _PIECE_PIXELS)), _MOST_PIECES)
    length = min(pixels // count, _PIECE_PIXELS * 3 // 2)
    starts = np.linspace(0, pixels - length, count).astype(np.int32)
    return np.add.outer(starts, np.arange(0, length, _POINT_SPACING, dtype=np.int32))
