"""The words of a line: its ink, split where the white space is wide for this writer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.ink.ink import PITCH
from zelig.ink.lines import Line
from zelig.ink.runs import Patch
from zelig.ink.slant import page_slant

_BAND = 1.0 * PITCH
_USUAL_SPACE = 1.35 * PITCH
_NARROWEST_SPACE = 0.3 * PITCH
_LONGEST_MEAN_WORD = 9 * PITCH
_PRIOR_GAPS = 6
_FEWEST_RUNS = 1.3 * PITCH


@dataclass(frozen=True, eq=False)
class Word(Patch):
    """With the dots and punctuation that stand beside it."""


@dataclass(frozen=True, eq=False)
class _Blocks:
    """Stretches of a line that white space parts, once the slant is taken out."""

    left: Floats
    right: Floats
    middles: Floats
    """Where each piece of ink stands."""
    piece: Integers
    """Of each run."""

    @property
    def gaps(self) -> Floats:
        return np.subtract(self.left[1:], self.right[:-1])


def find_words(line: Line) -> list[Word]:
    """From left to right, whichever way the script runs. For a whole page use find_page_words."""
    return find_page_words([line])[0]


def find_page_words(lines: Sequence[Line], slant: float | None = None) -> list[list[Word]]:
    """Each line's words. Together, the lines tell better how wide this writer's spaces are."""
    lean = 1 / np.tan(np.radians(page_slant(lines) if slant is None else slant))
    blocks = [_blocks(line, lean) for line in lines]
    gaps = np.concatenate([np.zeros(0), *(part.gaps for part in blocks)])
    written = sum(float((part.right - part.left).sum()) for part in blocks)
    space = min(
        _narrowest_space(gaps), _space_for_count(gaps, written / _LONGEST_MEAN_WORD - len(lines))
    )
    return [
        [Word(*word) for word in line.runs.grouped(_word_of_runs(part, space))]
        for line, part in zip(lines, blocks, strict=True)
    ]


def _blocks(line: Line, lean: float) -> _Blocks:
    runs, below = line.runs, line.below_centre
    start = runs.start + below * lean
    piece = runs.component - runs.component.min()
    sizes = np.bincount(piece)
    # Loops and bars reach over the spaces, and dots and commas stand in them.
    body = np.abs(below) < _BAND
    left, right = np.full(len(sizes), np.inf), np.full(len(sizes), -np.inf)
    np.minimum.at(left, piece, np.where(body, start, np.inf))
    np.maximum.at(right, piece, np.where(body, start + runs.length, -np.inf))
    left[sizes < 0.6 * PITCH] = np.inf
    middles = np.bincount(piece, start) / np.maximum(sizes, 1)
    order = np.argsort(left)[: np.isfinite(left).sum()]
    middles[order] = (left[order] + right[order]) / 2
    left, right = left[order], np.maximum.accumulate(right[order])
    breaks = np.flatnonzero(left[1:] > right[:-1])
    left, right = np.append(left[:1], left[breaks + 1]), np.append(right[breaks], right[-1:])
    return _Blocks(left, right, middles, piece)


def _narrowest_space(gaps: Floats) -> float:
    """Midway between the gaps within words and those between them, on a square-root scale."""
    roots = np.sqrt(np.minimum(gaps, 5 * PITCH))
    usual = split = np.sqrt(_USUAL_SPACE)
    for _ in range(5):
        narrow, wide = roots[roots < split], roots[roots >= split]
        within = (narrow.sum() + 0.6 * usual * _PRIOR_GAPS) / (len(narrow) + _PRIOR_GAPS)
        between = (wide.sum() + 1.4 * usual * _PRIOR_GAPS) / (len(wide) + _PRIOR_GAPS)
        split = (within + between) / 2
    return float(split**2)


def _space_for_count(gaps: Floats, fewest: float) -> float:
    """Cramped writing, and Arabic, has spaces that are barely wider than its other gaps."""
    if fewest < _PRIOR_GAPS or not len(gaps):
        return np.inf
    return max(_NARROWEST_SPACE, float(np.sort(gaps)[-min(len(gaps), round(fewest))]))


def _word_of_runs(blocks: _Blocks, space: float) -> Integers:
    gaps = blocks.gaps
    cuts = (blocks.right[:-1] + gaps / 2)[gaps >= space]
    widths = gaps[gaps >= space]
    # A stray mark is no word: it joins the nearer of its neighbours.
    words = np.searchsorted(cuts, blocks.middles)[blocks.piece]
    small = np.bincount(words, minlength=len(cuts) + 1) < _FEWEST_RUNS
    before, after = np.append(np.inf, widths), np.append(widths, np.inf)
    closed = (small & (after <= before))[:-1] | (small & (before < after))[1:]
    return np.searchsorted(cuts[~closed], blocks.middles)[blocks.piece]
