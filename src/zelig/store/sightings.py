"""Which pages of which files have been read, so that none is decoded twice."""

from dataclasses import astuple, dataclass
from sqlite3 import Connection

from zelig.store.pages import PageKey


@dataclass(frozen=True)
class Sighting:
    page_count: int
    """Of the whole file."""
    page_id: int | None = None
    """The stored page that it is, or is a copy of."""
    blank_under: str | None = None
    """For a blank page, the settings under which it was: others may find handwriting."""


def read_sighting(connection: Connection, key: PageKey) -> Sighting | None:
    row = connection.execute(
        "SELECT page_count, page_id, blank_under FROM sightings "
        "WHERE content_hash = ? AND page = ? AND region = ?",
        key.columns(),
    ).fetchone()
    return None if row is None else Sighting(*row)


def record_sighting(connection: Connection, key: PageKey, sighting: Sighting) -> None:
    connection.execute(
        "INSERT OR REPLACE INTO sightings VALUES (?, ?, ?, ?, ?, ?)",
        (*key.columns(), *astuple(sighting)),
    )


def pages_sighted_in(connection: Connection, content_hash: str) -> list[tuple[int, int]]:
    """The number in the file, and the id, of each stored page that a file holds."""
    query = "SELECT page, page_id FROM sightings WHERE content_hash = ? AND page_id IS NOT NULL"
    return connection.execute(query, [content_hash]).fetchall()
