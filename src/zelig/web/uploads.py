"""From a form's files to sources. They are bytes in memory: a name is never opened as a path."""

import io
import re
from collections.abc import Sequence
from typing import Annotated

from fastapi import Depends, File, Form, UploadFile
from fastapi.concurrency import run_in_threadpool

from zelig.api.workers import open_pool
from zelig.errors import PageError, TooLargeError, UsageError
from zelig.reading.formats import format_of
from zelig.reading.page import Region
from zelig.reading.sources import Source, count_pages
from zelig.web.site import Site, ThisSite

Files = Annotated[list[UploadFile], File(description="Images or PDFs.")]
PageChoices = Annotated[
    list[str] | None,
    Form(description="The pages to use, such as `2` or `1,3`: once, or once for each file."),
]
Regions = Annotated[
    list[str] | None,
    Form(description="The part to use, `x,y,w,h` in pixels: once, or once for each file."),
]
Dpi = Annotated[float | None, Form(description="The resolution, if the file does not state it.")]

_LONGEST_NAME = 500
_ONE_PAGE_FORMATS = {None, "PNG", "JPEG"}


async def sources_of(
    uploads: Sequence[UploadFile],
    pages: Sequence[str] | None = None,
    regions: Sequence[str] | None = None,
    dpi: float | None = None,
) -> list[Source]:
    sources = []
    choices = _for_each(uploads, pages, "page"), _for_each(uploads, regions, "region")
    for upload, numbers, typed_region in zip(uploads, *choices, strict=True):
        name, content = _name_of(upload), await upload.read()
        region = Region.parse(typed_region) if typed_region else None
        sources += [Source(name, content, page, region, dpi) for page in _page_numbers(numbers)]
    return sources


async def check_page_count(site: Site, sources: Sequence[Source]) -> None:
    """Refuse too many pages before any is decoded."""
    most = site.limits.pages
    documents = [source for source in sources if _may_have_several_pages(source)]
    total = len(sources) - len(documents)
    if documents and total <= most:
        total += await run_in_threadpool(_count_in_workers, documents, site.jobs)
    if total > most:
        raise TooLargeError(
            f"{total:,} pages are past the limit of {most:,} at a time; split the file, or use "
            "the command line"
        )


async def _uploaded_pages(
    site: ThisSite, file: Files, page: PageChoices = None, region: Regions = None, dpi: Dpi = None
) -> list[Source]:
    sources = await sources_of(file, page, region, dpi)
    await check_page_count(site, sources)
    return sources


async def _uploaded_page(
    file: Annotated[UploadFile, File(description="An image or a PDF.")],
    page: Annotated[int, Form(ge=1, description="Which page of the file.")] = 1,
    region: Annotated[str, Form(description="The part to use, `x,y,w,h` in pixels.")] = "",
    dpi: Dpi = None,
) -> Source:
    return (await sources_of([file], [str(page)], [region], dpi))[0]


UploadedPages = Annotated[list[Source], Depends(_uploaded_pages)]
UploadedPage = Annotated[Source, Depends(_uploaded_page)]


def _name_of(upload: UploadFile) -> str:
    """Never absolute, because a gallery takes an absolute path for a file that it may open."""
    given = (upload.filename or "").replace("%22", '"')  # As browsers send that character.
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:|\x00", "", given))
    name = "/".join(part for part in parts if part not in ("", ".", ".."))
    return name[-_LONGEST_NAME:].lstrip("/") or "upload"


def _for_each(uploads: Sequence[UploadFile], values: Sequence[str] | None, name: str) -> list[str]:
    values = [value.strip() for value in values or [""]]
    if len(values) not in (1, len(uploads)):
        raise UsageError(f"give {name} once, or once for each file, not {len(values)} times")
    return values * (len(uploads) // len(values))


def _page_numbers(typed: str) -> list[int | None]:
    if not typed:
        return [None]
    numbers = [number.strip() for number in typed.split(",")]
    if not all(re.fullmatch(r"[0-9]{1,4}", number) for number in numbers):
        raise UsageError(f"page {typed[:40]!r} is not a page number, or several such as 1,3")
    return list(dict.fromkeys(map(int, numbers)))


def _may_have_several_pages(source: Source) -> bool:
    assert isinstance(source.content, bytes)
    return source.page is None and format_of(io.BytesIO(source.content)) not in _ONE_PAGE_FORMATS


def _count_in_workers(documents: Sequence[Source], jobs: int) -> int:
    with open_pool(jobs) as pool:
        return sum(pool.map(_count_or_one, documents, on_crash=_one))


def _count_or_one(source: Source) -> int:
    try:
        return count_pages(source)
    except PageError:
        return 1  # Its own row will say what is wrong.


def _one(source: Source, error: PageError) -> int:
    return 1
