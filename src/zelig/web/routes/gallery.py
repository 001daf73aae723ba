"""Adding, browsing, naming and erasing the gallery's pages."""

from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Path, Query, Response
from pydantic import BaseModel, Field

from zelig.api.editing import Choice, Labelled
from zelig.api.enrolment import Conflict, Enrolment
from zelig.store.pages import StoredPage
from zelig.web.pictures import ink_excerpt, png_of, whole_ink
from zelig.web.replies import record_reply, rows_reply, schema_of_rows
from zelig.web.site import ThisSite
from zelig.web.uploads import UploadedPages

router = APIRouter(tags=["Gallery"])

_LARGEST_ID = 2**63 - 1
Name = Annotated[str, Field(min_length=1)]
Limit = Annotated[int, Query(ge=1, le=1000, description="At most so many.")]
Offset = Annotated[int, Query(ge=0, le=_LARGEST_ID, description="Skip so many.")]


class Chosen(BaseModel, extra="forbid"):
    ids: list[Annotated[int, Field(ge=1, le=_LARGEST_ID)]] = Field([], description="These pages.")
    writer: Name | None = Field(None, description="Or all pages of this writer.")

    @property
    def choice(self) -> Choice:
        return Choice(ids=self.ids, writer=self.writer)


class Naming(Chosen):
    name: Name | None = Field(description="The new writer; null makes the pages unnamed.")


@router.post("/enroll", response_model=schema_of_rows(Enrolment))
def enroll(
    site: ThisSite,
    sources: UploadedPages,
    writer: Annotated[str, Form(description="Whose pages these are, if that is known.")] = "",
) -> Response:
    """Store pages in the gallery. No other call keeps anything of an upload."""
    rows = site.gallery.enroll(sources, writer.strip() or None, jobs=site.jobs)
    return rows_reply([_reworded(row) if isinstance(row, Conflict) else row for row in rows])


@router.get("/gallery")
def overview(site: ThisSite) -> Response:
    """The gallery's `name`, the site's `limits`, and a `revision` that grows with each change."""
    revision = site.gallery.revision if site.has_gallery else 0
    name = site.gallery.path.name
    return record_reply({"name": name, "revision": revision, "limits": asdict(site.limits)})


@router.get("/gallery/writers")
def writers(
    site: ThisSite,
    containing: Annotated[str, Query(description="Only names with this in them.")] = "",
    offset: Offset = 0,
    limit: Limit = 100,
) -> Response:
    """The `writers` by name, how many are `matching`, and their `total`.

    `named` and `unnamed` count the gallery's pages.
    """
    counts = site.gallery.writers() if site.has_gallery else {}
    part = containing.strip().casefold()
    names = sorted((name for name in counts if part in name.casefold()), key=str.casefold)
    return record_reply(
        {
            "writers": [{"name": name, "pages": counts[name]} for name in names[offset:][:limit]],
            "matching": len(names),
            "total": len(counts),
            "named": sum(counts.values()),
            "unnamed": site.gallery.count(named=False) if site.has_gallery else 0,
        }
    )


@router.get("/gallery/pages")
def pages(
    site: ThisSite,
    writer: Annotated[str | None, Query(description="Only this writer's.")] = None,
    named: Annotated[bool | None, Query(description="Only with, or without, a writer.")] = None,
    offset: Offset = 0,
    limit: Limit = 100,
) -> Response:
    """Stored `pages` in the order of enrolment, and their `total`."""
    if not site.has_gallery:
        return record_reply({"pages": [], "total": 0})
    found = site.gallery.pages(writer=writer, named=named, offset=offset, limit=limit)
    return record_reply({"pages": found, "total": site.gallery.count(writer=writer, named=named)})


@router.get("/gallery/pages/{id}/ink.png", response_class=Response)
def ink(
    site: ThisSite,
    id: Annotated[int, Path(ge=1, le=_LARGEST_ID, description="The page's id.")],
    excerpt: Annotated[bool, Query(description="Only a small part, as a thumbnail.")] = False,
) -> Response:
    """A stored page's cleaned handwriting, as a PNG picture."""
    stored = site.gallery.ink(id) if site.has_gallery else None
    if stored is None:
        raise HTTPException(404, f"there is no page with the id {id}; it may have been erased")
    picture = ink_excerpt(stored) if excerpt else whole_ink(stored)
    return Response(png_of(picture), media_type="image/png")


@router.post("/gallery/label", response_model=schema_of_rows(Labelled))
def label(site: ThisSite, naming: Naming) -> Response:
    """Name pages, or rename a writer. Renaming to a name that exists merges the two."""
    return rows_reply(site.gallery.label(naming.name, **naming.choice))


@router.post("/gallery/remove", response_model=schema_of_rows(StoredPage))
def remove(site: ThisSite, chosen: Chosen) -> Response:
    """Erase pages, or a writer, for good."""
    return rows_reply(site.gallery.remove(**chosen.choice))


def _reworded(row: Conflict) -> Conflict:
    """Its own advice is for the command line."""
    stored = f"{row.path}: page {row.page} is in the gallery already, as {row.writer}"
    return replace(row, error=f"{stored}; if that is wrong, name it again there")
