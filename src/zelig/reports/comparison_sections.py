"""What the reports of `compare` and `identify` show about each comparison."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from typing import Any

import numpy as np

from zelig.api.batch import Done, WorkerOptions, map_pages
from zelig.api.exhibits import Exhibit
from zelig.api.weighing import Weight
from zelig.evidence.performance import Performance
from zelig.evidence.population import Population
from zelig.evidence.wording import SCALE, step_of
from zelig.measurements.features import MEANINGS
from zelig.measurements.units import Unit
from zelig.reading.page import Page
from zelig.reports.comparison_measurements import Placed, common_unit, placed_features
from zelig.reports.comparison_strokes import alike_strokes
from zelig.reports.html import image_uri

MOST_SECTIONS = 25
"""Later comparisons stand in the summary alone, or no browser could open the file."""

_MOST_PICTURED = 6
_STROKES = 12
_PICTURE_SIDE = 1300
_BIN = 0.25


@dataclass(frozen=True)
class Sample:
    name: str
    picture: str | None
    ink: str


@dataclass(frozen=True)
class Side:
    samples: list[Sample]
    pages: int
    letters: float
    features: dict[str, Placed]


@dataclass(frozen=True)
class Distributions:
    """The shares of pairs whose log10 ratios are nearest to each of `places`."""

    places: list[float]
    same: list[float]
    different: list[float]


@dataclass(frozen=True)
class Section:
    weight: Weight
    questioned: Side
    known: Side
    in_millimetres: bool
    strokes: list[tuple[str, str]]
    performance: Performance | None
    distributions: Distributions | None


class Sections:
    """Pictures and measures a page once, however many comparisons it is in."""

    def __init__(self, population: Population, on_file: Iterable[Exhibit], options: WorkerOptions):
        """`on_file` are the sides' pages that can be read again, and so shown as they are."""
        self._population = population
        pages = list(dict.fromkeys(on_file))
        sources = [replace(page.source, page=page.page) for page in pages]
        self._pictures = {
            pages[done.index]: done.value
            for done in map_pages(_picture, sources, **options)
            if isinstance(done, Done)
        }
        self._side = cache(self._new_side)

    def of(self, questioned: Sequence[Exhibit], weight: Weight) -> Section:
        sides = tuple(questioned), weight.known
        unit = common_unit([page.ink for side in sides for page in side])
        asked, known = (self._side(side, unit) for side in sides)
        inks = ([page.ink for page in pictured(side)] for side in sides)
        strokes = alike_strokes(next(inks), next(inks), _STROKES)
        performance = None
        if weight.log10_lr is not None:
            performance = self._population.performance(asked.letters, known.letters)
        return Section(
            weight,
            asked,
            known,
            unit == Unit.MILLIMETRES,
            [(image_uri(one), image_uri(other)) for one, other in strokes],
            performance,
            _distributions(performance) if performance else None,
        )

    def _new_side(self, pages: tuple[Exhibit, ...], unit: Unit) -> Side:
        samples = [
            Sample(page.name, self._pictures.get(page), image_uri(~page.ink.mask, _PICTURE_SIDE))
            for page in pictured(pages)
        ]
        features = placed_features([page.ink for page in pages], unit)
        return Side(samples, len(pages), sum(page.letters for page in pages), features)


def pictured(side: Sequence[Exhibit]) -> Sequence[Exhibit]:
    return side[:_MOST_PICTURED]


def shared_context(
    population: Population, encoder: str, files: Iterable[tuple[str, Exhibit]]
) -> dict[str, Any]:
    """What examination.html needs beside the sections. Each of `files` comes with its role."""
    return {
        "population": population,
        "encoder": encoder,
        "files": list({(role, page.name): (role, page) for role, page in files}.values()),
        "version": version("zelig"),
        "made": datetime.now(UTC).strftime("%Y-%m-%d %H:%M UTC"),
        "scale": SCALE,
        "step_of": step_of,
        "meanings": MEANINGS,
    }


def _picture(page: Page) -> str:
    return image_uri(page.pixels, _PICTURE_SIDE)


def _distributions(performance: Performance) -> Distributions:
    lowest, highest = np.floor(performance.bounds[0]), np.ceil(performance.bounds[1])
    edges = np.arange(min(lowest, -1) - _BIN / 2, max(highest, 1) + _BIN, _BIN)
    same, different = (
        (np.histogram(ratios, edges)[0] / len(ratios)).tolist()
        for ratios in (performance.same, performance.different)
    )
    return Distributions((edges[:-1] + _BIN / 2).tolist(), same, different)
