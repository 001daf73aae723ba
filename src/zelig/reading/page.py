"""One image of a document, and a rectangle on it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from zelig.arrays import Floats, Pixels
from zelig.errors import PageError, UsageError


@dataclass(frozen=True)
class Region:
    """A rectangle in the pixels of a page as a viewer shows it, from the top left corner."""

    x: int
    y: int
    width: int
    height: int

    def __post_init__(self) -> None:
        if min(self.x, self.y) < 0 or min(self.width, self.height) <= 0:
            raise UsageError(f"region {self} must have x and y of 0 or more, and w and h above 0")

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.width},{self.height}"

    @classmethod
    def parse(cls, value: "str | Sequence[int] | Region") -> Self:
        """From "x,y,w,h" or four numbers."""
        text = str(value) if isinstance(value, str | Region) else ",".join(map(str, value))
        parts = re.split(r"\s*[,;]\s*|\s+", text.strip().strip("()[] "))
        if len(parts) != 4 or not all(re.fullmatch(r"-?\d{1,9}(\.0*)?", part) for part in parts):
            raise UsageError(f"region {text!r} is not four whole numbers of pixels, x,y,w,h")
        return cls(*(int(float(part)) for part in parts))

    @classmethod
    def around(cls, regions: Iterable["Region"], margin: int = 0) -> Self:
        """The smallest region that holds all of `regions` and a margin."""
        lefts, tops, rights, bottoms = zip(
            *((r.x, r.y, r.right, r.bottom) for r in regions), strict=True
        )
        x, y = max(0, min(lefts) - margin), max(0, min(tops) - margin)
        return cls(x, y, max(rights) + margin - x, max(bottoms) + margin - y)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def crop(self, pixels: Pixels) -> Pixels:
        """A view of the part of the region that lies on the page."""
        height, width = pixels.shape[:2]
        if self.x >= width or self.y >= height:
            raise PageError(f"region {self} lies outside the page of {width} x {height} pixels")
        return pixels[self.y : self.bottom, self.x : self.right]


@dataclass(frozen=True, eq=False)
class Page:
    """A decoded page. Its pixels may be shared with the caller's array, so never write to them."""

    path: str
    number: int
    pixels: Pixels
    """Already cropped to the region."""
    dpi: float | None = None
    region: Region | None = None
    areas: tuple[Floats, ...] = ()
    """The layout file's (n, 2) polygons of x and y, in `pixels`."""
    layout_file: str | None = None
