"""Storing pages: each once, in small whole commits, and without decoding a file twice."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Literal

import cv2

from zelig.api.batch import BatchOptions, Done, Failed, Task, ink_of, map_pages
from zelig.api.encoders import encode
from zelig.api.naming import absolute, writer_name
from zelig.api.rows import Failure, PageRow
from zelig.errors import NoHandwritingError
from zelig.reading.page import Page
from zelig.reading.sources import Source
from zelig.store import pages
from zelig.store.database import Database
from zelig.store.inks import PackedInk
from zelig.store.pages import Handwriting, PageKey, StoredPage
from zelig.store.sightings import Sighting, read_sighting, record_sighting
from zelig.store.vectors import EncoderRecord, require_encoder

Status = Literal["enrolled", "duplicate", "named", "blank"]
_Outcome = Done[Handwriting | None] | Failed

_MOST_PAGES_PER_COMMIT = 256
_SECONDS_BETWEEN_COMMITS = 0.25


@dataclass(frozen=True, kw_only=True)
class Enrolment(PageRow):
    writer: str | None
    status: Status
    """`duplicate` was stored already; `named` was too, and had no writer until now."""
    id: int | None = None
    """Of the stored page; None for a blank one."""


@dataclass(frozen=True)
class Conflict(Failure):
    """The page is stored already under another name, which it keeps."""

    writer: str
    status: Literal["conflict"] = "conflict"


def enroll_sources(
    database: Database, encoder: EncoderRecord, sources: Iterable[Source], options: BatchOptions
) -> Iterator[Enrolment | Failure]:
    """A row for each page. It is given only once the page is safely in the file."""
    hashes: dict[int, str | None] = {}

    def recall(task: Task) -> _Outcome | None:
        if task.index not in hashes:
            hashes[task.index] = content_hash(task.source)
        return _recall(database, task, hashes[task.index])

    outcomes = map_pages(partial(_read_handwriting, encoder), sources, recall, **options)
    for group in _in_groups(outcomes):
        with database.writing() as connection:
            require_encoder(connection, encoder.identity)
            rows = [_store(connection, outcome, hashes[outcome.index]) for outcome in group]
        for index in [index for index in hashes if index < group[-1].index]:
            del hashes[index]
        yield from rows


def content_hash(source: Source) -> str | None:
    """SHA-256 of the file; None for a decoded image, or if it cannot be read."""
    if isinstance(source.content, bytes):
        return hashlib.sha256(source.content).hexdigest()
    try:
        if source.file is None or not Path(source.file).is_file():
            return None
        with Path(source.file).open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def _read_handwriting(encoder: EncoderRecord, page: Page) -> Handwriting | None:
    ink = ink_of(page)
    packed = PackedInk.of(ink)
    # The ink and the pixels' sum tell pages apart as well as a hash of all pixels, and sooner.
    facts = page.pixels.shape, cv2.sumElems(page.pixels), str(page.region)
    fingerprint = hashlib.sha256(repr(facts).encode() + packed.mask).digest()
    return Handwriting(packed, ink.letters, encode(encoder, ink), fingerprint)


def _recall(database: Database, task: Task, digest: str | None) -> _Outcome | None:
    if digest is None:
        return None
    with database.reading() as connection:
        seen = read_sighting(connection, PageKey(digest, task.page, task.source.region))
    if seen is None:
        return None
    known: dict[str, Any] = vars(task) | {"page_count": seen.page_count}
    if seen.page_id is not None:
        return Done(**known, value=None)
    if seen.blank_under == _settings(task.source):
        return Failed(**known, error=NoHandwritingError("no handwriting found"))
    return None


def _in_groups(outcomes: Iterable[_Outcome]) -> Iterator[list[_Outcome]]:
    """A commit waits for the disk, so several pages share one."""
    group: list[_Outcome] = []
    due = 0.0
    for outcome in outcomes:
        group.append(outcome)
        if len(group) >= _MOST_PAGES_PER_COMMIT or time.monotonic() >= due:
            yield group
            group, due = [], time.monotonic() + _SECONDS_BETWEEN_COMMITS
    if group:
        yield group


def _store(connection: Connection, outcome: _Outcome, digest: str | None) -> Enrolment | Failure:
    source = outcome.source
    writer = writer_name(source.writer) if source.writer else None
    if isinstance(outcome, Failed):
        return _not_stored(connection, outcome, digest, writer)
    handwriting = outcome.value
    digest = digest or (handwriting.fingerprint.hex() if handwriting else "")
    key = PageKey(digest, outcome.page, source.region)
    seen = read_sighting(connection, key)
    if seen and seen.page_id:
        stored = pages.pages_with_ids(connection, [seen.page_id])[seen.page_id]
        return _met_again(connection, outcome, stored, writer)
    if handwriting is None:
        return Failure(source.path, outcome.page, "it was erased just now; enrol it again")
    if twin := pages.page_with_fingerprint(connection, handwriting.fingerprint):
        page_id, row = twin.id, _met_again(connection, outcome, twin, writer)
    else:
        path = absolute(source.file) if source.file else source.path
        page_id = pages.add_page(
            connection, key, handwriting, path=path, writer=writer, layout=outcome.layout
        )
        row = Enrolment(**outcome.place, writer=writer, status="enrolled", id=page_id)
    record_sighting(connection, key, Sighting(outcome.page_count or 1, page_id))
    return row


def _not_stored(
    connection: Connection, outcome: Failed, digest: str | None, writer: str | None
) -> Enrolment | Failure:
    if not outcome.blank:
        return outcome.row
    source = outcome.source
    # A page that is blank only inside its layout is read again, as the layout may be mended.
    if digest and outcome.layout is None:
        key = PageKey(digest, outcome.page, source.region)
        blank = Sighting(outcome.page_count or 1, blank_under=_settings(source))
        seen = read_sighting(connection, key)
        if seen is None or (seen.page_id is None and seen != blank):
            record_sighting(connection, key, blank)
    return Enrolment(**outcome.place, writer=writer, status="blank")


def _met_again(
    connection: Connection,
    outcome: Done[Handwriting | None],
    stored: StoredPage,
    writer: str | None,
) -> Enrolment | Failure:
    source = outcome.source
    if writer and stored.writer and writer != stored.writer:
        return Conflict(
            source.path,
            outcome.page,
            f"this page is already enrolled as {stored.writer} ({stored.path}, page {stored.page}),"
            f" so it was not stored as {writer}; if the stored name is wrong, use `zelig label`",
            stored.writer,
        )
    status: Status = "duplicate"
    if writer and not stored.writer:
        status = "named"
        pages.set_writer(connection, [stored.id], writer)
    if source.dpi and source.dpi != stored.dpi:
        pages.set_dpi(connection, stored.id, source.dpi)
    place = outcome.place | {"layout": stored.layout}
    return Enrolment(**place, writer=stored.writer or writer, status=status, id=stored.id)


def _settings(source: Source) -> str:
    """A digest of what could turn a blank page into one with handwriting."""
    settings = _release(), source.dpi, source.layout, source.zones
    return hashlib.sha256(ascii(settings).encode()).hexdigest()[:16]


@cache
def _release() -> str:
    from importlib.metadata import version

    return version("zelig")
