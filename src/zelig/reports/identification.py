"""The report of `zelig identify`: each page's candidates, and the page beside the best of them."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from typing import Unpack

from zelig.api.batch import BatchOptions, Inputs, WorkerOptions
from zelig.api.encoders import encode
from zelig.api.exhibits import Exhibit, read_exhibits
from zelig.api.gallery import Gallery
from zelig.api.identifying import Identification
from zelig.api.outputs import OutputGuard
from zelig.api.rows import Failure
from zelig.api.weighing import KnownWriting
from zelig.errors import UsageError
from zelig.evidence.population import PopulationChoice, load_population
from zelig.measurements.capitals import letter_case
from zelig.reading.sources import Source
from zelig.reports.comparison_sections import MOST_SECTIONS, Sections, shared_context
from zelig.reports.html import render_html, write_page
from zelig.store.inks import PackedInk
from zelig.store.pages import StoredPage

Rows = Sequence[Identification | Failure]

_MOST_KNOWN_PAGES = 50


@dataclass(frozen=True, eq=False)
class _StoredExhibit(Exhibit):
    """Its file may have moved or changed since it was enrolled, so it is never opened."""

    content_hash: str

    @property
    def sha256(self) -> str:
        return self.content_hash


def write_identification_report(
    gallery: Gallery,
    rows: Rows,
    inputs: Inputs | None,
    out: str | os.PathLike[str],
    *,
    population: PopulationChoice = None,
    **options: Unpack[BatchOptions],
) -> None:
    """One self-contained, printable HTML file, from what `gallery.identify` gave for the same
    `inputs` and options. With `unnamed` there are no inputs.
    """
    OutputGuard([] if inputs is None else inputs).check(out)
    write_page(out, identification_html(gallery, rows, inputs, population=population, **options))


def identification_html(
    gallery: Gallery,
    rows: Rows,
    inputs: Inputs | None,
    *,
    population: PopulationChoice = None,
    **options: Unpack[BatchOptions],
) -> str:
    reference, encoder = load_population(population), gallery.encoder
    answers = [row for row in rows if isinstance(row, Identification)]
    options["progress"] = None
    shown = list(islice(_with_pages(gallery, answers, inputs, options), MOST_SECTIONS))
    if answers and not shown:
        raise UsageError("the report needs the pages that were identified; give the same inputs")
    workers = WorkerOptions(jobs=options.get("jobs"), scheduler=options.get("scheduler"))
    on_file = [] if inputs is None else [page for _, page in shown]
    sections = Sections(reference, on_file, workers)
    pages_of = cache(partial(_pages_of, gallery))
    details, files = [], [("questioned", page) for _, page in shown]
    for row, page in shown:
        writer = row.candidates[0].writer
        if known := pages_of(writer):
            weight = KnownWriting(known, reference, encoder.identity).weigh([page])
            details.append((row, page.name, sections.of([page], weight)))
            files += [(f"known: {writer}", one) for one in known]
    return render_html(
        "identification.html",
        gallery=gallery.path,
        writers=gallery.writers(),
        answers=answers,
        failures=[row for row in rows if isinstance(row, Failure)],
        details=details,
        **shared_context(reference, encoder.identity, files),
    )


def _with_pages(
    gallery: Gallery, rows: Sequence[Identification], inputs: Inputs | None, options: BatchOptions
) -> Iterator[tuple[Identification, Exhibit]]:
    by_place = {(row.path, row.page, row.region): row for row in rows}
    pages = (
        _exhibits(gallery, gallery.iter_pages(named=False))
        if inputs is None
        else (page for _, page in read_exhibits(inputs, gallery.encoder, **options))
    )
    for page in pages:
        row = by_place.pop((page.source.path, page.page, page.source.region), None)
        if row and isinstance(page, Exhibit):
            yield row, page


def _pages_of(gallery: Gallery, writer: str) -> list[Exhibit]:
    return list(_exhibits(gallery, gallery.pages(writer=writer, limit=_MOST_KNOWN_PAGES)))


def _exhibits(gallery: Gallery, pages: Iterable[StoredPage]) -> Iterator[Exhibit]:
    encoder = gallery.encoder
    for stored in pages:
        if ink := gallery.ink(stored.id):
            yield _StoredExhibit(
                Source(stored.path, region=stored.region),
                stored.page,
                stored.layout,
                PackedInk.of(ink),
                encode(encoder, ink),
                stored.letters,
                letter_case(ink),
                stored.content_hash,
            )
