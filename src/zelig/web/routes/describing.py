"""What can be said of a sample alone: its measurements, its traits and its ink."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from zelig.api import measuring, profiling
from zelig.web.analysis import analyse_page
from zelig.web.replies import page_reply, rows_reply, schema_of_rows
from zelig.web.site import ThisSite
from zelig.web.uploads import UploadedPage, UploadedPages

router = APIRouter(tags=["Questions"])


@router.post("/measure", response_model=schema_of_rows(measuring.Measurement))
def measure(
    site: ThisSite,
    sources: UploadedPages,
    lines: Annotated[bool, Form(description="A row for each line, not for each page.")] = False,
) -> Response:
    """The ZELIG measurements of each page."""
    return rows_reply(measuring.measure(sources, lines=lines, jobs=site.jobs))


@router.post("/traits", response_model=schema_of_rows(profiling.Profile))
def traits(site: ThisSite, sources: UploadedPages) -> Response:
    """Gender and handedness. A `call` is null when the writing is inconclusive."""
    return rows_reply(profiling.traits(sources, jobs=site.jobs))


@router.post("/analyse")
def analyse(site: ThisSite, source: UploadedPage) -> Response:
    """One page's `inspection`, `measurement` and `traits`, with pictures, from one reading of it.

    A page with no handwriting has only its `inspection`.
    """
    return page_reply(site, analyse_page, source)
