"""The measurements of stored pages: a cache, filled from their ink when it is first needed."""

from collections.abc import Iterable
from sqlite3 import Connection

import numpy as np

from zelig.errors import GalleryError
from zelig.measurements.features import NAMES, LineTable
from zelig.measurements.measuring import METHOD
from zelig.store.pages import id_list


def read_measurements(connection: Connection, ids: Iterable[int]) -> dict[int, LineTable]:
    """Of those pages that have been measured as this release measures."""
    rows = connection.execute(
        "SELECT page_id, lines FROM measurements "
        "WHERE method = ? AND page_id IN (SELECT value FROM json_each(?))",
        [METHOD, id_list(ids)],
    )
    return {page_id: _unpacked(lines) for page_id, lines in rows}


def add_measurements(connection: Connection, tables: Iterable[tuple[int, LineTable]]) -> None:
    """A page that was erased meanwhile is passed over."""
    connection.executemany(
        "INSERT OR REPLACE INTO measurements SELECT id, ?, ? FROM pages WHERE id = ?",
        ((METHOD, _packed(table), page_id) for page_id, table in tables),
    )


def _packed(table: LineTable) -> bytes:
    return np.column_stack([table.letters, table.values]).astype("<f8").tobytes()


def _unpacked(lines: bytes) -> LineTable:
    try:
        rows = np.frombuffer(lines, "<f8").reshape(-1, 1 + len(NAMES))
    except ValueError as error:
        raise GalleryError("the gallery is damaged; restore it from a backup") from error
    return LineTable(rows[:, 1:], rows[:, 0])
