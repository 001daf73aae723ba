"""How well scores rank the right writer first."""

import numpy as np

from zelig.arrays import Booleans, Floats


def average_precision(scores: Floats, relevant: Booleans) -> float:
    """The mean of the precisions at the ranks of the relevant items. Ties count against them."""
    ranks = np.flatnonzero(relevant[np.lexsort((relevant, -scores))]) + 1
    return float(np.mean(np.arange(1, len(ranks) + 1) / ranks)) if len(ranks) else 0.0


def equal_error_rate(same: Floats, different: Floats) -> float:
    """The error rate at the threshold that rejects as many true pairs as it accepts false ones."""
    if not len(same) or not len(different):
        return float("nan")
    thresholds = np.append(np.unique(same), np.inf)
    rejected = np.searchsorted(np.sort(same), thresholds) / len(same)
    accepted = 1 - np.searchsorted(np.sort(different), thresholds) / len(different)
    return float(np.maximum(rejected, accepted).min())
