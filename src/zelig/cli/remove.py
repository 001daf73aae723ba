"""`zelig remove`."""

from typing import Annotated

import typer

from zelig.api.gallery import Gallery
from zelig.cli.options import GalleryPath, OptionalPaths, StoredChoice
from zelig.cli.output import Output, counted, note


def remove(
    gallery: GalleryPath,
    choice: StoredChoice,
    output: Output,
    paths: OptionalPaths = None,
    writer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Choose this writer's pages.")
    ] = None,
) -> None:
    """Erase stored pages or writers, leaving no trace in the gallery. The scans are not touched.

    \b
    zelig remove letters.zelig scans/17.pdf --page 2
    zelig remove letters.zelig --writer Ada
    """
    with Gallery(gallery) as opened:
        rows = opened.remove(paths or (), **choice.options | {"writer": writer})
    output.show(rows, lambda row: [{"writer": row.writer}])
    note(f"Erased {counted(len(rows) - output.failures, 'page')}.")
