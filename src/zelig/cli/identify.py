"""`zelig identify`."""

from typing import Annotated

import typer

from zelig.api.gallery import Gallery
from zelig.api.identifying import Identification
from zelig.cli.options import Batch, GalleryEncoder, GalleryPath, OptionalPaths
from zelig.cli.output import Cells, Output


def identify(
    gallery: GalleryPath,
    batch: Batch,
    output: Output,
    paths: OptionalPaths = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Candidates to show.")] = 5,
    unnamed: Annotated[
        bool, typer.Option("--unnamed", help="Ask it of the gallery's own unnamed pages.")
    ] = False,
    encoder: GalleryEncoder = None,
) -> None:
    """Who wrote this? Names the writer of each page, or says that it is none of the gallery's."""
    with Gallery(gallery, encoder=encoder) as opened:
        rows = opened.iter_identify(paths or None, top=top, unnamed=unnamed, **batch.options)
        output.show(rows, candidate_lines)


def candidate_lines(row: Identification) -> list[Cells]:
    lines: list[Cells] = [
        {"candidate": one.writer, "score": one.score, "probability": one.probability}
        for one in row.candidates
    ]
    return [{"match": row.match or "(none of these)", **lines[0]}, *lines[1:]]
