"""Searching a gallery, through a cache that follows the file.

Pages fall into blocks by id, named ones apart from unnamed. A large block's codes are kept in the
gallery itself, where triggers delete them in the very transaction that erases one of its pages.
"""

import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection

from zelig.arrays import Floats, Integers
from zelig.cores import one_blas_thread
from zelig.errors import GalleryError
from zelig.neighbours.codes import Codes, library
from zelig.neighbours.search import Block, best_first, nearest
from zelig.store.database import Database
from zelig.store.pages import StoredPage, pages_with_ids
from zelig.store.schema import BLOCK_PAGES
from zelig.store.vectors import read_vectors, require_encoder, vector_matrix

MOST_UNCODED = 4096
"""A block is coded anew once it has this many pages that its codes do not cover."""


@dataclass(frozen=True, eq=False)
class Neighbours:
    """Stored pages, nearest first, with their vectors and exact scores."""

    pages: list[StoredPage]
    vectors: Floats
    scores: Floats


@dataclass(frozen=True)
class _State:
    """A row of `blocks`. The generation changes whenever more has happened than new pages."""

    named: int
    number: int
    generation: int
    last_id: int


class Index:
    """Loads each block once, and again only what has changed since."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._loaded: dict[tuple[int, int], tuple[_State, Block]] = {}

    @one_blas_thread
    def nearest(
        self, query: Floats, encoder: str, count: int, *, named_only: bool = False
    ) -> Neighbours:
        """The `count` pages nearest to a vector from the encoder with the identity `encoder`."""
        blocks = self._blocks(encoder, len(query), named_only)
        found = nearest(blocks, query, count, partial(self._read_vectors, encoder))
        with self._database.reading() as connection:
            require_encoder(connection, encoder)
            ids, vectors = read_vectors(connection, found.tolist())
            scores = vectors.reshape(-1, len(query)) @ query
            best = best_first(scores, count).tolist()
            pages = pages_with_ids(connection, ids[best])
        # A page may have lost its name since the blocks were read.
        best = [row for row in best if not named_only or pages[ids[row]].writer is not None]
        return Neighbours([pages[page_id] for page_id in ids[best]], vectors[best], scores[best])

    def forget(self) -> None:
        """Let go of what is in memory."""
        with self._lock:
            self._loaded.clear()

    def _read_vectors(self, encoder: str, ids: Iterable[int]) -> tuple[Integers, Floats]:
        with self._database.reading() as connection:
            require_encoder(connection, encoder)
            return read_vectors(connection, ids)

    def _blocks(self, encoder: str, dimensions: int, named_only: bool) -> list[Block]:
        with self._lock:
            with self._database.reading() as connection:
                require_encoder(connection, encoder)
                rows = connection.execute("SELECT * FROM blocks WHERE named >= ?", [named_only])
                states = [_State(*row) for row in rows]
            return [self._block(state, encoder, dimensions) for state in states]

    def _block(self, state: _State, encoder: str, dimensions: int) -> Block:
        key = state.named, state.number
        before, block = self._loaded.get(key, (None, None))
        if block and before == state:
            return block
        with self._database.reading() as connection:
            require_encoder(connection, encoder)
            state = _read_state(connection, key)
            codes = (
                block.codes if block and before and before.generation == state.generation else None
            )
            codes = codes or _read_codes(connection, key, dimensions)
            ids, vectors = _read_block(connection, key, after=int(codes.ids[-1]) if codes else 0)
            if codes and len(ids) >= MOST_UNCODED:
                ids, vectors = _read_block(connection, key, after=0)
        if len(ids) >= MOST_UNCODED:
            codes = Codes.of(ids, vectors)
            ids, vectors = vector_matrix([])
            self._keep(state, codes)
        block = Block(codes, ids, vectors)
        self._loaded[key] = state, block
        return block

    def _keep(self, state: _State, codes: Codes) -> None:
        key = state.named, state.number
        # A read-only gallery is searched all the same; only each first search is slower.
        with suppress(GalleryError), self._database.writing() as connection:
            if _read_state(connection, key).generation == state.generation:
                connection.execute(
                    "INSERT OR REPLACE INTO block_codes VALUES (?, ?, ?, ?)",
                    (*key, library(), codes.to_bytes()),
                )


def _read_state(connection: Connection, key: tuple[int, int]) -> _State:
    query = "SELECT * FROM blocks WHERE named = ? AND number = ?"
    return _State(*connection.execute(query, key).fetchone())


def _read_codes(connection: Connection, key: tuple[int, int], dimensions: int) -> Codes | None:
    query = "SELECT library, codes FROM block_codes WHERE named = ? AND number = ?"
    row = connection.execute(query, key).fetchone()
    return Codes.from_bytes(row[1], dimensions) if row and row[0] == library() else None


def _read_block(
    connection: Connection, key: tuple[int, int], after: int
) -> tuple[Integers, Floats]:
    named, number = key
    rows = connection.execute(
        "SELECT id, vector FROM pages CROSS JOIN vectors ON page_id = id "
        "WHERE id >= ? AND id < ? AND (writer IS NOT NULL) = ? ORDER BY id",
        (max(after + 1, number * BLOCK_PAGES), (number + 1) * BLOCK_PAGES, named),
    )
    return vector_matrix(rows.fetchall())
