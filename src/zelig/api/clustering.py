"""Sorting pages by hand."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Literal, Unpack

import numpy as np

from zelig.api.batch import (
    BatchOptions,
    Failed,
    Inputs,
    Progress,
    check_options,
    map_inks,
)
from zelig.api.embedding import Embedding
from zelig.api.encoders import EncoderChoice, choose_encoder, encode
from zelig.api.gallery import Gallery
from zelig.api.previews import preview_of
from zelig.api.rows import Failure, PageRow, place_of
from zelig.arrays import Floats
from zelig.errors import GalleryError, UsageError
from zelig.evidence.crowd import Standing
from zelig.evidence.population import Population, PopulationChoice, load_population
from zelig.ink.ink import Ink
from zelig.neighbours.hands import find_hands
from zelig.reading.sources import Source, find_sources
from zelig.store.database import Database
from zelig.store.vectors import EncoderRecord

_PAGES_AT_ONCE = 4096


@dataclass(frozen=True)
class Origin:
    """Where a sorted page can be found again."""

    source: Source
    embedding: Embedding | None
    """None for a blank page."""
    preview: bytes | None = None
    gallery: Path | None = None
    content_hash: str | None = None
    """Of the file, when the gallery stored the page."""


@dataclass(frozen=True, kw_only=True)
class SortedPage(PageRow):
    hand: int | None = None
    """From 1, in the order of the hands' first pages; None for a blank page."""
    status: Literal["sorted", "blank"] = "sorted"
    hand_pages: int = 0
    """How many pages the hand has: 1 for a page that was left alone."""
    doubtful: bool = False
    """It barely joined its hand, or nearly joined another."""
    rival: int | None = None
    """That other hand."""
    hand_changes: bool = False
    """The written page before it, in the same file, is in another hand."""
    writer: str | None = None
    """The name that a gallery or a label table has for it, which plays no part in the sorting."""
    id: int | None = None
    """Of a gallery's page."""
    origin: Origin = field(repr=False, compare=False)

    @property
    def vector(self) -> Floats:
        """The style vector of a page that is not blank."""
        if self.origin.embedding is None:
            raise UsageError(f"{self.path} is blank, so it has no style vector")
        return self.origin.embedding.vector


@dataclass(frozen=True)
class Passage:
    """Successive pages of a document in one hand, blank ones aside."""

    hand: int | None
    first: int
    last: int

    @property
    def pages(self) -> str:
        return f"page {self.last}" if self.first == self.last else f"pages {self.first}-{self.last}"


def cluster(
    inputs: Inputs | Gallery,
    *,
    unnamed: bool = False,
    encoder: EncoderChoice = None,
    population: PopulationChoice = None,
    **options: Unpack[BatchOptions],
) -> list[SortedPage | Failure]:
    """Sort pages by hand, finding the number of hands too.

    `inputs` may be a gallery or its path. Its stored pages are sorted then, or only the `unnamed`
    ones, and no scan is read.
    """
    reading, reference = check_options(options), load_population(population)
    rows: list[SortedPage | Failure]
    with ExitStack() as stack:
        if path := _gallery_among(inputs):
            inputs = stack.enter_context(Gallery(path, encoder=encoder))
        elif isinstance(inputs, Gallery) and encoder is not None:
            raise UsageError("an open gallery has its encoder; choose one with Gallery(encoder=)")
        if isinstance(inputs, Gallery):
            if next(find_sources("", **reading)) != Source(""):
                raise UsageError(
                    "a gallery's pages are read already; leave out --region, --dpi and the layout"
                )
            rows = list(_stored_pages(inputs, unnamed, options))
        elif unnamed:
            raise UsageError("--unnamed chooses among a gallery's pages; give a gallery")
        else:
            rows = list(_read_pages(inputs, choose_encoder(encoder), options))
    return _with_hands(rows, reference, None)


def cluster_embeddings(
    rows: Iterable[Embedding | Failure],
    *,
    population: PopulationChoice = None,
    progress: Progress | None = None,
) -> list[SortedPage | Failure]:
    """Like `cluster`, for the rows that `embed` gave. `progress` counts rounds of sorting."""
    unsorted = [
        row
        if isinstance(row, Failure)
        else SortedPage(**place_of(row), origin=Origin(Source(row.path), row))
        for row in rows
    ]
    return _with_hands(unsorted, load_population(population), progress)


def in_hands(rows: Iterable[SortedPage | Failure]) -> dict[int, list[SortedPage]]:
    """The pages of each hand."""
    hands: dict[int, list[SortedPage]] = {}
    for row in rows:
        if isinstance(row, SortedPage) and row.hand:
            hands.setdefault(row.hand, []).append(row)
    return hands


