"""How good the likelihood ratios are on pairs whose writers are known."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.errors import TableError
from zelig.evidence.pairs import Collection, make_pairs
from zelig.evidence.performance import misleading_rates
from zelig.evidence.population import Population
from zelig.experiments.samples import Sample, Unit
from zelig.measurements.capitals import capitals_conflict
from zelig.metrics.intervals import Estimate, interval_over_writers
from zelig.metrics.ratios import cllr, minimum_cllr

_MOST_DIFFERENT_PAIRS = 200_000
_DRAWS = 200


@dataclass(frozen=True, kw_only=True)
class PairFigures:
    """Samples of `unit` against whole other pages. A withheld ratio counts as 1."""

    unit: Unit
    same_pairs: int
    different_pairs: int
    refused: int
    """Samples in which no handwriting was found. They are in no pair."""
    withheld: float
    cllr: Estimate
    minimum_cllr: float
    same_below_1: float
    same_below_hundredth: float
    different_above_1: float
    different_above_100: float
    same: Floats = field(repr=False, compare=False)
    """The log10 ratios of the true pairs."""
    different: Floats = field(repr=False, compare=False)


def evaluate_pairs(
    samples: Sequence[Sample], unit: Unit, population: Population, encoder: str
) -> PairFigures:
    """The ratios that `compare` would give, for every pair from two different pages."""
    chosen = [one for one in samples if one.unit in (unit, "pages")]
    usable = [one for one in chosen if one.vector is not None]
    collection = Collection(
        np.array([one.vector for one in usable]),
        np.array([one.letters for one in usable]),
        np.unique([one.writer for one in usable], return_inverse=True)[1],
        np.array([one.sheet for one in usable]),
        np.array([one.unit != "pages" for one in usable], int),
    )
    pairs = make_pairs(collection, int(unit != "pages"), 0, _MOST_DIFFERENT_PAIRS)
    if pairs.same.all() or not pairs.same.any():
        raise TableError("nothing to compare: this needs two writers, one with two usable pages")
    standing = population.standing(collection.vectors, collection.letters, encoder)
    ratios = population.log10_ratios(
        pairs.scores, standing[pairs.questioned], standing[pairs.known]
    )
    cases = [[one.case] if one.case else [] for one in usable]
    withheld = np.isnan(ratios) | [
        bool(capitals_conflict(cases[one], cases[other]))
        for one, other in zip(pairs.questioned, pairs.known, strict=True)
    ]
    ratios[withheld] = 0
    same, different = ratios[pairs.same], ratios[~pairs.same]

    def cost(rows: Integers) -> float:
        drawn, true = ratios[rows], pairs.same[rows]
        return cllr(drawn[true], drawn[~true])

    rates = misleading_rates(same, different)
    return PairFigures(
        unit=unit,
        same_pairs=len(same),
        different_pairs=len(different),
        refused=len(chosen) - len(usable),
        withheld=float(withheld.mean()),
        cllr=interval_over_writers(cost, collection.writers[pairs.questioned], _DRAWS),
        minimum_cllr=minimum_cllr(same, different),
        same_below_1=rates[0],
        same_below_hundredth=rates[1],
        different_above_1=rates[2],
        different_above_100=rates[3],
        same=same,
        different=different,
    )
