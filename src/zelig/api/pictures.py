"""Saving a picture of each page of a batch."""

import os
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from PIL import Image

from zelig.api.outputs import OutputGuard
from zelig.arrays import Pixels
from zelig.errors import UsageError
from zelig.files import written_whole
from zelig.reading.sources import Inputs

Outcome = TypeVar("Outcome")

_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff")


def with_picture_files(
    outcomes: Iterator[Outcome], out: str | os.PathLike[str] | None, inputs: Inputs
) -> Iterator[tuple[Outcome, Path | None]]:
    """Each outcome with the file for its picture: `out`, numbered from 1 if there are several."""
    if out is None:
        yield from ((outcome, None) for outcome in outcomes)
        return
    file = Path(out)
    if file.suffix.lower() not in _SUFFIXES:
        raise UsageError(f"cannot save a picture as {out}: end the name in .png or .jpg")
    guard = OutputGuard(inputs)
    guard.check(file)
    firsts = list(islice(outcomes, 2))
    for number, outcome in enumerate(chain(firsts, outcomes), 1):
        own = file.with_stem(f"{file.stem}-{number}") if len(firsts) > 1 else file
        guard.check(own)
        yield outcome, own


def save_picture(picture: Pixels, file: Path) -> None:
    with written_whole(file) as draft:
        Image.fromarray(picture).save(draft, compress_level=1)
