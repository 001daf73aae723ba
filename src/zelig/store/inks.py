"""Cleaned ink, as it is stored: one bit a pixel, deflated."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Self

import numpy as np

from zelig.errors import GalleryError
from zelig.ink.ink import Ink
from zelig.store.database import Database


@dataclass(frozen=True)
class PackedInk:
    """Small enough to pass between processes."""

    height: int
    width: int
    to_page: bytes
    mask: bytes
    dpi: float | None

    @classmethod
    def of(cls, ink: Ink) -> Self:
        height, width = ink.mask.shape
        bits = zlib.compress(np.packbits(ink.mask, axis=1).tobytes(), level=1)
        return cls(height, width, ink.to_page.astype("<f8").tobytes(), bits, ink.dpi)

    def unpack(self) -> Ink:
        try:
            bits = np.frombuffer(zlib.decompress(self.mask), np.uint8).reshape(self.height, -1)
            to_page = np.frombuffer(self.to_page, "<f8").reshape(3, 3).copy()
        except (zlib.error, ValueError) as error:
            raise GalleryError("the gallery is damaged; restore it from a backup") from error
        return Ink(np.unpackbits(bits, axis=1, count=self.width) * np.uint8(255), to_page, self.dpi)


def add_ink(connection: Connection, page_id: int, ink: PackedInk) -> None:
    connection.execute(
        "INSERT INTO inks VALUES (?, ?, ?, ?, ?)",
        (page_id, ink.height, ink.width, ink.to_page, ink.mask),
    )


def read_ink(connection: Connection, page_id: int) -> PackedInk | None:
    row = connection.execute(
        "SELECT height, width, to_page, mask, dpi FROM inks JOIN pages ON id = page_id "
        "WHERE id = ?",
        [page_id],
    ).fetchone()
    return None if row is None else PackedInk(*row)


def stored_inks(database: Database, ids: Iterable[int]) -> Iterator[tuple[int, PackedInk]]:
    """One short read for each, passing over pages that were erased meanwhile."""
    for page_id in ids:
        with database.reading() as connection:
            ink = read_ink(connection, page_id)
        if ink is not None:
            yield page_id, ink
