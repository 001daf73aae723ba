"""What the user pointed at, and the one place where it becomes pages."""

import io
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from zelig.arrays import Floats, Pixels
from zelig.errors import PageError, TooLargeError, UnreadableError, UsageError
from zelig.reading.colours import pixels_of_array
from zelig.reading.folders import page_files
from zelig.reading.formats import READABLE, format_of
from zelig.reading.images import count_image_pages, read_image_page, read_pillow_image
from zelig.reading.layout import find_layout_file, read_layouts, text_areas
from zelig.reading.page import Page, Region

Content = bytes | Image.Image | NDArray[Any]


@dataclass(frozen=True)
class Source:
    """A file or an image in memory, with what the user said about it. Nothing is read yet."""

    path: str
    """As the user gave it; for content in memory, the name to show."""
    content: Content | None = field(default=None, repr=False, compare=False)
    page: int | None = None
    """The one page to use, counted from 1; None for all."""
    region: Region | None = None
    dpi: float | None = None
    writer: str | None = None
    gender: str | None = None
    handedness: str | None = None
    layout: bool | str = True
    """Whether to look for an ALTO or PAGE file; or that file, or a folder of them."""
    zones: tuple[str, ...] = ()
    """The layout's zone types to use; by default the main text."""
    file: str | None = field(init=False, default=None, repr=False)
    """The absolute path, which holds in a worker with another working folder; None in memory."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "path", os.fspath(self.path))
        if self.content is None:
            object.__setattr__(self, "file", str(Path(self.path).absolute()))
        if self.dpi is not None and not (math.isfinite(self.dpi) and self.dpi > 0):
            raise UsageError(f"dpi must be a number above 0, not {self.dpi}")
        if self.page is not None and self.page < 1:
            raise UsageError(f"pages are counted from 1, so there is no page {self.page}")


Input = str | os.PathLike[str] | Content | Source
Inputs = Input | Iterable[Input]


def find_sources(
    inputs: Inputs,
    *,
    region: Region | str | Sequence[int] | None = None,
    dpi: float | None = None,
    writer: str | None = None,
    layout: bool | str | os.PathLike[str] = True,
    zones: Sequence[str] = (),
) -> Iterator[Source]:
    """A source for each input, or for each file under it, in order. A Source passes unchanged.

    A missing file or an empty folder is a source too: reading it says what is wrong.
    """
    if not isinstance(layout, bool) and not Path(layout).exists():
        raise UsageError(f"the layout file {layout} does not exist")
    choices: dict[str, Any] = {
        "region": None if region is None else Region.parse(region),
        "dpi": dpi,
        "writer": writer,
        "layout": layout if isinstance(layout, bool) else str(Path(layout).absolute()),
        "zones": (zones,) if isinstance(zones, str) else tuple(zones),
    }
    single = isinstance(inputs, str | bytes | np.ndarray) or not isinstance(inputs, Iterable)
    items: Any = [inputs] if single else inputs
    for position, item in enumerate(items, start=1):
        if isinstance(item, Source):
            yield item
        elif isinstance(item, bytes | Image.Image | np.ndarray):
            yield Source(f"<image {position}>", item, **choices)
        elif isinstance(item, str | os.PathLike):
            yield from (Source(path, **choices) for path in _files_at(os.fspath(item)))
        else:
            raise UsageError(f"a {type(item).__name__} is not a path, a Pillow image or an array")


def _files_at(path: str) -> Iterator[str]:
    try:
        is_folder = bool(path) and Path(path).is_dir()
    except OSError:
        is_folder = False
    files = page_files(path) if is_folder else iter(())
    yield next(files, path)
    yield from files


def count_pages(source: Source) -> int:
    """How many pages the file holds, whichever one `source.page` names."""
    if isinstance(source.content, Image.Image | np.ndarray):
        return 1
    with _named(source), _opened(source) as file:
        return _count(file)


def page_numbers(source: Source) -> Sequence[int]:
    """The pages that the source asks for."""
    return [source.page] if source.page else range(1, count_pages(source) + 1)


def read_page(source: Source, number: int | None = None) -> Page:
    """Decode one page: `number`, or else the source's own, or else the first."""
    number = (source.page or 1) if number is None else number
    with _named(source):
        pixels, stated_dpi = _decode(source, number)
        areas, layout_file = _layout_areas(source, number, pixels)
        if region := source.region:
            pixels = region.crop(pixels)
            if pixels.base is not None and 2 * pixels.size < np.size(pixels.base):
                pixels = pixels.copy()  # Lets go of the rest of the page.
            areas = _within(region, areas)
    used = str(layout_file) if areas else None
    return Page(source.path, number, pixels, source.dpi or stated_dpi, region, tuple(areas), used)


