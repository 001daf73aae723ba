"""Where the bundled models lie, and writing files so that they appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zelig.errors import UsageError

MODELS = Path(__file__).parent / "models"
"""The folder of the bundled models."""

_SQLITE_START = b"SQLite format 3\0"


@contextmanager
def written_whole(destination: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a path to write to, which replaces `destination` once the block has succeeded."""
    check_writable(destination)
    target = Path(os.path.realpath(destination))
    # The suffix stays last, because libraries choose the format by it.
    draft = target.parent / f".zelig-{secrets.token_hex(6)}{Path(destination).suffix}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {destination}: {error.strerror or error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def check_writable(destination: str | os.PathLike[str]) -> None:
    """Refuse a place that cannot be written now, and not after long work."""
    target = Path(os.path.realpath(destination))
    folder = next((parent for parent in target.parents if parent.exists()), target)
    replaceable = not target.exists() or (target.is_file() and os.access(target, os.W_OK))
    if not replaceable or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise UsageError(f"cannot write {destination}; name a file that you may change")
    if target.exists():
        with target.open("rb") as file:
            if file.read(len(_SQLITE_START)) == _SQLITE_START:
                raise UsageError(f"{destination} is a gallery or a database; name another file")
