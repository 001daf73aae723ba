"""Raster files, known by their content."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from zelig.arrays import Pixels
from zelig.errors import UnreadableError, ZeligError
from zelig.reading.colours import pixels_of_array, pixels_of_image
from zelig.reading.formats import READABLE, format_of
from zelig.reading.frames import count_page_frames, seek_page, tiff_tag
from zelig.reading.limits import MOST_PIXELS, check_size, too_many_pixels
from zelig.reading.resolution import credible_dpi, with_square_pixels

# Pillow's own guard is global, and by default refuses a 200-megapixel scan.
if Image.MAX_IMAGE_PIXELS is not None:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_PIXELS)

_TAG = ExifTags.Base


def count_image_pages(file: BinaryIO) -> int:
    with _opened(file) as image:
        return count_page_frames(image, file)


def read_image_page(file: BinaryIO, number: int) -> tuple[Pixels, float | None]:
    """A page's pixels and credible resolution. Raises IndexError past the last page."""
    with _opened(file) as image:
        if (frame := seek_page(image, file, number)) is not None:
            check_size(*image.size)
            return _as_shown(image, file, frame)
    raise IndexError(number)


def read_pillow_image(image: Image.Image) -> tuple[Pixels, float | None]:
    """The current frame of an image that the caller opened or made."""
    with _damage_explained():
        check_size(*image.size)
        return _as_shown(image, None, 0)


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module=r"PIL\.")
            yield
    except (ZeligError, MemoryError):
        raise
    except Image.DecompressionBombError as error:
        raise too_many_pixels("the image") from error
    # Decoders fail on damaged data with errors of every kind.
    except Exception as error:
        detail = "" if isinstance(error, UnidentifiedImageError) else f" ({str(error).strip()})"
        raise UnreadableError(
            f"the image is truncated or damaged{detail}; copy or scan it again"
        ) from error


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Image.Image]:
    kind = format_of(file)
    if kind is None:
        raise UnreadableError(f"it is not an image or a PDF; save it as one of {READABLE}")
    if kind == "HEIF":
        _register_heif()
    with _damage_explained(), Image.open(file, formats=[kind]) as image:
        yield image


@cache
def _register_heif() -> None:
    try:
        import pillow_heif
    except ImportError as error:
        raise UnreadableError(
            "HEIC photos need the heic extra: pip install 'zelig[heic]', or save it as JPEG"
        ) from error
    pillow_heif.register_heif_opener()


def _as_shown(image: Image.Image, file: BinaryIO | None, frame: int) -> tuple[Pixels, float | None]:
    # Pillow turns a TIFF as it loads it, and then forgets that it did.
    tiff_orientation = tiff_tag(image, _TAG.Orientation, 1)
    if file is not None and _suits_opencv(image):
        pixels = _decode_with_opencv(file, frame)
        orientation = 1 if image.format == "TIFF" else _orientation(image)
    else:
        pixels = pixels_of_image(image)
        orientation = _orientation(image)
    white_is_zero = tiff_tag(image, _TAG.PhotometricInterpretation, 1) == 0
    if white_is_zero and image.mode.startswith("I;16"):
        pixels = 255 - pixels
    pixels = _upright(pixels, orientation)
    across, down = (float(dpi) for dpi in image.info.get("dpi", (0, 0)))
    if {orientation, tiff_orientation} & {5, 6, 7, 8}:
        across, down = down, across
    pixels, dpi = with_square_pixels(pixels, across, down)
    return pixels, None if dpi and _is_photograph(image) else credible_dpi(dpi, pixels)


def _suits_opencv(image: Image.Image) -> bool:
    """Pillow takes twice as long over WebP, and keeps only the high byte of 16-bit colour,
    which is nearly empty with 12 bits in 16.
    """
    if image.format == "WEBP":
        return not getattr(image, "is_animated", False)
    if image.format not in ("PNG", "TIFF") or image.mode not in ("RGB", "RGBA"):
        return False
    interleaved = tiff_tag(image, _TAG.PlanarConfiguration, 1) == 1
    return interleaved and any(";16" in str(tile.args) for tile in getattr(image, "tile", ()))


def _decode_with_opencv(file: BinaryIO, frame: int) -> Pixels:
    file.seek(0)
    data = np.frombuffer(file.read(), np.uint8)
    done, frames = cv2.imdecodemulti(data, cv2.IMREAD_UNCHANGED, range=(frame, frame + 1))
    if not done:
        raise OSError("its data ends early")
    samples = frames[0]
    swap = cv2.COLOR_BGRA2RGBA if samples.shape[2] == 4 else cv2.COLOR_BGR2RGB
    return pixels_of_array(cv2.cvtColor(samples, swap, dst=samples))


def _orientation(image: Image.Image) -> int:
    try:
        return int(image.getexif().get(_TAG.Orientation, 1))
    except (SyntaxError, ValueError, TypeError, OSError):
        return 1  # Viewers show a picture whose EXIF block is damaged.


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    if orientation in (5, 6, 7, 8):
        pixels = cv2.transpose(pixels)
    flip = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}.get(orientation)
    return pixels if flip is None else cv2.flip(pixels, flip)


def _is_photograph(image: Image.Image) -> bool:
    """Cameras write 180, 300 or 350 dpi however far away the paper was."""
    try:
        settings = image.getexif().get_ifd(ExifTags.IFD.Exif)
    except (SyntaxError, ValueError, TypeError, OSError):
        return False
    return _TAG.FocalLength in settings or _TAG.ExposureTime in settings
