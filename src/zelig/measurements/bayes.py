"""The modified Gaussian naive Bayes, in NumPy alone so that `identify` starts quickly.

It differs from the textbook's in four ways. A writer's variance is shrunk toward that of all
writers, because a few lines say little about it. The mean of a sample's lines is scored, with a
variance that never falls below the drift from one page to the next. Any feature may stray, as
stroke width does with another pen, so none can decide alone. And a missing value says nothing.
"""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers

SHRINKAGE = 20.0
DRIFT = 0.3

_STRAY = 0.02
_STRONGEST = 4.0
_PRIOR_LINES = 10
_PRIOR_WRITERS = 5


@dataclass(frozen=True, eq=False)
class Spread:
    """How each feature varies among people. Every array is (features,)."""

    mean: Floats
    between: Floats
    """The variance of writers' means."""
    within: Floats
    """The variance of one writer's lines."""


@dataclass(frozen=True, eq=False)
class WriterModel:
    means: Floats
    """(writers, features), like the next two."""
    variances: Floats
    lines: Floats
    """How many lines' worth each mean comes from."""
    drift: Floats
    """(features,): the variance of the difference between two pages, however long they are."""
    spread: Spread

    def evidence(self, values: Floats, weights: Floats) -> Floats:
        """(writers, features): the natural log of how much likelier these lines, all by one
        person, are from each writer than from anyone at all.
        """
        (mean,), (lines,) = group_means(values, weights, np.zeros(len(values), np.intp), 1)
        with np.errstate(divide="ignore", invalid="ignore"):
            own = self.variances * (1 / lines + 1 / self.lines) + self.drift
            anyone = self.spread.between + self.spread.within / lines + self.drift
            ratio = _log_normal(mean - self.means, own) - _log_normal(
                mean - self.spread.mean, anyone
            )
            bounded = np.logaddexp(
                np.minimum(ratio, _STRONGEST) + np.log1p(-_STRAY), np.log(_STRAY)
            )
        return np.asarray(np.nan_to_num(bounded))


def fit_writers(
    values: Floats,
    writers: Integers,
    weights: Floats,
    *,
    shrinkage: float = SHRINKAGE,
    drift: float | Floats = DRIFT,
    prior: Spread | None = None,
) -> WriterModel:
    """From lines' (n, features) values, and their writers numbered from 0.

    `shrinkage` is how many lines' worth the pooled variance counts for in each writer's, and
    `drift` is a share of the pooled variance. A `prior` stands in for what few writers cannot show.
    """
    count = int(writers.max()) + 1
    means, lines = group_means(values, weights, writers, count)
    squares = np.nan_to_num(group_means((values - means[writers]) ** 2, weights, writers, count)[0])
    squares, freedom = squares * lines, np.maximum(lines - 1, 0)
    spread = _spread(means, squares.sum(axis=0), freedom.sum(axis=0), prior)
    trust = shrinkage + 1e-6
    variances = (squares + trust * spread.within) / (freedom + trust)
    return WriterModel(means, variances, lines, drift * spread.within, spread)


def group_means(
    values: Floats, weights: Floats, groups: Integers, count: int
) -> tuple[Floats, Floats]:
    """Each group's weighted mean of each column, and the weight behind it. NaN weighs nothing."""
    known = np.isfinite(values)
    cells = (groups[:, None] * values.shape[1] + np.arange(values.shape[1]))[known]
    weight = np.broadcast_to(weights[:, None], values.shape)[known]
    totals, sums = (
        np.bincount(cells, part, count * values.shape[1]).reshape(count, -1)
        for part in (weight, weight * values[known])
    )
    return sums / np.where(totals > 0, totals, np.nan), totals


def _spread(means: Floats, squares: Floats, freedom: Floats, prior: Spread | None) -> Spread:
    known = np.isfinite(means).sum(axis=0)
    mean = np.nansum(means, axis=0) / np.maximum(known, 1)
    between = np.nansum((means - mean) ** 2, axis=0) / np.maximum(known, 1)
    if prior is None:
        within = np.where(freedom > 0, squares / np.maximum(freedom, 1e-9), between)
        return Spread(mean, between, within + 1e-9 * between + 1e-12)
    own = known / (known + _PRIOR_WRITERS)
    return Spread(
        np.where(np.isnan(prior.mean), mean, own * mean + (1 - own) * prior.mean),
        own * between + (1 - own) * prior.between,
        (squares + _PRIOR_LINES * prior.within) / (freedom + _PRIOR_LINES),
    )


def _log_normal(error: Floats, variance: Floats) -> Floats:
    return np.asarray(-0.5 * (error**2 / variance + np.log(variance)))