def passages(rows: Sequence[SortedPage | Failure]) -> dict[str, list[Passage]]:
    """By path, the documents in which the hand changes."""
    written = [row for row in rows if isinstance(row, SortedPage) and row.hand]
    changing = {(row.path, row.region) for row in written if row.hand_changes}
    documents: dict[str, list[Passage]] = {}
    for row in sorted(written, key=lambda row: (row.path, str(row.region), row.page)):
        if (row.path, row.region) in changing:
            runs = documents.setdefault(row.path, [])
            goes_on = runs and runs[-1].hand == row.hand and runs[-1].last <= row.page
            runs.append(Passage(row.hand, runs.pop().first if goes_on else row.page, row.page))
    return documents


def _gallery_among(inputs: object) -> Path | None:
    """The gallery file that `inputs` name, if they name one."""
    items = inputs if isinstance(inputs, list | tuple) else [inputs]
    for path in (Path(item) for item in items if isinstance(item, str | os.PathLike)):
        if path.suffix == ".zelig" and not path.is_dir():
            if len(items) > 1:
                raise UsageError(f"{path} is a gallery; sort it alone, or enrol the rest in it")
            return path
        with suppress(GalleryError, OSError, ValueError):
            if len(items) == 1 and path.is_file() and path.stat().st_size:
                return Database(path).path
    return None


def _read_pages(
    inputs: Inputs, encoder: EncoderRecord, options: BatchOptions
) -> Iterator[SortedPage | Failure]:
    for outcome in map_inks(partial(_describe, encoder), inputs, **options):
        source, place = outcome.source, outcome.place
        if source.file is None:  # Thousands of rows must not keep their images alive.
            source = replace(source, content=b"")
        if not isinstance(outcome, Failed):
            vector, letters, preview = outcome.value
            embedding = Embedding(**place, encoder=encoder.identity, letters=letters, vector=vector)
            yield SortedPage(
                **place, writer=source.writer, origin=Origin(source, embedding, preview)
            )
        elif outcome.blank:
            yield SortedPage(**place, status="blank", origin=Origin(source, None))
        else:
            yield outcome.row


def _describe(encoder: EncoderRecord, ink: Ink) -> tuple[Floats, float, bytes]:
    return encode(encoder, ink), ink.letters, preview_of(ink)


def _stored_pages(gallery: Gallery, unnamed: bool, options: BatchOptions) -> Iterator[SortedPage]:
    stored = gallery.iter_embeddings(
        named=False if unnamed else None,
        jobs=options.get("jobs"),
        scheduler=options.get("scheduler"),
        progress=options.get("progress"),
    )
    for page, embedding in stored:
        source = Source(page.path, region=page.region, dpi=page.dpi)
        origin = Origin(source, embedding, gallery=gallery.path, content_hash=page.content_hash)
        yield SortedPage(**place_of(page), writer=page.writer, id=page.id, origin=origin)


def _with_hands(
    rows: Sequence[SortedPage | Failure], population: Population, progress: Progress | None
) -> list[SortedPage | Failure]:
    written = [
        (position, row, row.origin.embedding)
        for position, row in enumerate(rows)
        if isinstance(row, SortedPage) and row.origin.embedding
    ]
    placed = list(rows)
    if not written:
        return placed
    embeddings = [embedding for *_, embedding in written]
    vectors = np.array([embedding.vector for embedding in _of_one_encoder(embeddings)])
    hands = find_hands(vectors, _standing(population, vectors, embeddings), progress=progress)
    sizes = np.bincount(hands.numbers).tolist()
    for (position, row, _), hand, doubtful, rival, changes in zip(
        written,
        hands.numbers.tolist(),
        hands.doubtful.tolist(),
        hands.rivals.tolist(),
        _changes(embeddings, hands.numbers.tolist()),
        strict=True,
    ):
        placed[position] = replace(
            row,
            hand=hand,
            hand_pages=sizes[hand],
            doubtful=doubtful,
            rival=rival or None,
            hand_changes=changes,
        )
    return placed


def _of_one_encoder(embeddings: Sequence[Embedding]) -> Sequence[Embedding]:
    if len({embedding.encoder for embedding in embeddings}) > 1:
        raise UsageError("these vectors come from different encoders; embed all pages with one")
    return embeddings


def _standing(population: Population, vectors: Floats, rows: Sequence[Embedding]) -> Standing:
    letters = np.array([row.letters for row in rows])
    batches = (slice(i, i + _PAGES_AT_ONCE) for i in range(0, len(rows), _PAGES_AT_ONCE))
    parts = [vars(population.standing(vectors[b], letters[b], rows[0].encoder)) for b in batches]
    return Standing(**{name: np.concatenate([part[name] for part in parts]) for name in parts[0]})


def _changes(pages: Sequence[PageRow], hands: Sequence[int]) -> list[bool]:
    """Whether each is in another hand than the one before it, in its file's own order."""
    changes = [False] * len(pages)
    last: dict[tuple[str, object], int] = {}
    # Two files can have one name, as uploads do, so an equal page number is no change.
    for position in sorted(range(len(pages)), key=lambda position: pages[position].page):
        page = pages[position]
        before = last.get((page.path, page.region), position)
        changes[position] = pages[before].page < page.page and hands[before] != hands[position]
        last[page.path, page.region] = position
    return changes
