"""Rebuilds the bundled reference population of the measurements from the open data sets.

python -m zelig.experiments.reference_population DATA_FOLDER
"""

import sys
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from zelig.api.batch import Done, ink_of, map_pages
from zelig.arrays import Floats
from zelig.measurements.bayes import Spread, fit_writers
from zelig.measurements.matching import KnownWriters, MeasuredPage, probabilities
from zelig.measurements.measuring import measure_ink
from zelig.measurements.reference import BUNDLED_REFERENCE, PERCENTS, UNITS, Reference
from zelig.measurements.units import (
    Unit,
    for_bayes,
    in_letter_heights,
    in_millimetres,
    line_weights,
    scaled,
)
from zelig.reading.datasets import read_dataset
from zelig.reading.page import Page

# The files state no resolution. That of the wills is unknown, so they give no millimetres.
_DPI = {"csafe": 300.0, "copiste": 200.0, "wills": None}
# A few of CSAFE's pages are previews at a quarter of the size.
_NARROWEST_PAGE = 1000
_GALLERY_SIZES = (1, 2, 5, 20, 60)
_DRAWS = 40
# A few pages are by another hand than their label says, and must not flatten the fit.
_MISLABELLED = 0.005

Writers = Mapping[str, Sequence[MeasuredPage]]


def fit_reference(sets: Sequence[Writers]) -> Reference:
    firsts = [pages[0] for writers in sets for pages in writers.values()]
    quantiles, spreads = {}, {}
    for unit in UNITS:
        tables = [replace(page.table, values=_in_unit(page, unit)) for page in firsts]
        rows = np.array([table.page_row() for table in tables])
        quantiles[unit] = np.column_stack([_quantiles(column) for column in rows.T])
        spreads[unit] = _spread([t.values for t in tables], [t.letters for t in tables])
    uncalibrated = Reference(quantiles, spreads, np.array([0.3, 0.0]))
    return replace(uncalibrated, calibration=_calibration(sets, uncalibrated))


def _in_unit(page: MeasuredPage, unit: Unit) -> Floats:
    if unit == Unit.LETTER_HEIGHTS:
        return in_letter_heights(page.table.values)
    values = page.table.values
    return in_millimetres(values, page.dpi) if page.dpi else scaled(values, np.nan)


def _quantiles(values: Floats) -> Floats:
    known = values[np.isfinite(values)]
    return np.asarray(np.percentile(known, PERCENTS) if len(known) else PERCENTS * np.nan)


def _spread(values: Sequence[Floats], letters: Sequence[Floats]) -> Spread:
    writers = np.repeat(np.arange(len(values)), [len(lines) for lines in values])
    weights = line_weights(np.concatenate(letters))
    return fit_writers(for_bayes(np.vstack(values)), writers, weights).spread


def _calibration(sets: Sequence[Writers], reference: Reference) -> Floats:
    """Fitted on galleries of many sizes, each asked about one of its writers and one stranger."""
    random = np.random.default_rng(0)
    trials = {
        size: np.concatenate(
            [_trial(writers, size, reference, random) for writers in sets for _ in range(_DRAWS)]
        )
        for size in _GALLERY_SIZES
    }

    def loss(calibration: Floats) -> float:
        total = 0.0
        for scores in trials.values():
            chances = probabilities(scores, calibration)
            right = np.concatenate([chances[::2, 0], 1 - chances[1::2].sum(axis=1)])
            total -= np.log(right + _MISLABELLED).mean()
        return total

    return np.asarray(minimize(loss, reference.calibration, method="Nelder-Mead").x)


def _trial(
    writers: Writers, size: int, reference: Reference, random: np.random.Generator
) -> Floats:
    """(4, size) scores: of another page by the gallery's first writer and of a stranger's, and
    then of a line from each.
    """
    author = random.choice([name for name, pages in writers.items() if len(pages) > 1])
    others = random.permutation([name for name in writers if name != author])
    enrolled, query = (writers[author][n] for n in random.permutation(len(writers[author]))[:2])
    gallery = [enrolled, *(writers[name][0] for name in others[1:size])]
    known = KnownWriters(gallery, [f"{n:03}" for n in range(size)], reference)
    queries = [query, writers[others[0]][0]]
    queries += [_one_line(page, random) for page in queries]
    return np.array([known.weigh(page).evidence.sum(axis=1) for page in queries])


def _one_line(page: MeasuredPage, random: np.random.Generator) -> MeasuredPage:
    return replace(page, table=page.table.lines(random.integers(len(page.table.letters), size=1)))


def measure_set(folder: Path, dpi: float | None) -> Writers:
    writers = defaultdict(list)
    for outcome in map_pages(_measure_if_full_size, read_dataset(folder), dpi=dpi, jobs=0):
        if isinstance(outcome, Done) and outcome.value and outcome.source.writer:
            writers[outcome.source.writer].append(outcome.value)
    return writers


def _measure_if_full_size(page: Page) -> MeasuredPage | None:
    if page.pixels.shape[1] < _NARROWEST_PAGE:
        return None
    table = measure_ink(ink_of(page))
    return MeasuredPage(table, page.dpi) if len(table.letters) else None


if __name__ == "__main__":
    open_sets = [measure_set(Path(sys.argv[1], name), dpi) for name, dpi in _DPI.items()]
    fitted = fit_reference(open_sets)
    fitted.save(BUNDLED_REFERENCE)
    print(f"writers: {[len(one) for one in open_sets]}; calibration: {fitted.calibration.round(3)}")
