"""Confidence intervals that respect that pages of one writer are not independent."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Integers


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float


def interval_over_writers(
    statistic: Callable[[Integers], float],
    writers: Sequence[str] | Integers,
    draws: int = 500,
    seed: int = 0,
) -> Estimate:
    """A percentile bootstrap that draws whole writers.

    `statistic` takes indices of rows, and `writers` names each row's writer. Draws for which the
    statistic is NaN are left out.
    """
    _, codes, counts = np.unique(np.asarray(writers), return_inverse=True, return_counts=True)
    rows = np.split(np.argsort(codes, kind="stable"), np.cumsum(counts)[:-1])
    drawn = np.random.default_rng(seed).integers(len(rows), size=(draws, len(rows)))
    values = np.array([statistic(np.concatenate([rows[i] for i in draw])) for draw in drawn])
    values = values[~np.isnan(values)]
    low, high = np.percentile(values, [2.5, 97.5]) if len(values) else (np.nan, np.nan)
    return Estimate(float(statistic(np.arange(len(codes)))), float(low), float(high))
