"""What was taken as handwriting, so that a user can see why a result came out as it did."""

import io
import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Unpack

from PIL import Image

from zelig.api.batch import BatchOptions, Failed, Inputs, map_pages
from zelig.api.pictures import save_picture, with_picture_files
from zelig.api.rows import Failure, PageRow
from zelig.arrays import Pixels
from zelig.ink.drawing import draw_findings
from zelig.ink.finding import examine
from zelig.ink.ink import Ink
from zelig.ink.lines import find_lines
from zelig.ink.words import find_page_words
from zelig.reading.page import Page


@dataclass(frozen=True, kw_only=True)
class Inspection(PageRow):
    lines: int
    words: int
    letters: int
    """Roughly."""
    rotation: int | None
    """The degrees anticlockwise by which the page was turned to make its writing level."""
    remark: str | None
    """Why there is no handwriting, if there is none."""
    out: str | None = None
    """Where the picture was saved."""
    picture: Pixels = field(repr=False, compare=False)
    """RGB: the page with kept ink, dropped marks, lines and words, and a key."""

    def _repr_png_(self) -> bytes:
        encoded = io.BytesIO()
        Image.fromarray(self.picture).save(encoded, "PNG", compress_level=1)
        return encoded.getvalue()


def inspect(
    inputs: Inputs, *, out: str | os.PathLike[str] | None = None, **options: Unpack[BatchOptions]
) -> list[Inspection | Failure]:
    """A picture of each page with what was kept and dropped. A blank page gets one too.

    With `out`, they are saved under that name, numbered from 1 if there are several.
    """
    return list(iter_inspect(inputs, out=out, **options))


def iter_inspect(
    inputs: Inputs, *, out: str | os.PathLike[str] | None = None, **options: Unpack[BatchOptions]
) -> Iterator[Inspection | Failure]:
    for outcome, file in with_picture_files(map_pages(_inspection, inputs, **options), out, inputs):
        if isinstance(outcome, Failed):
            yield outcome.row
            continue
        if file:
            save_picture(outcome.value.picture, file)
        yield replace(outcome.value, out=str(file) if file else None)


def inspect_page(page: Page) -> tuple[Inspection, Ink | None]:
    """One decoded page's row, and its ink for other analyses to read."""
    findings = examine(page.pixels, dpi=page.dpi, areas=page.areas)
    ink = findings.ink
    lines = find_lines(ink) if ink else []
    words = list(chain.from_iterable(find_page_words(lines))) if lines else []
    row = Inspection(
        path=page.path,
        page=page.number,
        region=page.region,
        layout=page.layout_file,
        lines=len(lines),
        words=len(words),
        letters=round(ink.letters) if ink else 0,
        rotation=round(ink.rotation) if ink else None,
        remark=None if ink else findings.absence,
        picture=draw_findings(page.pixels, findings, lines, words),
    )
    return row, ink


def _inspection(page: Page) -> Inspection:
    return inspect_page(page)[0]
