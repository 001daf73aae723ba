"""Fitting an encoder, or adapting one. Every step has a closed form; none needs a network."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any, TypeVar

import numpy as np
import scipy.linalg

from zelig.arrays import Floats, Mask
from zelig.style.codebook import Codebook, fit_codebook
from zelig.style.encoder import Encoder
from zelig.style.samples import Variation, WriterViews
from zelig.style.scatter import Scatter, with_ridge
from zelig.style.sizing import Sizer

Value = TypeVar("Value")
Mapper = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]
"""Like the built-in `map`, perhaps on other cores."""

Writers = Iterable[Sequence[Mask]]
"""For each writer, the standard-size masks of their pages. It is read more than once."""

PASSES_TO_FIT = 3
_SHAPES = 64
_DEPTH = 64
_DIMENSIONS = 1024
_RELATIVES = 8
# Pooling a page averages out its text, but nothing else, so the rest weighs more than it shows.
_NUISANCE_WEIGHTS = {"text": 1.0, "pen": 3.5, "amount": 6.0, "redrawing": 2.0, "occasion": 0.5}
_NUISANCE_RIDGE = 0.06
_SIZE_RIDGE = 0.7
# In adapting, the old encoder counts for as much as this many writers.
_PRIOR_WRITERS_FOR_MEAN = 10
_PRIOR_WRITERS_FOR_NUISANCE = 100


def fit_encoder(
    writers: Writers, seed: int = 0, mapper: Mapper = map, shapes: int = _SHAPES
) -> Encoder:
    """A new encoder, from `PASSES_TO_FIT` passes over the writers."""
    descriptors = _each_writer(WriterViews.descriptors, writers, (seed, 0), mapper)
    codebook = fit_codebook(np.vstack(list(descriptors)), shapes, _DEPTH, seed)
    missized = partial(WriterViews.missized, codebook=codebook)
    sizer = _fit_sizer(_each_writer(missized, writers, (seed, 1), mapper), codebook)
    variation = partial(WriterViews.variation, codebook=codebook, relatives=_RELATIVES)
    nuisance, centres = _gather(_each_writer(variation, writers, (seed, 2), mapper))
    mean = centres.mean(axis=0)
    return Encoder(codebook, sizer, mean, _discriminant(nuisance, centres - mean))


def adapt_encoder(
    encoder: Encoder, writers: Writers, seed: int = 0, mapper: Mapper = map
) -> Encoder:
    """`encoder`, centred on these writers and damping what varies within their writing.

    The fewer the writers, the less it changes.
    """
    variation = partial(WriterViews.variation, codebook=encoder.codebook, relatives=1)
    pooled_means = []

    def projected() -> Iterator[Variation]:
        for seen in _each_writer(variation, writers, (seed, 2), mapper):
            pooled_means.append(seen.pages.mean(axis=0))
            yield Variation(*(views @ encoder.projection for views in vars(seen).values()))

    nuisance, _ = _gather(projected())
    count = len(pooled_means)
    shift = np.mean(pooled_means, axis=0) - encoder.mean
    mean = encoder.mean + shift * count / (count + _PRIOR_WRITERS_FOR_MEAN)
    root = scipy.linalg.cholesky(with_ridge(nuisance, _PRIOR_WRITERS_FOR_NUISANCE / count))
    projection = scipy.linalg.solve_triangular(root, encoder.projection.T, trans="T").T
    return replace(encoder, mean=mean, projection=projection)


def _each_writer(
    draw: Callable[[WriterViews], Value], writers: Writers, seed: tuple[int, int], mapper: Mapper
) -> Iterator[Value]:
    return mapper(partial(_draw, draw, seed), enumerate(writers))


def _draw(
    draw: Callable[[WriterViews], Value], seed: tuple[int, int], writer: tuple[int, Sequence[Mask]]
) -> Value:
    number, masks = writer
    return draw(WriterViews(masks, (*seed, number)))


def _fit_sizer(writers: Iterable[list[tuple[Floats, Floats]]], codebook: Codebook) -> Sizer:
    """Ridge regression, read from the covariance of the pooled vectors with their size errors."""
    length = codebook.shapes.size + 1
    scatters, sums = [Scatter(length), Scatter(length)], np.zeros((2, length), np.float32)
    for kinds in writers:
        for kind, (pooled, errors) in enumerate(kinds):
            rows = np.c_[pooled, errors]
            scatters[kind].add(rows)
            sums[kind] += rows.sum(axis=0)
    weights, offsets = [], []
    for scatter, total in zip(scatters, sums, strict=True):
        mean = total / scatter.freedom
        covariance = scatter.mean() - np.outer(mean, mean)
        ridged = with_ridge(covariance[:-1, :-1], _SIZE_RIDGE)
        weights.append(scipy.linalg.cho_solve(scipy.linalg.cho_factor(ridged), covariance[:-1, -1]))
        offsets.append(mean[-1] - mean[:-1] @ weights[-1])
    return Sizer(np.array(weights), np.array(offsets))


def _gather(writers: Iterable[Variation]) -> tuple[Floats, Floats]:
    """The covariance of what varies within a hand, and each hand's centre."""
    scatters: dict[str, Scatter] = {}
    centres = []
    for seen in writers:
        words, passages = seen.words.mean(axis=1), seen.pens.mean(axis=1)
        groups = {
            "text": seen.words,
            "pen": seen.pens,
            "amount": np.stack([words, passages], axis=1),
            "redrawing": np.array([[words[0], seen.pages.mean(axis=0)]]),
            "occasion": seen.pages[None],
        }
        scatters = scatters or {name: Scatter(words.shape[1]) for name in groups}
        for name, scatter in scatters.items():
            scatter.add_spread(groups[name])
        centres.append((words + passages) / 2)
    weighted = (scatters[name].mean() * weight for name, weight in _NUISANCE_WEIGHTS.items())
    return reduce(np.add, weighted), np.vstack(centres)


def _discriminant(nuisance: Floats, centres: Floats) -> Floats:
    """Whitens the nuisance (WCCN), then keeps the directions in which the hands differ most."""
    root = scipy.linalg.cholesky(with_ridge(nuisance, _NUISANCE_RIDGE))
    whitened = scipy.linalg.solve_triangular(root, centres.T, trans="T")
    directions = scipy.linalg.svd(whitened, full_matrices=False)[0]
    kept = directions[:, : min(_DIMENSIONS, len(centres) - 1)]
    return np.asarray(scipy.linalg.solve_triangular(root, kept))
