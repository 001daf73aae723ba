"""Two sides' measurements, placed among the bundled population's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.ink.ink import Ink
from zelig.measurements.features import ADDED, LENGTHS, NAMES, PAPER, LineTable, spelled
from zelig.measurements.measuring import measure_ink
from zelig.measurements.reference import percentile
from zelig.measurements.units import Unit, in_letter_heights, in_millimetres, line_weights

_FEWEST_FOR_RANGE = 3


@dataclass(frozen=True)
class Placed:
    text: str
    percentile: float | None = None
    lines: tuple[float, float] | None = None
    """The percentiles between which four in five of its full lines lie."""


def common_unit(inks: Sequence[Ink]) -> Unit:
    return Unit.MILLIMETRES if all(ink.dpi for ink in inks) else Unit.LETTER_HEIGHTS


def placed_features(inks: Sequence[Ink], unit: Unit) -> dict[str, Placed]:
    """The paper's nine and the added features, of all the pages of one side together."""
    return dict(_placed(_pooled(inks, unit), unit))


def _pooled(inks: Sequence[Ink], unit: Unit) -> LineTable:
    tables = [measure_ink(ink) for ink in inks]
    values = [
        in_millimetres(table.values, ink.dpi)
        if ink.dpi and unit == Unit.MILLIMETRES
        else in_letter_heights(table.values)
        for ink, table in zip(inks, tables, strict=True)
    ]
    return LineTable(np.vstack(values), np.concatenate([table.letters for table in tables]))


def _placed(table: LineTable, unit: Unit) -> Iterator[tuple[str, Placed]]:
    full_lines = table.values[line_weights(table.letters) > 0.5]
    for name, value, lines in zip(NAMES, table.page_row().tolist(), full_lines.T, strict=True):
        if name not in PAPER + ADDED or (name == "letter_height" and unit != Unit.MILLIMETRES):
            continue
        if np.isnan(value):
            yield name, Placed(spelled(name, None))
            continue
        length = f"{value:.2f} mm" if unit == Unit.MILLIMETRES else f"{value:.2f} h"
        text = length if name in LENGTHS else spelled(name, value)
        yield name, Placed(text, percentile(name, value, unit), _range(name, lines, unit))


def _range(name: str, values: Floats, unit: Unit) -> tuple[float, float] | None:
    values = values[np.isfinite(values)]
    if len(values) < _FEWEST_FOR_RANGE:
        return None
    low, high = np.percentile(values, [10, 90])
    return percentile(name, low, unit), percentile(name, high, unit)
