"""From a model's scores to probabilities for equal priors, and from those to calls."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.metrics.classification import call_figures, equal_class_weights

NO_CALL = -1
CALL_PROBABILITY = 0.8
FEWEST_LETTERS = 80
"""Calls of "male" on a single long line were right only six times in ten."""
FEWEST_WRITERS_OF_A_CLASS = 20
"""Fewer cannot show how often a call is right."""

_MOST_LETTERS = 300
"""Models read no more of a page than this, so more writing is no more evidence."""
_HALF_LETTERS = (0, 5, 10, 20, 40, 80)
_MOST_LOG_ODDS = math.log(49)


@dataclass(frozen=True)
class Calibration:
    """log odds = (slope * score + offset) * letters / (letters + half_letters)."""

    slope: float
    offset: float
    half_letters: float
    calls_right: float | None = None
    """The share of calls that were right for unseen writers, for the class that did worse.

    None if the model has not shown that its calls can be trusted. It then makes none.
    """

    def log_odds(self, scores: Floats, letters: Floats) -> Floats:
        """At most 49 to 1: a few hundred writers cannot support stronger odds."""
        odds = (self.slope * scores + self.offset) * _trust(letters, self.half_letters)
        return np.asarray(np.clip(odds, -_MOST_LOG_ODDS, _MOST_LOG_ODDS))


def strong_class(log_odds: Floats) -> Integers:
    """0 or 1 where the odds are strong enough for a call, and elsewhere NO_CALL."""
    strong = np.abs(log_odds) >= math.log(CALL_PROBABILITY / (1 - CALL_PROBABILITY))
    return np.where(strong, log_odds > 0, NO_CALL)


@dataclass(frozen=True)
class HeldOut:
    """Scores of one size of sample, each from a model that had not seen its writer."""

    scores: Floats
    letters: Floats
    truth: Integers
    writers: Integers

    @property
    def weights(self) -> Floats:
        """They sum to 1. Both classes count the same, and so do the writers within a class."""
        _, first, writer, rows = np.unique(
            self.writers, return_index=True, return_inverse=True, return_counts=True
        )
        return np.asarray((equal_class_weights(self.truth[first]) / rows)[writer])


def fit_calibration(sizes: Sequence[HeldOut]) -> Calibration:
    """Logistic regression over samples of several sizes, such as lines, pages and writers."""
    from scipy.optimize import minimize

    scores, letters, truth, writers, weights = (
        np.concatenate([getattr(size, name) for size in sizes])
        for name in ("scores", "letters", "truth", "writers", "weights")
    )
    fewest = min(len(np.unique(writers[truth == value])) for value in (0, 1))
    spread, sign = float(scores.std()) + 1e-9, 2 * truth - 1

    def cost(line: Floats, half_letters: float) -> float:
        odds = (line[0] * scores / spread + line[1]) * _trust(letters, half_letters)
        # The prior keeps a handful of writers from making the model sure of itself.
        return float(
            2 * fewest * np.average(np.logaddexp(0, -sign * odds), weights=weights)
            + line @ line / 8
        )

    fits = {
        half: minimize(cost, (1.0, 0.0), (half,), bounds=((0, None), (None, None)))
        for half in _HALF_LETTERS
    }
    half = min(fits, key=lambda half: fits[half].fun)
    fitted = Calibration(float(fits[half].x[0] / spread), float(fits[half].x[1]), half)

    calls = strong_class(fitted.log_odds(scores, letters) * (letters >= FEWEST_LETTERS))
    figures = call_figures(truth, calls, weights, ("0", "1"))
    right = float(np.min([figures["calls_right_0"], figures["calls_right_1"]]))
    trusted = fewest >= FEWEST_WRITERS_OF_A_CLASS and right >= CALL_PROBABILITY
    return replace(fitted, calls_right=right if trusted else None)


def _trust(letters: Floats, half_letters: float) -> Floats:
    read = np.clip(letters, 1, _MOST_LETTERS)
    return np.asarray(read / (read + half_letters))
