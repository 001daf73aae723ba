"""Weighing a questioned upload against known ones."""

from typing import Annotated

from fastapi import APIRouter, Depends, Response

from zelig.api import comparing
from zelig.evidence.wording import SCALE
from zelig.reading.sources import Source
from zelig.reports.comparison import comparison_html
from zelig.web.replies import download, record_reply, schema_of
from zelig.web.site import ThisSite
from zelig.web.uploads import Dpi, Files, PageChoices, Regions, check_page_count, sources_of

router = APIRouter(tags=["Questions"])


async def _both_sides(
    site: ThisSite,
    questioned: Files,
    known: Files,
    questioned_page: PageChoices = None,
    known_page: PageChoices = None,
    questioned_region: Regions = None,
    known_region: Regions = None,
    region: Regions = None,
    dpi: Dpi = None,
) -> tuple[list[Source], list[Source]]:
    asked = await sources_of(questioned, questioned_page, questioned_region or region, dpi)
    given = await sources_of(known, known_page, known_region or region, dpi)
    await check_page_count(site, asked + given)
    return asked, given


Sides = Annotated[tuple[list[Source], list[Source]], Depends(_both_sides)]


@router.post("/compare", response_model=schema_of(comparing.Comparison))
def compare(site: ThisSite, sides: Sides) -> Response:
    """Same writer? The pages of each side count as one person's. `log10_lr` is null if withheld."""
    return record_reply(comparing.compare(*sides, jobs=site.jobs))


@router.post("/compare/report", response_class=Response)
def report(site: ThisSite, sides: Sides) -> Response:
    """The same comparison as a printable HTML file."""
    examination = comparing.examine(*sides, jobs=site.jobs)
    return download(comparison_html([examination], jobs=site.jobs), "comparison.html", "text/html")


@router.get("/compare/scale")
async def scale() -> Response:
    """The `steps` of the verbal scale, each with the `log10_lr` at which it starts."""
    return record_reply({"steps": SCALE})
