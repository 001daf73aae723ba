"""Fitting a shape model. Settings and calibration come from leaving out one writer at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.demographics.calibration import Calibration, HeldOut, fit_calibration
from zelig.demographics.classes import UNKNOWN, Trait
from zelig.demographics.heads import Candidate, Head, fit_candidates
from zelig.demographics.labels import (
    Label,
    class_numbers,
    group_means,
    writer_keys,
    writer_names,
)
from zelig.demographics.panel import fit_panel
from zelig.demographics.shape_model import ShapeModel
from zelig.errors import UsageError
from zelig.metrics.classification import area_under_curve, equal_class_weights
from zelig.style.codebook import Codebook


@dataclass(frozen=True, eq=False)
class Described:
    """A labelled page or line as a model reads it: one row of `parts` for each piece or clip."""

    label: Label
    parts: Floats
    letters: float


@dataclass(frozen=True, eq=False)
class _Rows:
    """Pieces, samples or writers."""

    likeness: Floats
    letters: Floats
    writers: Integers


def fit_shape_model(
    sets: Sequence[Sequence[Described]], codebook: Codebook, traits: Sequence[Trait]
) -> ShapeModel:
    """Learn from all the sets, and choose settings and calibrate on the first."""
    samples = [sample for own in sets for sample in own]
    labels = [sample.label for sample in samples]
    names, writers = np.unique(writer_names(labels), return_inverse=True)
    counts = np.array([len(sample.parts) for sample in samples])
    sample_of_piece = np.repeat(np.arange(len(samples)), counts)
    pieces = np.concatenate([sample.parts for sample in samples])
    panel = fit_panel(pieces, writers[sample_of_piece])

    likeness, letters = panel.likeness(pieces), np.array([sample.letters for sample in samples])
    of_piece, everyone = writers[sample_of_piece], np.arange(len(names))
    piece_letters = np.minimum(letters / counts, np.median(letters / counts))[sample_of_piece]
    sizes = (
        _Rows(likeness, piece_letters, of_piece),
        _Rows(group_means(likeness, sample_of_piece), letters, writers),
        _Rows(group_means(likeness, of_piece), np.bincount(writers, letters), everyone),
    )
    origin = np.full(len(names), len(sets))
    np.minimum.at(origin, writers, np.repeat(np.arange(len(sets)), [len(own) for own in sets]))

    heads, calibrations = {}, {}
    for trait in traits:
        truth = np.full(len(names), UNKNOWN)
        np.maximum.at(truth, writers, class_numbers(labels, trait))
        heads[trait], calibrations[trait] = _fit_trait(sizes, truth, origin)
    return ShapeModel(codebook, panel, heads, calibrations, writer_keys(names))


def _fit_trait(
    sizes: Sequence[_Rows], truth: Integers, origin: Integers
) -> tuple[Head, Calibration]:
    # Classes are balanced within each set, or the pen and paper of a set would stand for a class.
    weights = np.zeros(len(truth))
    for number in np.unique(origin):
        own = (origin == number) & (truth != UNKNOWN)
        if len(np.unique(truth[own])) == 2:
            weights[own] = equal_class_weights(truth[own]) * own.sum()

    if not weights[origin == 0].any():
        raise UsageError("too few writers of one class could be read; add some, or check the pages")

    def held_out(candidate: Candidate, among: Floats) -> list[HeldOut]:
        found = []
        for rows in sizes:
            kept = among[rows.writers] > 0
            writers = rows.writers[kept]
            scores = candidate.held_out_scores(rows.likeness[kept], writers)
            found.append(HeldOut(scores, rows.letters[kept], truth[writers], writers))
        return found

    def merit(candidate: Candidate) -> float:
        pieces, _, writers = held_out(candidate, weights * (origin == 0))
        return sum(area_under_curve(size.truth, size.scores) for size in (pieces, writers))

    best = max(fit_candidates(sizes[-1].likeness, truth, weights), key=merit)
    return best.head, fit_calibration(held_out(best, weights * (origin == 0)))
