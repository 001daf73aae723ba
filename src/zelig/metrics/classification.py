"""Figures of merit for two classes, from log odds of class 1 and optional row weights."""

import math

import numpy as np

from zelig.arrays import Floats, Integers

_CALIBRATION_BINS = 10


def probability(log_odds: Floats | float) -> Floats:
    return np.asarray((1 + np.tanh(np.asarray(log_odds, np.float64) / 2)) / 2)


def equal_class_weights(truth: Integers) -> Floats:
    """Row weights that make a test set balanced without dropping any of it."""
    return np.asarray(0.5 / np.bincount(truth)[truth])


def classification_figures(
    truth: Integers, log_odds: Floats, weights: Floats, classes: tuple[str, str]
) -> dict[str, float]:
    """Accuracy, precision, recall, F1, AUC and calibration, by name.

    Class 1 is answered where the log odds are above 0. A class that is never answered has
    precision 0. Everything is NaN unless both classes are present.
    """
    share = weights / weights.sum()
    confusion = np.bincount(2 * truth + (log_odds > 0), share, minlength=4).reshape(2, 2)
    right, actual, answered = confusion.diagonal(), confusion.sum(axis=1), confusion.sum(axis=0)
    by_class = {
        "precision": _ratio(right, answered),
        "recall": _ratio(right, actual),
        "f1": _ratio(2 * right, actual + answered),
    }
    figures = {"accuracy": right.sum(), "balanced_accuracy": by_class["recall"].mean()}
    for name, values in by_class.items():
        figures |= {f"{name}_{kind}": value for kind, value in zip(classes, values, strict=True)}
        figures |= {f"{name}_macro": values.mean(), f"{name}_weighted": values @ actual}
    chance = probability(log_odds)
    figures["auc"] = area_under_curve(truth, log_odds)
    figures["brier"] = share @ (chance - truth) ** 2
    figures["calibration_error"] = calibration_error(truth, chance, share)
    return {name: float(value) if actual.all() else math.nan for name, value in figures.items()}


def area_under_curve(truth: Integers, scores: Floats) -> float:
    """The chance that a row of class 1 outscores a row of class 0; a tie counts half."""
    zeros, ones = np.sort(scores[truth == 0]), np.sort(scores[truth == 1])
    if not len(zeros) or not len(ones):
        return math.nan
    beaten = np.searchsorted(zeros, ones, "left") + np.searchsorted(zeros, ones, "right")
    return float(beaten.mean() / 2 / len(zeros))


def calibration_error(truth: Integers, chance: Floats, weights: Floats) -> float:
    """The mean gap between stated and observed frequency, over ten bins of probability."""
    gaps = np.bincount(_bins(chance), weights * (chance - truth))
    return float(np.abs(gaps).sum() / weights.sum())


def call_figures(
    truth: Integers, calls: Integers, weights: Floats, classes: tuple[str, str]
) -> dict[str, float]:
    """The share of rows that get a call (0 or 1, not -1), and of each class's calls that hold."""
    figures = {"called": float(weights[calls >= 0].sum() / weights.sum())}
    for number, name in enumerate(classes):
        made = weights[calls == number].sum()
        right = weights[(calls == number) & (truth == number)].sum()
        figures[f"calls_right_{name}"] = float(right / made) if made else math.nan
    return figures if np.ptp(truth) else dict.fromkeys(figures, math.nan)


def _bins(chance: Floats) -> Integers:
    return np.minimum((chance * _CALIBRATION_BINS).astype(np.int64), _CALIBRATION_BINS - 1)


def _ratio(parts: Floats, wholes: Floats) -> Floats:
    return np.asarray(np.divide(parts, wholes, out=np.zeros(2), where=wholes > 0))
