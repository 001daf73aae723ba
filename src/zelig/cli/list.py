"""`zelig list`."""

from typing import Annotated

import typer

from zelig.api.gallery import Gallery
from zelig.cli.options import GalleryPath
from zelig.cli.output import Output, counted, note


def list(
    gallery: GalleryPath,
    output: Output,
    writer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this writer's pages.")
    ] = None,
    unnamed: Annotated[bool, typer.Option("--unnamed", help="Only pages with no writer.")] = False,
    writers: Annotated[
        bool, typer.Option("--writers", help="A row for each writer, not for each page.")
    ] = False,
) -> None:
    """Show what a gallery holds, in the order of enrolment."""
    with Gallery(gallery) as opened:
        names = opened.writers()
        if writers:
            output.show({"writer": name, "pages": count} for name, count in names.items())
        else:
            pages = opened.iter_pages(writer=writer, named=False if unnamed else None)
            output.show(pages, lambda page: [{"writer": page.writer, "id": page.id}])
        if output.for_people:
            note(
                f"{gallery} holds {counted(len(opened), 'page')}: {sum(names.values()):,} by "
                f"{counted(len(names), 'writer')}, and {opened.count(named=False):,} unnamed."
            )
