"""`zelig enroll`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

import typer

from zelig.api.enrolment import Enrolment
from zelig.api.gallery import Gallery
from zelig.api.rows import Failure
from zelig.cli.options import Batch, GalleryEncoder, GalleryPath, OptionalPaths
from zelig.cli.output import Output, counted, note
from zelig.cores import count_cores

_SUMMARY = {
    "enrolled": "enrolled",
    "named": "named",
    "duplicate": "stored already",
    "blank": "blank",
    "conflict": "stored under another name",
    "failed": "failed",
}


def enroll(
    gallery: GalleryPath,
    batch: Batch,
    output: Output,
    paths: OptionalPaths = None,
    writer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who wrote all these pages.")
    ] = None,
    by_folder: Annotated[
        bool, typer.Option("--by-folder", help="Each folder in PATH is a writer.")
    ] = False,
    labels: Annotated[
        str | None, typer.Option(metavar="CSV", help="A table with the columns path and writer.")
    ] = None,
    encoder: GalleryEncoder = None,
) -> None:
    """Store pages in a gallery, which is created if need be.

    Without --writer, --by-folder or --labels they are unnamed. If a run is cut short, the same
    command carries on where it stopped.
    """
    if batch.jobs is None:  # Even a lone file goes to a worker, in case it crashes its decoder.
        batch = replace(batch, jobs=count_cores())
    tally: Counter[str] = Counter()
    with Gallery(gallery, encoder=encoder) as opened:
        rows = opened.iter_enroll(
            paths or None, writer, by_folder=by_folder, labels=labels, **batch.options
        )
        output.show(_tallied(rows, tally), lambda r: [{"writer": r.writer, "status": r.status}])
        parts = [f"{tally[status]:,} {text}" for status, text in _SUMMARY.items() if tally[status]]
        note(f"{', '.join(parts) or 'No pages'}. {gallery} holds {counted(len(opened), 'page')}.")


def _tallied(
    rows: Iterable[Enrolment | Failure], tally: Counter[str]
) -> Iterator[Enrolment | Failure]:
    for row in rows:
        tally[getattr(row, "status", "failed")] += 1
        yield row
