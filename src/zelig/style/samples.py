"""What one writer's pages teach the encoder: pooled views that differ in known ways."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers, Mask
from zelig.ink.descriptors import describe_strokes
from zelig.ink.ink import PITCH
from zelig.ink.size import stroke_pitch
from zelig.style.codebook import Codebook
from zelig.style.encoder import MOST_POINTS
from zelig.style.sizing import zoom_mask
from zelig.style.views import (
    cut_passage,
    cut_word,
    find_word_boxes,
    invent_relative,
    redraw,
    wobble,
)

_WORDS_PER_RELATIVE = 12
_PENS_PER_PASSAGE = 3
_WORD_POINTS = 200
_PASSAGE_POINTS = 1000
_MISSIZED = ((cut_word, 40, _WORD_POINTS), (cut_passage, 16, _PASSAGE_POINTS))


@dataclass(frozen=True)
class Variation:
    """Pooled vectors of one writer and of invented relatives."""

    words: Floats
    """(relatives, words, pooled length): other text, each time with another pen."""
    pens: Floats
    """(relatives, pens, pooled length): the same passage with other pens."""
    pages: Floats
    """(pages, pooled length): the writer's real pages."""


class WriterViews:
    """Draws seeded training views from the standard-size masks of one writer's pages."""

    def __init__(self, masks: Sequence[Mask], seed: Sequence[int]) -> None:
        self._pages = [(mask, find_word_boxes(mask)) for mask in masks]
        self._rng = np.random.default_rng(seed)

    def descriptors(self, words: int = 24, points: int = 16) -> Floats:
        """Local descriptors of a few words, from which to learn the common shapes."""
        relatives = (invent_relative(number, self._rng) for number in range(words))
        return np.vstack([describe_strokes(self._word(shape), points)[0] for shape in relatives])

    def missized(self, codebook: Codebook) -> list[tuple[Floats, Floats]]:
        """For words and for passages: views sized by their own stroke spacing, as a query is,
        with the logarithm of the zoom that would put each right."""
        rng, kinds = self._rng, []
        for cut, count, points in _MISSIZED:
            pooled, errors = [], []
            for number in range(count):
                shape = wobble(rng, 1.5, 0) @ invent_relative(number % 4, rng)
                view = redraw(cut(*self._page(), rng), shape, rng)
                pitch = np.clip(stroke_pitch(view) or PITCH, 0.4 * PITCH, 2.5 * PITCH)
                zoom = PITCH / pitch * np.exp(rng.normal(0, 0.05))
                pooled.append(codebook.pool(describe_strokes(zoom_mask(view, zoom), points)[0]))
                errors.append(-np.log(zoom))
            kinds.append((np.array(pooled), np.array(errors, dtype=np.float32)))
        return kinds

    def variation(self, codebook: Codebook, relatives: int) -> Variation:
        def pool(masks: Sequence[Mask], points: int) -> Floats:
            return np.array([codebook.pool(describe_strokes(mask, points)[0]) for mask in masks])

        rng, words, pens = self._rng, [], []
        for number in range(relatives):
            shape = invent_relative(number, rng)
            words.append(
                pool([self._word(shape) for _ in range(_WORDS_PER_RELATIVE)], _WORD_POINTS)
            )
            passage = cut_passage(*self._page(), rng)
            shapes = [wobble(rng, 1, 0.06) @ shape for _ in range(_PENS_PER_PASSAGE)]
            pens.append(pool([redraw(passage, one, rng) for one in shapes], _PASSAGE_POINTS))
        pages = pool([mask for mask, _ in self._pages], MOST_POINTS)
        return Variation(np.array(words), np.array(pens), pages)

    def _page(self) -> tuple[Mask, Integers]:
        return self._pages[self._rng.integers(len(self._pages))]

    def _word(self, shape: Floats) -> Mask:
        rng = self._rng
        return redraw(cut_word(*self._page(), rng), wobble(rng, 2, 0.1) @ shape, rng)
