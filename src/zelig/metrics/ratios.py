"""How good likelihood ratios are. Every argument is an array of log10 ratios."""

import numpy as np

from zelig.arrays import Floats

_BOUND_STEP = 0.01
_WIDEST_BOUND = 9


def cllr(same: Floats, different: Floats) -> float:
    """The cost of the ratios in bits (Brummer and du Preez, 2006): 0 is perfect, 1 says nothing.

    It is the mean of log2(1 + 1/LR) over true pairs, averaged with log2(1 + LR) over false ones.
    """
    if not len(same) or not len(different):
        return float("nan")
    costs = np.logaddexp(0, -np.log(10) * same), np.logaddexp(0, np.log(10) * different)
    return float((costs[0].mean() + costs[1].mean()) / (2 * np.log(2)))


def best_recalibration(same: Floats, different: Floats) -> tuple[Floats, Floats]:
    """The ratios under the order-keeping map that best suits the pairs (isotonic regression)."""
    from scipy.optimize import isotonic_regression

    levels, level = np.unique(np.concatenate([same, different]), return_inverse=True)
    true = np.bincount(level[: len(same)], minlength=len(levels)) / len(same)
    false = np.bincount(level[len(same) :], minlength=len(levels)) / len(different)
    posterior = isotonic_regression(true / (true + false), weights=true + false).x.clip(0, 1)
    with np.errstate(divide="ignore"):
        ratios = (np.log10(posterior) - np.log10(1 - posterior))[level]
    return ratios[: len(same)], ratios[len(same) :]


def minimum_cllr(same: Floats, different: Floats) -> float:
    """The part of Cllr that no better calibration could remove."""
    if not len(same) or not len(different):
        return float("nan")
    return cllr(*best_recalibration(same, different))


def supported_bounds(same: Floats, different: Floats) -> tuple[float, float]:
    """The empirical lower and upper bound (ELUB; Vergeer and others, 2016).

    Between them, deciding by the ratios costs less than deciding without them, even with one more
    pair of each kind that misleads as badly as can be.
    """
    thresholds = np.arange(-_WIDEST_BOUND, _WIDEST_BOUND, _BOUND_STEP)
    missed = (np.searchsorted(np.sort(same), thresholds, "right") + 1) / (len(same) + 1)
    above = len(different) - np.searchsorted(np.sort(different), thresholds, "right")
    cost = missed + 10**thresholds * (above + 1) / (len(different) + 1)
    useless = thresholds[cost > np.minimum(1, 10**thresholds)]
    lower = useless[useless <= 0].max(initial=-_WIDEST_BOUND) + _BOUND_STEP
    upper = useless[useless >= 0].min(initial=_WIDEST_BOUND) - _BOUND_STEP
    return min(round(float(lower), 2), 0.0), max(round(float(upper), 2), 0.0)
