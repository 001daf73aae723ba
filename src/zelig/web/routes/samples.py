"""Pictures of uploads, and made-up handwriting to try the site with."""

import io
from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Path, Response
from PIL import Image

from zelig.reading.page import Page
from zelig.reports.html import image_uri
from zelig.synthetic.writers import DPI, make_writer, write_page
from zelig.web.replies import page_reply
from zelig.web.site import ThisSite
from zelig.web.uploads import UploadedPage

router = APIRouter(tags=["For the site's own pages"])

_PREVIEW_SIDE = 2400
_SAMPLE_LINES = 7


@router.post("/preview")
def preview(site: ThisSite, source: UploadedPage) -> Response:
    """One page as an `image` that browsers can show, and the file's number of `pages`.

    `width` and `height` are those of the page as Zelig reads it, which regions refer to.
    """
    return page_reply(site, _preview_of, source)


@router.get("/samples/{writer}/{page}.png", response_class=Response)
def sample(
    writer: Annotated[int, Path(ge=1, le=9, description="Which made-up writer.")],
    page: Annotated[int, Path(ge=1, le=9, description="Which of their pages.")],
) -> Response:
    """A page of synthetic handwriting, as a PNG picture."""
    return Response(_sample_png(writer, page), media_type="image/png")


def _preview_of(page: Page) -> dict[str, object]:
    height, width = page.pixels.shape[:2]
    return {"width": width, "height": height, "image": image_uri(page.pixels, _PREVIEW_SIDE)}


@lru_cache(maxsize=32)
def _sample_png(writer: int, page: int) -> bytes:
    file = io.BytesIO()
    pixels = write_page(make_writer(writer), page, _SAMPLE_LINES)
    Image.fromarray(pixels).save(file, "PNG", dpi=(DPI, DPI), compress_level=1)
    return file.getvalue()
