"""Every figure of merit for one trait, with intervals over writers and a baseline beside it."""

import math
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.demographics.classes import CLASSES, Trait
from zelig.demographics.labels import group_means
from zelig.demographics.splits import FEWEST_GROUPS
from zelig.metrics.classification import call_figures, classification_figures, equal_class_weights

_DRAWS = 300
_NUDGE = 1e-9


@dataclass(frozen=True, eq=False)
class Answers:
    """What a model said of some clips, lines, pages or writers."""

    truth: Integers
    log_odds: Floats
    writers: Integers
    calls: Integers | None = None

    def pooled(self, groups: Integers) -> "Answers":
        """One answer for each group: the mean of its log odds."""
        _, first, group = np.unique(groups, return_index=True, return_inverse=True)
        return Answers(self.truth[first], group_means(self.log_odds, group), self.writers[first])


@dataclass(frozen=True)
class Figure:
    value: float
    low: float
    high: float
    """The 95% interval is NaN if a class has too few writers to draw from."""
    majority: float | None
    """What always answering the larger class scores."""

    def __str__(self) -> str:
        if math.isnan(self.value):
            return "\u2013"
        interval = "" if math.isnan(self.low) else f" ({100 * self.low:.0f}-{100 * self.high:.0f})"
        return f"{100 * self.value:.1f}{interval}"


@dataclass(frozen=True)
class Figures:
    trait: Trait
    level: str
    test_set: str
    """"balanced" weighs both classes equally, and "skewed" leaves them as they are."""
    samples: int
    writers: int
    figures: dict[str, Figure]


def both_test_sets(answers: Answers, trait: Trait, level: str, balanced: bool) -> list[Figures]:
    """`balanced` says that the odds are for equal priors, and not for this set's mix of classes.

    On the other kind of test set they are moved by that mix.
    """
    prior = _prior(answers.truth)
    shifts = (0.0, prior) if balanced else (-prior, 0.0)
    return [
        measure_answers(answers, trait, level, test_set, shift)
        for test_set, shift in zip(("balanced", "skewed"), shifts, strict=True)
    ]


def measure_answers(
    answers: Answers, trait: Trait, level: str, test_set: str, shift: float = 0.0
) -> Figures:
    names, balanced = CLASSES[trait], test_set == "balanced"

    def figures(rows: Integers, log_odds: Floats, calls: Integers | None) -> dict[str, float]:
        truth = answers.truth[rows]
        weights = equal_class_weights(truth) if balanced else np.ones(len(truth))
        found = classification_figures(truth, log_odds[rows], weights, names)
        return found if calls is None else found | call_figures(truth, calls[rows], weights, names)

    writers, writer = np.unique(answers.writers, return_inverse=True)
    every, log_odds = np.arange(len(writer)), answers.log_odds + shift
    # One bootstrap serves all the figures: each draw repeats a writer's rows as often as drawn.
    shares = np.full(len(writers), 1 / len(writers))
    enough = min(len(set(writer[answers.truth == value])) for value in (0, 1)) >= FEWEST_GROUPS
    draws = np.random.default_rng(0).multinomial(len(writers), shares, _DRAWS if enough else 0)
    drawn = [figures(np.repeat(every, times[writer]), log_odds, answers.calls) for times in draws]
    prior = _prior(answers.truth) * (_NUDGE if balanced else 1)
    majority = figures(every, np.full(len(every), prior), None)
    found = {
        name: Figure(value, *_interval([draw[name] for draw in drawn]), majority.get(name))
        for name, value in figures(every, log_odds, answers.calls).items()
    }
    return Figures(trait, level, test_set, len(every), len(writers), found)


def _prior(truth: Integers) -> float:
    zeros, ones = np.bincount(truth, minlength=2).clip(1)
    return math.log(ones / zeros)


def _interval(values: list[float]) -> tuple[float, float]:
    known = [value for value in values if not math.isnan(value)]
    low, high = np.percentile(known or [math.nan], [2.5, 97.5])
    return float(low), float(high)
