"""The pages' files in a folder, among everything else that folders hold."""

import os
from collections.abc import Iterator
from pathlib import Path

from zelig.reading.formats import SUFFIX, format_of

_SYSTEM_FOLDERS = {"__macosx", "@eadir", "$recycle.bin", "system volume information"}


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in _SYSTEM_FOLDERS


def page_files(folder: str) -> Iterator[str]:
    """The images and PDFs under `folder`, sorted by path.

    A damaged file with an image's suffix is among them, and so is a folder that cannot be
    listed, so that reading them reports it.
    """
    return _walk(folder, set())


def _walk(folder: str, visited: set[Path]) -> Iterator[str]:
    real = Path(folder).resolve()
    if real in visited:
        return
    visited.add(real)
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield folder
        return
    for entry in entries:
        if is_hidden(entry.name):
            continue
        path = Path(entry.path)
        if entry.is_dir(follow_symlinks=False) or (entry.is_symlink() and path.is_dir()):
            yield from _walk(entry.path, visited)
        elif SUFFIX.fullmatch(path.suffix) or _holds_pages(path):
            yield entry.path


def _holds_pages(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return format_of(file) is not None
    except OSError:
        return False
