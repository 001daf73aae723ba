"""Naming, renaming and erasing stored pages."""

import difflib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import TypedDict

from zelig.api.enrolment import content_hash
from zelig.api.naming import absolute, writer_name
from zelig.api.rows import Failure
from zelig.errors import GalleryError, UsageError
from zelig.reading.page import Region
from zelig.reading.sources import Source
from zelig.store import pages
from zelig.store.database import Database
from zelig.store.pages import StoredPage
from zelig.store.sightings import pages_sighted_in

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Choice(TypedDict, total=False):
    """Which stored pages are meant. `paths` and `ids` add up, and the others narrow them down."""

    ids: Iterable[int]
    writer: str | None
    unnamed: bool
    page: int | None
    region: Region | str | Sequence[int] | None


@dataclass(frozen=True, kw_only=True)
class Labelled(StoredPage):
    was: str | None
    """The writer until now."""


def label_pages(
    database: Database, name: str | None, paths: Paths, choice: Choice
) -> list[Labelled | Failure]:
    name = None if name is None else writer_name(name)
    with database.writing() as connection:
        return _label(connection, _choose(connection, paths, choice), name)


def label_from_table(database: Database, table: Iterable[Source]) -> list[Labelled | Failure]:
    """Rows with no writer change nothing."""
    rows: list[Labelled | Failure] = []
    with database.writing() as connection:
        for source in table:
            if source.writer:
                choice = Choice(page=source.page, region=source.region)
                chosen = _choose(connection, source.path, choice)
                rows += _label(connection, chosen, writer_name(source.writer))
    return rows


def remove_pages(database: Database, paths: Paths, choice: Choice) -> list[StoredPage | Failure]:
    try:
        with database.writing() as connection:
            rows = _choose(connection, paths, choice)
            pages.delete_pages(connection, (row.id for row in rows if isinstance(row, StoredPage)))
    except UsageError:
        database.finish_erasing()  # The same command may have been cut short after deleting.
        raise
    try:
        database.finish_erasing()
    except GalleryError as error:
        raise GalleryError(
            f"the pages are removed, but traces may remain until the file can be rewritten; {error}"
        ) from error
    return rows


def _require_writer(connection: Connection, name: str) -> str:
    """The name as stored. A mistyped one is an error, not an empty answer."""
    name = writer_name(name)
    if not pages.list_pages(connection, writer=name, limit=1):
        close = difflib.get_close_matches(name, pages.pages_per_writer(connection), n=1)
        remedy = f"did you mean {close[0]}?" if close else "see `zelig list --writers`"
        raise UsageError(f"the gallery has no writer called {name}; {remedy}")
    return name


def _label(
    connection: Connection, chosen: list[StoredPage | Failure], name: str | None
) -> list[Labelled | Failure]:
    pages.set_writer(connection, (row.id for row in chosen if isinstance(row, StoredPage)), name)
    return [
        row
        if isinstance(row, Failure)
        else Labelled(**vars(replace(row, writer=name)), was=row.writer)
        for row in chosen
    ]


def _choose(connection: Connection, paths: Paths, choice: Choice) -> list[StoredPage | Failure]:
    """Each chosen page once, and a failure for each path or id that gives none."""
    if unknown := choice.keys() - Choice.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    names = [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    ids = list(choice.get("ids", ()))
    writer, number, region = choice.get("writer"), choice.get("page"), choice.get("region")
    writer = None if writer is None else _require_writer(connection, writer)
    region = None if region is None else Region.parse(region)

    def narrowed(found: Iterable[StoredPage]) -> list[StoredPage]:
        return [
            page
            for page in found
            if writer in (None, page.writer)
            and region in (None, page.region)
            and not (choice.get("unnamed") and page.writer is not None)
        ]

    if not names and not ids:
        if writer is None and not choice.get("unnamed"):
            raise UsageError("say which pages: by path, by id, by writer, or the unnamed ones")
        found = pages.list_pages(connection, writer=writer, named=writer is not None)
        return list(narrowed(page for page in found if number in (None, page.page)))
    groups = [(name, narrowed(_pages_at(connection, name, number))) for name in names]
    groups += [(f"id {i}", narrowed(pages.pages_with_ids(connection, [i]).values())) for i in ids]
    rows: list[StoredPage | Failure] = []
    for name, group in groups:
        rows += group or [Failure(name, number or 1, "no such page is stored; see `zelig list`")]
    return list(dict.fromkeys(rows))


def _pages_at(connection: Connection, path: str, number: int | None) -> list[StoredPage]:
    """By the stored path, and by content: a file may have moved, or repeat another's pages."""
    if not path or "\0" in path:
        return []
    spellings = dict.fromkeys((absolute(path), os.path.realpath(path), path))
    found = next(filter(None, (pages.pages_at(connection, one) for one in spellings)), [])
    hashes = {page.content_hash for page in found} or {content_hash(Source(path)) or ""}
    sighted = (one for digest in hashes for one in pages_sighted_in(connection, digest))
    ids = (page_id for page, page_id in sighted if number in (None, page))
    return list(pages.pages_with_ids(connection, ids).values())