@contextmanager
def _named(source: Source) -> Iterator[None]:
    try:
        yield
    except PageError as error:
        raise type(error)(f"{source.path}: {error}") from error
    except MemoryError as error:
        raise TooLargeError(
            f"{source.path}: there is not enough memory to read it; save it at a lower resolution"
        ) from error


@contextmanager
def _opened(source: Source) -> Iterator[BinaryIO]:
    try:
        with (
            io.BytesIO(source.content)
            if isinstance(source.content, bytes)
            else _open(source) as file
        ):
            if not file.read(1):
                raise UnreadableError("the file is empty; copy or scan it again")
            yield file
    except FileNotFoundError as error:
        raise UnreadableError("there is no such file; check the path") from error
    except OSError as error:
        raise UnreadableError(f"cannot read it: {error.strerror}") from error


def _open(source: Source) -> BinaryIO:
    path = Path(source.file or "")
    if not source.path or "\0" in source.path:
        raise FileNotFoundError
    if path.is_dir():
        next(path.iterdir(), None)  # Raises if the folder cannot be listed.
        raise UnreadableError(f"the folder holds no {READABLE} file")
    if path.exists() and not path.is_file():
        raise UnreadableError("it is a pipe or a device; save it as a file first")
    return path.open("rb")


def _count(file: BinaryIO) -> int:
    if format_of(file) != "PDF":
        return count_image_pages(file)
    from zelig.reading.pdfs import count_pdf_pages

    return count_pdf_pages(file)


def _decode(source: Source, number: int) -> tuple[Pixels, float | None]:
    try:
        if number < 1 or (number > 1 and isinstance(source.content, Image.Image | np.ndarray)):
            raise IndexError(number)
        if isinstance(source.content, Image.Image):
            return read_pillow_image(source.content)
        if isinstance(source.content, np.ndarray):
            return pixels_of_array(source.content), None
        with _opened(source) as file:
            if format_of(file) != "PDF":
                return read_image_page(file, number)
            from zelig.reading.pdfs import read_pdf_page

            return read_pdf_page(file, number)
    except IndexError as error:
        last = count_pages(source)
        raise UnreadableError(f"there is no page {number}; the last is {last}") from error


def _layout_areas(source: Source, number: int, pixels: Pixels) -> tuple[list[Floats], Path | None]:
    named = None if isinstance(source.layout, bool) else Path(source.layout)
    path = named
    if source.layout is True or (named and named.is_dir()):
        path = find_layout_file(Path(source.file), named) if source.file else None
    if path is None:
        return [], None
    remedy = "export the layout again, or ignore it with --no-layout"
    try:
        layouts = read_layouts(path)
    except PageError as error:
        raise UnreadableError(f"{error}; {remedy}") from error
    if number > len(layouts):
        return [], None
    height, width = pixels.shape[:2]
    try:
        return text_areas(layouts[number - 1], width, height, source.zones), path
    except PageError as error:
        raise UnreadableError(f"{path} does not fit: {error}; {remedy}") from error


def _within(region: Region, areas: Sequence[Floats]) -> list[Floats]:
    """The areas that reach into the region. A region beside them all is used whole."""
    shifted = (area - (region.x, region.y) for area in areas)
    size = (region.width, region.height)
    return [area for area in shifted if (area.max(0) > 0).all() and (area.min(0) < size).all()]
