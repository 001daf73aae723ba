"""How ratios fared on pairs whose writers are known, by the amount of writing."""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.metrics.ratios import cllr, supported_bounds

AMOUNTS = ("a word or two", "a line or two", "several lines")
_LETTERS_BETWEEN_AMOUNTS = (12, 60)
CLASSES = tuple((less, more) for more in range(len(AMOUNTS)) for less in range(more + 1))
QUANTILES = (np.arange(200) + 0.5) / 200


@dataclass(frozen=True)
class Performance:
    """Cross-validated by writer. Ratios are log10, and rates are shares from 0 to 1."""

    amounts: str
    """Such as "a line or two against several lines"."""
    bounds: tuple[float, float]
    """The lowest and highest ratio that these pairs can support."""
    same_pairs: int
    different_pairs: int
    same: tuple[float, ...]
    """The ratios of same-writer pairs at `QUANTILES`, which are evenly spaced."""
    different: tuple[float, ...]
    cllr: float
    same_below_1: float
    same_below_hundredth: float
    different_above_1: float
    different_above_100: float


def amount_class(letters: Floats | float, other_letters: Floats | float) -> Integers:
    """The place in `CLASSES` of each pair."""
    one, other = (np.digitize(n, _LETTERS_BETWEEN_AMOUNTS) for n in (letters, other_letters))
    less, more = np.minimum(one, other), np.maximum(one, other)
    return np.asarray(more * (more + 1) // 2 + less)


def measure_performance(
    place: int, same: Floats, different: Floats, widest: tuple[float, float]
) -> Performance:
    lower, upper = np.clip(supported_bounds(same, different), *widest).tolist()
    same, different = same.clip(lower, upper), different.clip(lower, upper)
    return Performance(
        " against ".join(AMOUNTS[amount] for amount in CLASSES[place]),
        (lower, upper),
        len(same),
        len(different),
        tuple(np.quantile(same, QUANTILES).round(2).tolist()),
        tuple(np.quantile(different, QUANTILES).round(2).tolist()),
        cllr(same, different),
        *misleading_rates(same, different),
    )


def misleading_rates(same: Floats, different: Floats) -> tuple[float, float, float, float]:
    """True pairs below 1 and below 1/100; false pairs above 1 and above 100."""
    return (
        float(np.mean(same < 0)),
        float(np.mean(same < -2)),
        float(np.mean(different > 0)),
        float(np.mean(different > 2)),
    )
