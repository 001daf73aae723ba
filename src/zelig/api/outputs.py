"""Keeping an output from replacing one of the pages that it was made from."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from zelig.errors import UsageError
from zelig.files import check_writable
from zelig.reading.sources import Inputs, find_sources


class OutputGuard:
    """Inputs that a generator gives cannot be listed twice, so those are not guarded."""

    def __init__(self, *inputs: Inputs) -> None:
        self._inputs = [one for one in inputs if not isinstance(one, Iterator)]

    def check(self, destination: str | os.PathLike[str]) -> None:
        """Refuse a file that cannot be written, or that is an input under any name."""
        check_writable(destination)
        if Path(destination).exists() and _identity(destination) in self._identities:
            raise UsageError(f"{destination} is one of the inputs; name another file to write")

    @cached_property
    def _identities(self) -> set[tuple[int, int]]:
        identities = set()
        for source in (source for one in self._inputs for source in find_sources(one)):
            with suppress(OSError, ValueError):
                if source.file:
                    identities.add(_identity(source.file))
        return identities


def _identity(path: str | os.PathLike[str]) -> tuple[int, int]:
    status = Path(path).stat()
    return status.st_dev, status.st_ino
