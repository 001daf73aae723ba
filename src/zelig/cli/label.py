"""`zelig label`."""

from typing import Annotated

import typer

from zelig.api.gallery import Gallery
from zelig.cli.options import GalleryPath, OptionalPaths, StoredChoice
from zelig.cli.output import Output, counted, note
from zelig.errors import UsageError


def label(
    gallery: GalleryPath,
    choice: StoredChoice,
    output: Output,
    paths: OptionalPaths = None,
    writer: Annotated[str | None, typer.Option(metavar="NAME", help="The name to give.")] = None,
    rename: Annotated[
        str | None, typer.Option(metavar="OLD", help="Choose the pages that have this name now.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take the name away.")] = False,
    labels: Annotated[
        str | None, typer.Option(metavar="CSV", help="Name pages as this label table says.")
    ] = None,
) -> None:
    """Name or rename stored pages and writers.

    \b
    zelig label letters.zelig scans/17.png --writer Ada
    zelig label letters.zelig --rename Ada --writer "Ada Lovelace"
    """
    if (writer is not None) + clear + (labels is not None) != 1:
        raise UsageError("give one of --writer NAME, --clear and --labels CSV")
    if labels is not None and (paths or rename or any(choice.options.values())):
        raise UsageError("--labels says itself which pages are meant; leave the others out")
    with Gallery(gallery) as opened:
        if labels is None:
            rows = opened.label(writer, paths or (), **choice.options | {"writer": rename})
        else:
            rows = opened.label_from(labels)
    output.show(rows, lambda row: [{"was": row.was, "writer": row.writer}])
    note(f"Labelled {counted(len(rows) - output.failures, 'page')}.")
