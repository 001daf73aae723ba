"""Are these by the same writer? The strength of the evidence, as a likelihood ratio."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby
from typing import Unpack

from zelig.api.batch import BatchOptions, Failed, Inputs, check_options, sources_of
from zelig.api.encoders import EncoderChoice, choose_encoder
from zelig.api.exhibits import Exhibit, page_name, read_exhibits
from zelig.api.rows import Failure, PageRow
from zelig.api.weighing import KnownWriting
from zelig.errors import PageError, UsageError
from zelig.evidence.population import Population, PopulationChoice, load_population
from zelig.reading.labels import source_of
from zelig.reading.page import Region
from zelig.reading.sources import Source, find_sources
from zelig.reading.tables import read_table

RegionChoice = Region | str | Sequence[int] | None
_Page = Exhibit | Failed
_SIDES = ("questioned", "known")


class CompareOptions(BatchOptions, total=False):
    questioned_region: RegionChoice
    known_region: RegionChoice
    population: PopulationChoice
    """A file from `zelig train calibration`."""
    encoder: EncoderChoice


@dataclass(frozen=True, kw_only=True)
class Comparison(PageRow):
    """`path` and `page` are those of the first questioned page."""

    questioned: str
    known: tuple[str, ...] | str
    """The files that were used; in a table of pairs, the cell."""
    score: float
    log10_lr: float | None
    """Above 0 supports one writer, below 0 two. None if withheld: the conclusion says why."""
    conclusion: str
    notes: tuple[str, ...]


@dataclass(frozen=True)
class PairFailure(Failure):
    questioned: str
    known: str


@dataclass(frozen=True, eq=False)
class Examination:
    """A comparison, with what a report needs."""

    comparison: Comparison
    questioned: tuple[Exhibit, ...]
    known: tuple[Exhibit, ...]
    population: Population
    encoder: str


def compare(questioned: Inputs, known: Inputs, **options: Unpack[CompareOptions]) -> Comparison:
    """Weigh questioned writing against one person's known writing.

    The pages of each side count as one person's. One that cannot be used is named in the notes; a
    side with none raises a `PageError`.
    """
    return examine(questioned, known, **options).comparison


def examine(questioned: Inputs, known: Inputs, **options: Unpack[CompareOptions]) -> Examination:
    case = _Case(options)
    known_pages, pages = case.read_sides(questioned, known)
    return case.examine(list(pages), known_pages, case.known_writing(known_pages))


def iter_examine(
    questioned: Inputs, known: Inputs, **options: Unpack[CompareOptions]
) -> Iterator[Examination | Failure]:
    """A row for each known page that cannot be used, then one for each questioned page."""
    case = _Case(options)
    known_pages, pages = case.read_sides(questioned, known)
    failures = [page.row for page in known_pages if isinstance(page, Failed)]
    yield from failures
    writing = case.known_writing(known_pages) if len(failures) < len(known_pages) else None
    for page in pages:
        if isinstance(page, Failed):
            yield page.row
        elif writing:
            yield case.examine([page], known_pages, writing)
        else:
            yield Failure(page.source.path, page.page, "no known page could be used; give others")


def iter_examine_pairs(
    table: str | os.PathLike[str], **options: Unpack[CompareOptions]
) -> Iterator[Examination | Failure]:
    """A row for each of a table's, whose columns are `questioned` and `known`.

    A file is read once, however many pairs it is in.
    """
    extras = [f"{side}_{name}" for side in _SIDES for name in ("page", "region", "dpi")]
    rows = read_table(table, _SIDES, extras)
    case = _Case(options)
    cells = [{side: source_of(row, side, f"{side}_") for side in _SIDES} for row in rows]
    pairs = [[case.sources(_files_of(row[side]), side) for side in _SIDES] for row in cells]
    sources = list(dict.fromkeys(chain.from_iterable(chain.from_iterable(pairs))))
    pages = {sources[index]: list(own) for index, own in case.read(sources)}
    for row, pair in zip(cells, pairs, strict=True):
        asked, known = ([page for source in side for page in pages[source]] for side in pair)
        paths = row["questioned"].path, row["known"].path
        try:
            yield case.examine(asked, known, case.known_writing(known), paths)
        except PageError as error:
            yield PairFailure(paths[0], row["questioned"].page or 1, str(error), *paths)


class _Case:
    def __init__(self, options: CompareOptions) -> None:
        self._regions = {
            "questioned": options.pop("questioned_region", None),
            "known": options.pop("known_region", None),
        }
        self._population = load_population(options.pop("population", None))
        self._encoder = choose_encoder(options.pop("encoder", None))
        self._reading = check_options(options)
        self._options: BatchOptions = options

    def sources(self, inputs: Inputs, side: str) -> list[Source]:
        reading = self._reading.copy()
        if self._regions[side] is not None:
            reading["region"] = self._regions[side]
        if sources := list(sources_of(inputs, **reading)):
            return sources
        raise UsageError(f"there is no {side} writing; give at least one page")

    def read(self, sources: Sequence[Source]) -> Iterator[tuple[int, Iterator[_Page]]]:
        """The pages of each source."""
        pages = read_exhibits(sources, self._encoder, **self._options)
        for index, own in groupby(pages, lambda pair: pair[0]):
            yield index, (page for _, page in own)

    def read_sides(self, questioned: Inputs, known: Inputs) -> tuple[list[_Page], Iterator[_Page]]:
        """The known pages, and the questioned ones as they come. One batch keeps all cores busy."""
        known_sources = self.sources(known, "known")
        groups = self.read([*known_sources, *self.sources(questioned, "questioned")])
        known_pages: list[_Page] = []
        for index, own in groups:
            if index >= len(known_sources):
                return known_pages, chain(own, chain.from_iterable(rest for _, rest in groups))
            known_pages += own
        raise AssertionError("every source gives a page or a failure")

    def known_writing(self, pages: Sequence[_Page]) -> KnownWriting:
        return KnownWriting(_usable(pages), self._population, self._encoder.identity)

    def examine(
        self,
        questioned: Sequence[_Page],
        known: Sequence[_Page],
        writing: KnownWriting,
        cells: tuple[str, str] | None = None,
    ) -> Examination:
        pages = _usable(questioned)
        weight = writing.weigh(pages)
        notes = [
            f"Left out: {_problem(page)}."
            for page in (*questioned, *known)
            if isinstance(page, Failed)
        ]
        if len(pages) > 1:
            notes.append(f"The {len(pages)} questioned pages were taken as one person's.")
        first = pages[0]
        files = tuple(dict.fromkeys(page.source.path for page in weight.known))
        comparison = Comparison(
            path=first.source.path,
            page=first.page,
            region=first.source.region,
            layout=first.layout,
            questioned=cells[0] if cells else first.source.path,
            known=cells[1] if cells else files,
            score=weight.score,
            log10_lr=weight.log10_lr,
            conclusion=weight.conclusion,
            notes=(*notes, *weight.notes),
        )
        return Examination(
            comparison, tuple(pages), weight.known, self._population, self._encoder.identity
        )


def _usable(pages: Sequence[_Page]) -> list[Exhibit]:
    usable = [page for page in pages if isinstance(page, Exhibit)]
    if not usable and isinstance(first := pages[0], Failed):
        raise type(first.error)(_problem(first))
    return usable


def _problem(page: Failed) -> str:
    cause = str(page.error).removeprefix(f"{page.source.path}: ")
    return f"{page_name(page.source, page.page)}: {cause}"


def _files_of(cell: Source) -> Iterable[Source]:
    """A cell may name a folder."""
    return (replace(cell, path=file.path) for file in find_sources(cell.path))
