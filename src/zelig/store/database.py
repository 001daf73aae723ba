"""Opening a gallery file, and its transactions.

The file uses SQLite's rollback journal, not a write-ahead log: at rest it is one file, which can
be copied or read from a read-only folder, and no log keeps erased handwriting.
"""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from zelig.errors import GalleryError
from zelig.store.schema import APPLICATION_ID, FORMAT, STATEMENTS

_PATIENCE_SECONDS = 1800
_SETTINGS = ("foreign_keys = ON", "secure_delete = ON", "page_size = 16384", "cache_size = -16000")
_REMEDIES = {
    sqlite3.SQLITE_FULL: "the disk is full; free some space and run the same command again",
    sqlite3.SQLITE_IOERR: "the disk failed or is full; check it and run the same command again",
    sqlite3.SQLITE_BUSY: "another program keeps it locked; close that program",
    sqlite3.SQLITE_READONLY: "it or its folder is read-only; copy it to a place you can write to",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened; check that you may use it and its folder",
    sqlite3.SQLITE_CORRUPT: "it is damaged; restore it from a backup",
    sqlite3.SQLITE_NOTADB: "it is not a Zelig gallery; name another file, such as NAME.zelig",
}


class Database:
    """A connection that threads may share. It is made at first use."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).absolute()
        self._name = os.fspath(path)
        # SQLite wants the server of a Windows share as part of the path.
        self._uri = re.sub("^file://(?!/)", "file:////", self.path.as_uri())
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._refuse_if_foreign()

    def create(self) -> None:
        """Make an empty gallery, unless there is one."""
        with self._lock, self._explained():
            if self._connection is None:
                self._connection = self._connect(create=True)

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
                self._connection = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A consistent view. Keep it short, because writers wait for it."""
        with self._connected() as connection, _transaction(connection, "DEFERRED"):
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """Changes that are stored together or not at all."""
        with self._connected() as connection, _transaction(connection, "EXCLUSIVE"):
            yield connection

    def finish_erasing(self) -> None:
        """Rewrite the file if pages were deleted since it last was.

        `secure_delete` zeroes a deleted row, but not the stale copies that SQLite leaves behind
        when it moves rows between its pages.
        """
        with self.reading() as connection:
            (erasing,) = connection.execute("SELECT erasing FROM gallery").fetchone()
        if erasing:
            with self._connected() as connection:
                _patiently(connection, "VACUUM")
            with self.writing() as connection:
                connection.execute("UPDATE gallery SET erasing = 0 WHERE erasing = ?", [erasing])

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            if self._connection is None:
                self._connection = self._connect(create=False)
            yield self._connection

    def _connect(self, *, create: bool) -> sqlite3.Connection:
        self._refuse_if_foreign()
        if create:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        elif not self.path.exists():
            raise self._missing()
        connection = sqlite3.connect(
            f"{self._uri}?mode={'rwc' if create else 'rw'}",
            uri=True,
            timeout=1,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            for setting in _SETTINGS:
                _patiently(connection, f"PRAGMA {setting}")
            with _transaction(connection, "EXCLUSIVE" if create and self._empty() else "DEFERRED"):
                if not self._empty():
                    self._check_header(connection)
                elif not create:
                    raise self._missing()
                else:
                    for statement in STATEMENTS:
                        connection.execute(statement)
        except BaseException:
            connection.close()
            raise
        return connection

    def _empty(self) -> bool:
        return self.path.stat().st_size == 0

    def _refuse_if_foreign(self) -> None:
        """Look at the header without letting SQLite recover or checkpoint another program's file.

        A plain `open` would not do: closing it drops the locks that other threads hold.
        """
        with self._explained():
            if self.path.is_dir():
                raise GalleryError(f"{self._name} is a folder; a gallery is a file, NAME.zelig")
            if not self.path.exists() or self._empty():
                return
            address = f"{self._uri}?mode=ro&immutable=1"
            with closing(sqlite3.connect(address, uri=True)) as connection:
                connection.execute("PRAGMA writable_schema = ON")  # Tolerates a commit under way.
                self._check_header(connection)

    def _check_header(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise GalleryError(f"cannot use {self._name}: {_REMEDIES[sqlite3.SQLITE_NOTADB]}")
        (found,) = connection.execute("PRAGMA user_version").fetchone()
        if found > FORMAT:
            raise GalleryError(
                f"{self._name} is from a newer release of Zelig (format {found}; this release "
                f"reads format {FORMAT}); upgrade Zelig"
            )

    def _missing(self) -> GalleryError:
        return GalleryError(f"there is no gallery at {self._name}; enrol pages to create one")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            remedy = _REMEDIES.get(_code(error), str(error))
            raise GalleryError(f"cannot use {self._name}: {remedy}") from error
        except OSError as error:
            raise GalleryError(f"cannot use {self._name}: {error.strerror}") from error


@contextmanager
def _transaction(connection: sqlite3.Connection, kind: str) -> Iterator[None]:
    if connection.in_transaction:
        yield
        return
    try:
        _patiently(connection, f"BEGIN {kind}")
        _patiently(connection, "PRAGMA user_version")  # A deferred one takes its lock here.
        yield
        connection.commit()
    finally:
        connection.rollback()


def _patiently(connection: sqlite3.Connection, statement: str) -> None:
    """Wait for other programs a second at a time, because SQLite's own wait is deaf to Ctrl-C."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
