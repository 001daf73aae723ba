"""Ranking known writers by their measurements, whatever resolutions their pages have."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from zelig.arrays import Floats
from zelig.measurements.bayes import fit_writers, group_means
from zelig.measurements.features import DROPPED, LineTable, columns
from zelig.measurements.reference import Reference
from zelig.measurements.units import (
    IS_LENGTH,
    Unit,
    for_bayes,
    in_letter_heights,
    in_millimetres,
    line_weights,
)

USED = ~columns(DROPPED)

_SIZE = columns(("letter_height", "character_width"))
# Standard deviations of log size: of one writer's pages at one resolution, and at any.
_SAME_SCALE, _ANY_SCALE = 0.07, 0.6
_ODDS_OF_SAME_SCALE = 1.5
# With no resolution stated anywhere any will do, since all pages are then given the same.
_NOMINAL_DPI = 300.0


@dataclass(frozen=True, eq=False)
class MeasuredPage:
    table: LineTable
    dpi: float | None


@dataclass(frozen=True, eq=False)
class Weighing:
    evidence: Floats
    """(writers, len(NAMES)): natural logs of likelihood ratios; 0 for features not used."""
    probabilities: Floats
    """(writers,). What they leave over is for an unknown writer, as likely beforehand as not."""
    unit: Unit


class KnownWriters:
    """Naive Bayes fitted twice: on true lengths, and on lengths as ratios to letter height."""

    def __init__(
        self, pages: Sequence[MeasuredPage], writers: Sequence[str], reference: Reference
    ) -> None:
        names, codes = np.unique(np.array(writers, dtype=object), return_inverse=True)
        self.writers: list[str] = names.tolist()
        self._calibration = reference.calibration
        stated = [page.dpi for page in pages if page.dpi]
        self._all_stated = len(stated) == len(pages)
        self._usual_dpi = float(np.median(stated)) if stated else None
        values = np.vstack([self._lengths(page) for page in pages])
        owners = np.repeat(codes, [len(page.table.letters) for page in pages])
        weights = line_weights(np.concatenate([page.table.letters for page in pages]))
        prior = reference.spreads[Unit.MILLIMETRES]
        if not stated:
            prior = replace(prior, mean=np.where(IS_LENGTH, np.nan, prior.mean))
        self._by_length = fit_writers(for_bayes(values), owners, weights, prior=prior)
        self._by_ratio = fit_writers(
            for_bayes(in_letter_heights(values)),
            owners,
            weights,
            prior=reference.spreads[Unit.LETTER_HEIGHTS],
        )

    def weigh(self, page: MeasuredPage) -> Weighing:
        values, weights = self._lengths(page), line_weights(page.table.letters)
        unit = Unit.MILLIMETRES
        if not (self._all_stated and page.dpi):
            evidence = self._by_ratio.evidence(for_bayes(in_letter_heights(values)), weights) * USED
            if self._scale_differs(for_bayes(values), weights, evidence):
                return Weighing(evidence, self._probabilities(evidence), Unit.LETTER_HEIGHTS)
            unit = Unit.PIXELS
        evidence = self._by_length.evidence(for_bayes(values), weights) * USED
        return Weighing(evidence, self._probabilities(evidence), unit)

    def _lengths(self, page: MeasuredPage) -> Floats:
        """A page that states no resolution is taken to have the known pages' usual one."""
        dpi = (page.dpi or self._usual_dpi) if self._usual_dpi else _NOMINAL_DPI
        return in_millimetres(page.table.values, dpi)

    def _scale_differs(self, values: Floats, weights: Floats, by_ratio: Floats) -> bool:
        """Is the writing the wrong size for the writers whom its proportions point to?"""
        mean = group_means(values, weights, np.zeros(len(values), np.intp), 1)[0]
        errors = np.nan_to_num((mean - self._by_length.means)[:, _SIZE].mean(axis=1))
        scores = self._calibration[0] * by_ratio.sum(axis=1)
        same, other = (
            np.logaddexp.reduce(scores - 0.5 * (errors / deviation) ** 2) - np.log(deviation)
            for deviation in (_SAME_SCALE, _ANY_SCALE)
        )
        return bool(other - same > np.log(_ODDS_OF_SAME_SCALE))

    def _probabilities(self, evidence: Floats) -> Floats:
        return probabilities(evidence.sum(axis=1), self._calibration)


def probabilities(scores: Floats, calibration: Floats) -> Floats:
    """Naive Bayes counts related features twice, so its scores (..., writers) are tempered."""
    odds = calibration[0] * scores + calibration[1] - np.log(scores.shape[-1])
    total = np.logaddexp(0, np.logaddexp.reduce(odds, axis=-1, keepdims=True))
    return np.asarray(np.exp(odds - total))
