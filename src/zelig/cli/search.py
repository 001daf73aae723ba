"""`zelig search`."""

from typing import Annotated

import typer

from zelig.api.gallery import Gallery
from zelig.api.identifying import SearchResult
from zelig.cli.options import Batch, GalleryEncoder, GalleryPath, Paths
from zelig.cli.output import Cells, Output


def search(
    gallery: GalleryPath,
    paths: Paths,
    batch: Batch,
    output: Output,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Pages to show.")] = 10,
    encoder: GalleryEncoder = None,
) -> None:
    """Which stored pages, named or not, look like this?"""
    with Gallery(gallery, encoder=encoder) as opened:
        output.show(opened.iter_search(paths, top=top, **batch.options), _hit_lines)


def _hit_lines(row: SearchResult) -> list[Cells]:
    return [
        {"score": hit.score, "writer": hit.writer, "stored path": hit.path, "stored page": hit.page}
        | ({"stored region": hit.region} if hit.region else {})
        for hit in row.hits
    ]
