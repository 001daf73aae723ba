"""`identify --method zelig`: naive Bayes over measurements that a person can check."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

import numpy as np

from zelig.api.batch import BatchOptions, Failed, Inputs, WorkerOptions, map_inks
from zelig.api.identifying import Candidate, Identification
from zelig.api.rows import Failure, Place, place_of
from zelig.api.workers import map_items
from zelig.errors import GalleryError
from zelig.evidence.identification import MATCH_PROBABILITY
from zelig.ink.ink import Ink
from zelig.measurements.features import NAMES, LineTable
from zelig.measurements.matching import USED, KnownWriters, MeasuredPage
from zelig.measurements.measuring import measure_ink
from zelig.measurements.reference import load_reference
from zelig.measurements.units import Unit
from zelig.store.database import Database
from zelig.store.inks import PackedInk, stored_inks
from zelig.store.measurements import add_measurements, read_measurements
from zelig.store.pages import StoredPage, page_groups

_PAGES_PER_COMMIT = 64
_SCALE_NOTE = (
    "The resolution is not stated and the scale seems to differ from the gallery's, so lengths "
    "were compared as ratios to letter height. State it with --dpi to compare true lengths."
)


@dataclass(frozen=True)
class WeighedCandidate(Candidate):
    evidence: dict[str, float]
    """How much each feature spoke for (above 0) or against this writer, as log10 of a likelihood
    ratio. They add up to `score`."""


@dataclass(frozen=True, kw_only=True)
class WeighedIdentification(Identification):
    candidates: tuple[WeighedCandidate, ...]
    lengths: Unit
    """What lengths were compared in."""
    note: str | None


def identify_by_measurements(
    database: Database, inputs: Inputs | None, top: int, options: BatchOptions
) -> Iterator[WeighedIdentification | Failure]:
    """With no `inputs`, of the gallery's own unnamed pages."""
    named = list(_measured_pages(database, True, options))
    if not named:
        raise GalleryError("another program removed the gallery's named pages meanwhile")
    writers = [stored.writer or "" for stored, _ in named]
    known = KnownWriters([page for _, page in named], writers, load_reference())
    if inputs is None:
        for stored, page in _measured_pages(database, False, options):
            yield _identification(known, page, place_of(stored), top)
        return
    for outcome in map_inks(_measure, inputs, **options):
        if isinstance(outcome, Failed):
            yield outcome.row
        else:
            yield _identification(known, outcome.value, outcome.place, top)


def _identification(
    known: KnownWriters, page: MeasuredPage, place: Place, top: int
) -> WeighedIdentification:
    weighing = known.weigh(page)
    evidence = weighing.evidence[:, USED] / np.log(10)
    names = np.array(NAMES)[USED].tolist()
    scores = evidence.sum(axis=1)
    candidates = tuple(
        WeighedCandidate(
            writer=known.writers[index],
            score=float(scores[index]),
            probability=float(weighing.probabilities[index]),
            evidence=dict(zip(names, evidence[index].tolist(), strict=True)),
        )
        for index in np.argsort(-scores, kind="stable")[:top]
    )
    return WeighedIdentification(
        **place,
        match=candidates[0].writer if candidates[0].probability > MATCH_PROBABILITY else None,
        candidates=candidates,
        lengths=weighing.unit,
        note=_SCALE_NOTE if weighing.unit == Unit.LETTER_HEIGHTS else None,
    )


def _measured_pages(
    database: Database, named: bool, options: WorkerOptions
) -> Iterator[tuple[StoredPage, MeasuredPage]]:
    pages: list[StoredPage] = []
    tables: dict[int, LineTable] = {}
    for group in page_groups(database, None, named):
        pages += group
        with database.reading() as connection:
            tables |= read_measurements(connection, (page.id for page in group))
    if missing := [page.id for page in pages if page.id not in tables]:
        tables |= _measure_and_store(database, missing, options)
    return ((page, MeasuredPage(tables[page.id], page.dpi)) for page in pages if page.id in tables)


def _measure_and_store(
    database: Database, ids: Sequence[int], options: WorkerOptions
) -> dict[int, LineTable]:
    inks = stored_inks(database, ids)
    results = map_items(_measure_stored, inks, options.get("jobs"), options.get("scheduler"))
    tables: dict[int, LineTable] = {}
    while group := list(islice(results, _PAGES_PER_COMMIT)):
        # A gallery that cannot be written to can still be asked.
        with suppress(GalleryError), database.writing() as connection:
            add_measurements(connection, group)
        tables.update(group)
        if progress := options.get("progress"):
            progress(len(tables), len(ids))
    return tables


def _measure(ink: Ink) -> MeasuredPage:
    return MeasuredPage(measure_ink(ink), ink.dpi)


def _measure_stored(stored: tuple[int, PackedInk]) -> tuple[int, LineTable]:
    page_id, ink = stored
    return page_id, measure_ink(ink.unpack())
