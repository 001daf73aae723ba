"""What every route works with: the gallery, the workers and the limits."""

from dataclasses import dataclass, field
from typing import Annotated, cast

from fastapi import Depends, Request

from zelig.api.gallery import Gallery
from zelig.cores import count_cores

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class Limits:
    upload_bytes: int = 256 * MEGABYTE
    """Of all the files of one request."""
    json_bytes: int = 16 * MEGABYTE
    pages: int = 500
    """In one request."""
    sorted_pages: int = 2000
    """In one batch of the Sort page, which takes many requests."""
    queue: int = 32
    """Requests with a body that are arriving, waiting or being worked on."""
    silent_seconds: float = 60
    """How long an upload may stall."""


@dataclass(frozen=True)
class Site:
    gallery: Gallery
    limits: Limits = field(default_factory=Limits)
    token: str | None = None
    jobs: int = field(default_factory=count_cores)
    """Always a number, so that even a lone page is decoded in a worker, whose crash is harmless."""

    @property
    def has_gallery(self) -> bool:
        """The default gallery has no file until its first page is enrolled."""
        return self.gallery.path.exists() and self.gallery.path.stat().st_size > 0


async def _site_of(request: Request) -> Site:
    return cast(Site, request.app.state.site)


ThisSite = Annotated[Site, Depends(_site_of)]
