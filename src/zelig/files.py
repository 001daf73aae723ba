"""Writing files so that they appear whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from zelig.errors import UsageError


@contextmanager
def written_whole(destination: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a path to write to, which replaces `destination` once the block has succeeded."""
    target = Path(destination)
    # The suffix stays last, because libraries choose the format by it.
    draft = target.parent / f".zelig-{secrets.token_hex(6)}{target.suffix}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"cannot write {target}: {error.strerror or error}") from error
    finally:
        if draft.exists():
            draft.unlink()


def check_writable(destination: str | os.PathLike[str]) -> None:
    """Refuse a place that cannot be written now, and not after long work."""
    target = Path(destination).absolute()
    folder = next(parent for parent in target.parents if parent.exists())
    if target.is_dir() or not folder.is_dir() or not os.access(folder, os.W_OK):
        raise UsageError(f"cannot write {destination}; name a file in a folder that you may change")
