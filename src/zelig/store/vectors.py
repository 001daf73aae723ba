"""Style vectors, and the one encoder that they all come from."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.errors import GalleryError
from zelig.store.pages import id_list, storable


@dataclass(frozen=True)
class EncoderRecord:
    identity: str
    file: str | None
    """Where a user's own encoder lies; None for the bundled one."""


def read_encoder(connection: Connection) -> EncoderRecord | None:
    identity, file = connection.execute("SELECT encoder, encoder_file FROM gallery").fetchone()
    return None if identity is None else EncoderRecord(identity, file and os.fsdecode(file))


def require_encoder(connection: Connection, identity: str) -> None:
    """Call this in each transaction that stores or scores a vector."""
    current = read_encoder(connection)
    if current is None or current.identity != identity:
        raise GalleryError("another program changed the gallery's encoder meanwhile; try again")


def read_vectors(connection: Connection, ids: Iterable[int]) -> tuple[Integers, Floats]:
    """Those of `ids` that are stored, in rising order, and their vectors as rows."""
    return vector_matrix(
        connection.execute(
            "SELECT page_id, vector FROM vectors "
            "WHERE page_id IN (SELECT value FROM json_each(?)) ORDER BY page_id",
            [id_list(ids)],
        ).fetchall()
    )


def vector_matrix(rows: list[tuple[int, bytes]]) -> tuple[Integers, Floats]:
    if not rows:
        return np.empty(0, np.int64), np.empty((0, 0), np.float32)
    ids, vectors = zip(*rows, strict=True)
    return np.array(ids, np.int64), np.frombuffer(b"".join(vectors), "<f4").reshape(len(ids), -1)


def ids_to_encode(connection: Connection, identity: str) -> list[int]:
    """The pages that have no vector from this encoder waiting yet."""
    rows = connection.execute(
        "SELECT id FROM pages LEFT JOIN next_vectors ON page_id = id WHERE encoder IS NOT ?",
        [identity],
    )
    return [page_id for (page_id,) in rows]


def stage_vectors(
    connection: Connection, identity: str, vectors: Iterable[tuple[int, Floats]]
) -> None:
    """Keep a new encoder's vectors aside, where no search sees them."""
    connection.executemany(
        "INSERT OR REPLACE INTO next_vectors SELECT id, ?, ? FROM pages WHERE id = ?",
        ((identity, vector.astype("<f4").tobytes(), page_id) for page_id, vector in vectors),
    )


def switch_encoder(connection: Connection, encoder: EncoderRecord) -> bool:
    """Make `encoder` the gallery's, if every page has its vector. Returns whether it now is."""
    current = read_encoder(connection)
    if current is None or current.identity != encoder.identity:
        if ids_to_encode(connection, encoder.identity):
            return False
        connection.execute("DELETE FROM vectors")
        connection.execute("INSERT INTO vectors SELECT page_id, vector FROM next_vectors")
        connection.execute("DELETE FROM next_vectors")
        connection.execute("DELETE FROM block_codes")
        connection.execute("UPDATE blocks SET generation = generation + 1")
    connection.execute(
        "UPDATE gallery SET encoder = ?, encoder_file = ?, revision = revision + 1",
        (encoder.identity, storable(encoder.file)),
    )
    return True
