"""What every result says about its page."""

from dataclasses import dataclass
from typing import ClassVar, TypedDict

from zelig.reading.page import Region
from zelig.store.pages import StoredPage


class Place(TypedDict):
    """The fields of `PageRow`, to pass on as keywords."""

    path: str
    page: int
    region: Region | None
    layout: str | None


@dataclass(frozen=True, kw_only=True)
class PageRow:
    """Base of the results that are about one page."""

    path: str
    page: int
    region: Region | None = None
    layout: str | None = None
    """The ALTO or PAGE file that said where the handwriting is, if one was used."""

    error: ClassVar[None] = None
    """So that `if row.error` tells any result from a `Failure`."""


@dataclass(frozen=True)
class Failure:
    """Stands in the place of the result for a page that could not be used."""

    path: str
    page: int
    error: str


def place_of(row: PageRow | StoredPage) -> Place:
    return Place(path=row.path, page=row.page, region=row.region, layout=row.layout)
