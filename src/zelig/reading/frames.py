"""Which frames of a raster file are pages, and reaching one without passing all before it."""

import io
import os
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from itertools import count, islice
from typing import Any, BinaryIO

from PIL import ExifTags, Image

from zelig.reading.limits import check_page_count, check_size

_THUMBNAIL_OR_MASK = 0b101
# A TIFF's directories form a chain. Pillow has no public way to keep the links that it has found.
_DIRECTORIES = "_frame_pos"


@dataclass(frozen=True)
class _TiffIndex:
    file: Hashable
    pages: list[int | str]
    directories: Any


_last_tiff = [_TiffIndex(None, [], None)]


def count_page_frames(image: Image.Image, file: BinaryIO) -> int:
    return len(_index(image, file).pages if image.format == "TIFF" else list(_walk(image)))


def seek_page(image: Image.Image, file: BinaryIO, number: int) -> int | None:
    """Go to a page, and give its frame's number. None past the last page."""
    if image.format == "TIFF" and number > 1:
        index = _index(image, file)
        setattr(image, _DIRECTORIES, index.directories)
        pages = iter(index.pages)
    else:
        pages = _walk(image)
    frame = next(islice(pages, number - 1, None), None)
    if isinstance(frame, str):
        raise OSError(frame)
    if frame is not None:
        image.seek(frame)
    return frame


def tiff_tag(image: Image.Image, tag: int, default: Any) -> Any:
    return getattr(image, "tag_v2", {}).get(tag, default)


def _index(image: Image.Image, file: BinaryIO) -> _TiffIndex:
    identity, index = _identity(file), _last_tiff[0]
    if index.file != identity:
        pages = list(_walk(image))
        index = _last_tiff[0] = _TiffIndex(identity, pages, getattr(image, _DIRECTORIES, None))
    return index


def _identity(file: BinaryIO) -> Hashable:
    if isinstance(file, io.BytesIO):
        return hash(file.getvalue())  # Python computes a string's hash only once.
    state = os.fstat(file.fileno())
    return file.name, state.st_ino, state.st_size, state.st_mtime_ns, state.st_ctime_ns


def _walk(image: Image.Image) -> Iterator[int | str]:
    """Seek to each frame that is a page. One that cannot be reached is the last, as its error."""
    # A photo's further frames are depth maps and previews.
    if image.format not in ("TIFF", "GIF", "WEBP", "PNG"):
        yield image.tell()
        return
    for frame in count():
        check_page_count(frame)
        try:
            image.seek(frame)
        except EOFError:
            return
        except Exception as error:
            yield str(error)
            return
        check_size(*image.size)
        if not (frame and tiff_tag(image, ExifTags.Base.NewSubfileType, 0) & _THUMBNAIL_OR_MASK):
            yield frame
