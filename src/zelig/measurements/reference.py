"""The bundled population of writers that a measurement is placed in."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors.numpy import load_file, save_file

from zelig.arrays import Floats
from zelig.files import MODELS, written_whole
from zelig.measurements.bayes import Spread
from zelig.measurements.features import LENGTHS, NAMES, Features
from zelig.measurements.units import Unit, in_letter_heights, in_millimetres

BUNDLED_REFERENCE = MODELS / "measurements.safetensors"
PERCENTS = np.arange(1.0, 100.0)
UNITS = (Unit.MILLIMETRES, Unit.LETTER_HEIGHTS)


@dataclass(frozen=True, eq=False)
class Reference:
    quantiles: Mapping[Unit, Floats]
    """(len(PERCENTS), len(NAMES)), of one page for each writer."""
    spreads: Mapping[Unit, Spread]
    calibration: Floats
    """The slope and offset that turn naive Bayes's summed evidence into a true log ratio."""

    def save(self, path: str | os.PathLike[str]) -> None:
        tensors = {"calibration": self.calibration}
        for unit in UNITS:
            spread = self.spreads[unit]
            tensors[f"{unit}.quantiles"] = self.quantiles[unit]
            tensors[f"{unit}.spread"] = np.stack([spread.mean, spread.between, spread.within])
        with written_whole(path) as draft:
            save_file({name: np.ascontiguousarray(t) for name, t in tensors.items()}, draft)


@dataclass(frozen=True)
class Placing:
    value: float
    unit: Unit | None
    """Of a length; None for the other features."""
    percentile: float
    """The share of writers with a smaller value, from 1 to 99."""


@cache
def load_reference() -> Reference:
    tensors = load_file(BUNDLED_REFERENCE)
    return Reference(
        {unit: tensors[f"{unit}.quantiles"] for unit in UNITS},
        {unit: Spread(*tensors[f"{unit}.spread"]) for unit in UNITS},
        tensors["calibration"],
    )


def percentile(name: str, value: float, unit: Unit = Unit.MILLIMETRES) -> float:
    """Where a value of the named feature stands among writers. A length is in `unit`."""
    table = load_reference().quantiles[unit if name in LENGTHS else Unit.LETTER_HEIGHTS]
    return float(np.interp(value, table[:, NAMES.index(name)], PERCENTS))


def place_features(features: Features, dpi: float | None) -> dict[str, Placing]:
    """Each measured feature in the population. With no `dpi`, lengths are in letter heights."""
    unit = Unit.MILLIMETRES if dpi else Unit.LETTER_HEIGHTS
    row = in_millimetres(features.as_row(), dpi) if dpi else in_letter_heights(features.as_row())
    return {
        name: Placing(value, unit if name in LENGTHS else None, percentile(name, value, unit))
        for name, value in zip(NAMES, row.tolist(), strict=True)
        if np.isfinite(value)
    }
