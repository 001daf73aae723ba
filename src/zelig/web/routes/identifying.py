"""Asking the gallery about an upload."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from zelig.api.gallery import Method
from zelig.api.identifying import Identification, SearchResult
from zelig.errors import GalleryError
from zelig.reports.identification import identification_html
from zelig.web.replies import download, rows_reply, schema_of_rows, some_usable
from zelig.web.site import Site, ThisSite
from zelig.web.uploads import UploadedPage, UploadedPages

router = APIRouter(tags=["Questions"])

Top = Annotated[int, Form(ge=1, le=1000, description="How many of the best to give.")]


@router.post("/identify", response_model=schema_of_rows(Identification))
def identify(
    site: ThisSite,
    sources: UploadedPages,
    top: Top = 5,
    method: Annotated[Method, Form(description="`zelig` ranks by the measurements.")] = "style",
) -> Response:
    """Who wrote this? `match` is null for none of the gallery's writers."""
    _require_writers(site)
    return rows_reply(site.gallery.identify(sources, top=top, method=method, jobs=site.jobs))


@router.post("/identify/report", response_class=Response)
def report(site: ThisSite, source: UploadedPage, top: Top = 5) -> Response:
    """One page's identification as a printable HTML file."""
    _require_writers(site)
    rows = some_usable(site.gallery.identify(source, top=top, jobs=site.jobs))
    page = identification_html(site.gallery, rows, source, jobs=site.jobs)
    return download(page, "identification.html", "text/html")


@router.post("/search", response_model=schema_of_rows(SearchResult))
def search(site: ThisSite, sources: UploadedPages, top: Top = 10) -> Response:
    """Which stored pages look like this?"""
    if not site.has_gallery:
        raise GalleryError("the gallery is empty; add some pages first")
    return rows_reply(site.gallery.search(sources, top=top, jobs=site.jobs))


def _require_writers(site: Site) -> None:
    if not site.has_gallery or not site.gallery.pages(named=True, limit=1):
        raise GalleryError("the gallery has no named writer yet; add pages with a name first")
