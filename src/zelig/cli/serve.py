"""`zelig serve`."""

import webbrowser
from typing import Annotated

import typer

from zelig.api.gallery import Gallery
from zelig.cli.output import Output, note
from zelig.cores import count_cores
from zelig.web.access import choose_token
from zelig.web.server import address_of, listen, new_server
from zelig.web.site import MEGABYTE, Limits, Site

_DEFAULT_GALLERY = "gallery.zelig"


def serve(
    output: Output,
    gallery: Annotated[
        str | None,
        typer.Argument(metavar="GALLERY", help=f"The gallery file; by default {_DEFAULT_GALLERY}."),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port; 0 takes a free one.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any address but loopback needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(envvar="ZELIG_TOKEN", metavar="TEXT", help="What visitors must show."),
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Worker processes; by default one for each core."),
    ] = None,
    max_upload: Annotated[
        int, typer.Option(min=1, metavar="MB", help="The most megabytes in one request.")
    ] = Limits.upload_bytes // MEGABYTE,
    max_pages: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most pages in one request.")
    ] = Limits.pages,
    browser: Annotated[bool, typer.Option("--open", help="Open the site in a browser.")] = False,
) -> None:
    """Run the website and its HTTP API, until Ctrl-C.

    A GALLERY that does not exist is created. The default one is created by its first page.
    """
    token = choose_token(host, token)
    with (
        listen(host, port) as listener,
        Gallery(gallery or _DEFAULT_GALLERY, create=gallery is not None) as pages,
    ):
        limits = Limits(upload_bytes=max_upload * MEGABYTE, pages=max_pages)
        server = new_server(Site(pages, limits, token, jobs or count_cores()))
        address = address_of(listener, token)
        note(f"Zelig is running at {address}\nGallery: {pages.path}")
        if token:
            note(f"Token: {token}\nWhoever has it can read and change the gallery.")
        note("Press Ctrl-C to stop.")
        if not output.for_people:
            output.show([{"url": address, "gallery": pages.path, "token": token}])
        if browser:
            webbrowser.open(address)
        server.run([listener])
