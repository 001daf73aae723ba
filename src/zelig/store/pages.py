"""The catalogue of stored pages: adding, finding, naming and deleting them."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any, ClassVar

from zelig.arrays import Floats
from zelig.reading.page import Region
from zelig.store.database import Database
from zelig.store.inks import PackedInk, add_ink

_PAGES_PER_READ = 1000
_SELECT = "SELECT id, path, page, region, layout, writer, dpi, letters, content_hash FROM pages"


@dataclass(frozen=True, kw_only=True)
class StoredPage:
    id: int
    """Never given to another page of this gallery, even after an erasure."""
    path: str
    page: int
    region: Region | None
    layout: str | None
    writer: str | None
    dpi: float | None
    letters: float
    """Roughly how much writing there is."""
    content_hash: str
    """SHA-256 of the file."""

    error: ClassVar[None] = None


@dataclass(frozen=True)
class PageKey:
    """A page of a file, wherever that file lies."""

    content_hash: str
    page: int
    region: Region | None

    def columns(self) -> tuple[str, int, str]:
        return self.content_hash, self.page, str(self.region or "")


@dataclass(frozen=True)
class Handwriting:
    """What is kept of a page once it has been read."""

    ink: PackedInk
    letters: float
    vector: Floats
    fingerprint: bytes
    """Equal for one page saved in two lossless ways."""


def add_page(
    connection: Connection,
    key: PageKey,
    handwriting: Handwriting,
    *,
    path: str,
    writer: str | None = None,
    layout: str | None = None,
) -> int:
    """Store a page and return its id."""
    page_id = connection.execute(
        "INSERT INTO pages (content_hash, page, region, path, layout, writer, dpi, letters, "
        "fingerprint) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *key.columns(),
            *map(storable, (path, layout, writer)),
            handwriting.ink.dpi,
            handwriting.letters,
            handwriting.fingerprint,
        ),
    ).lastrowid
    assert page_id is not None
    add_ink(connection, page_id, handwriting.ink)
    vector = handwriting.vector.astype("<f4").tobytes()
    connection.execute("INSERT INTO vectors VALUES (?, ?)", (page_id, vector))
    return page_id


def pages_with_ids(connection: Connection, ids: Iterable[int]) -> dict[int, StoredPage]:
    pages = _select(connection, "id IN (SELECT value FROM json_each(?))", id_list(ids))
    return {page.id: page for page in pages}


def page_with_fingerprint(connection: Connection, fingerprint: bytes) -> StoredPage | None:
    return next(iter(_select(connection, "fingerprint = ?", fingerprint)), None)


def pages_at(connection: Connection, path: str) -> list[StoredPage]:
    """The pages of the file `path`, or of all files under that folder."""
    folder = path.rstrip(os.sep) + os.sep
    beyond = folder[:-1] + chr(ord(os.sep) + 1)
    under = "path >= ? AND path < ?"
    # The last pair finds the names that are stored as bytes.
    bounds = storable(folder), storable(beyond), os.fsencode(folder), os.fsencode(beyond)
    pages = _select(connection, f"path = ? OR {under} OR {under}", storable(path), *bounds)
    return sorted(pages, key=lambda page: page.id)


def list_pages(
    connection: Connection,
    *,
    writer: str | None = None,
    named: bool | None = None,
    after: int = 0,
    offset: int = 0,
    limit: int | None = None,
) -> list[StoredPage]:
    """Pages in the order of enrolment, from the first whose id is above `after`."""
    condition, values = _whose(writer, named)
    paging = after, -1 if limit is None else limit, offset
    return _select(
        connection, f"{condition} AND id > ? ORDER BY id LIMIT ? OFFSET ?", *values, *paging
    )


def page_groups(
    database: Database, writer: str | None, named: bool | None
) -> Iterator[list[StoredPage]]:
    """All of `list_pages`, in reads so short that writers hardly wait."""
    after = 0
    while True:
        with database.reading() as connection:
            group = list_pages(
                connection, writer=writer, named=named, after=after, limit=_PAGES_PER_READ
            )
        if not group:
            return
        yield group
        after = group[-1].id


def count_pages(
    connection: Connection, *, writer: str | None = None, named: bool | None = None
) -> int:
    condition, values = _whose(writer, named)
    query = f"SELECT count(*) FROM pages WHERE {condition}"
    return int(connection.execute(query, values).fetchone()[0])


def pages_per_writer(connection: Connection) -> dict[str, int]:
    query = "SELECT writer, count(*) FROM pages WHERE writer IS NOT NULL GROUP BY writer"
    return {os.fsdecode(writer): count for writer, count in connection.execute(query)}


def count_writers(connection: Connection) -> int:
    return int(connection.execute("SELECT count(DISTINCT writer) FROM pages").fetchone()[0])


def set_writer(connection: Connection, ids: Iterable[int], writer: str | None) -> None:
    changes = ((storable(writer), page_id) for page_id in ids)
    connection.executemany("UPDATE pages SET writer = ? WHERE id = ?", changes)


def set_dpi(connection: Connection, page_id: int, dpi: float) -> None:
    connection.execute("UPDATE pages SET dpi = ? WHERE id = ?", (dpi, page_id))


def delete_pages(connection: Connection, ids: Iterable[int]) -> None:
    """Their ink, vectors, hashes and index codes go with them."""
    connection.executemany("DELETE FROM pages WHERE id = ?", ((page_id,) for page_id in ids))


def read_revision(connection: Connection) -> int:
    """A number that grows with every change to the pages or their vectors."""
    return int(connection.execute("SELECT revision FROM gallery").fetchone()[0])


def id_list(ids: Iterable[int]) -> str:
    """One parameter for `json_each`, however many ids there are."""
    return json.dumps(list(map(int, ids)))


def storable(name: str | None) -> str | bytes | None:
    """A file's name need not be valid text. Such a one is stored as its bytes."""
    if name is None or name.isascii() or not any("\ud800" <= char <= "\udfff" for char in name):
        return name
    return os.fsencode(name)


def _whose(writer: str | None, named: bool | None) -> tuple[str, Sequence[object]]:
    # The plus keeps SQLite from sorting all named pages to give the next few.
    condition = {None: "1", True: "+writer IS NOT NULL", False: "writer IS NULL"}[named]
    return (
        (condition, []) if writer is None else (f"{condition} AND writer = ?", [storable(writer)])
    )


def _select(connection: Connection, condition: str, *values: object) -> list[StoredPage]:
    return list(map(_page_of, connection.execute(f"{_SELECT} WHERE {condition}", values)))


def _page_of(row: Any) -> StoredPage:
    page_id, path, page, region, layout, writer, dpi, letters, content_hash = row
    return StoredPage(
        id=page_id,
        path=os.fsdecode(path),
        page=page,
        region=Region.parse(region) if region else None,
        layout=layout and os.fsdecode(layout),
        writer=writer and os.fsdecode(writer),
        dpi=dpi,
        letters=letters,
        content_hash=content_hash,
    )
