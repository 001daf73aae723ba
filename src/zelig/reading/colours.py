"""Samples of any depth and colour model, to the 8-bit grey or RGB that a viewer shows."""

import io
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from zelig.arrays import Pixels
from zelig.errors import UnreadableError
from zelig.reading.limits import check_size

_ROWS_AT_ONCE = 64
# WebP has no grey mode, and its rounding leaves the channels of a grey page this far apart.
_ROUNDING = 2


def pixels_of_image(image: Image.Image) -> Pixels:
    check_size(*image.size)
    if image.mode == "CMYK" and image.info.get("icc_profile"):
        image = _through_profile(image)
    return pixels_of_array(_samples(image, _plain_mode(image)))


def pixels_of_array(array: NDArray[Any]) -> Pixels:
    """From (height, width) or (height, width, 1 to 4) samples: grey or RGB, and maybe alpha."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if array.ndim not in (2, 3) or channels > 4 or not array.size or array.dtype.kind not in "buif":
        raise UnreadableError(
            f"an array of {array.dtype} with shape {array.shape} is not an image; give numbers "
            "with shape (height, width) or (height, width, 3)"
        )
    check_size(array.shape[1], array.shape[0])
    samples = array.reshape(*array.shape[:2], channels)
    has_alpha = channels in (2, 4)
    colour = _eight_bits(samples[..., :-1] if has_alpha else samples)
    pixels = _grey_if_colourless(colour)
    return _on_paper(pixels, _eight_bits(samples[..., -1])) if has_alpha else pixels


def _plain_mode(image: Image.Image) -> str:
    if image.mode in ("I", "F", "LA") or image.mode.startswith("I;16"):
        return image.mode
    if image.has_transparency_data:
        return "RGBA"
    is_grey = image.mode in ("1", "L") or (image.mode == "P" and _has_grey_palette(image))
    return "L" if is_grey else "RGB"


def _samples(image: Image.Image, mode: str) -> NDArray[Any]:
    """The image as an array. Strips stay in the cache, and spare further whole copies."""
    if not image.width or not image.height:
        raise UnreadableError("the image has no pixels")
    if image.mode == mode == "L":
        return np.asarray(image)
    if image.mode == "LAB":
        image = image.convert(mode)  # Its colour transform is too slow to build for each strip.
    first = np.asarray(image.crop((0, 0, image.width, 1)).convert(mode))
    samples = np.empty((image.height, *first.shape[1:]), first.dtype.newbyteorder("="))
    for top in range(0, image.height, _ROWS_AT_ONCE):
        rows = samples[top : top + _ROWS_AT_ONCE]
        strip = image.crop((0, top, image.width, top + len(rows)))
        strip = strip if strip.mode == mode else strip.convert(mode)
        if mode == "RGB":
            # Pillow holds RGB in four bytes, and OpenCV drops the fourth much faster.
            padded = np.frombuffer(strip.tobytes("raw", "RGBX"), np.uint8)
            cv2.cvtColor(padded.reshape(len(rows), -1, 4), cv2.COLOR_RGBA2RGB, dst=rows)
        else:
            rows[:] = np.asarray(strip)
    return samples


def _has_grey_palette(image: Image.Image) -> bool:
    palette = image.getpalette() or []
    return palette[0::3] == palette[1::3] == palette[2::3]


def _through_profile(image: Image.Image) -> Image.Image:
    from PIL import ImageCms

    try:
        profile = ImageCms.ImageCmsProfile(io.BytesIO(image.info["icc_profile"]))
        shown = ImageCms.profileToProfile(
            image, profile, ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except (OSError, ImageCms.PyCMSError):
        shown = None  # Viewers ignore a broken profile too.
    return shown or image.convert("RGB")


def _eight_bits(samples: NDArray[Any]) -> Pixels:
    """Scanners store 10, 12 or 14 bits in 16 without saying so: the brightest sample tells."""
    if samples.dtype == np.uint8:
        return samples
    if samples.dtype.kind == "f":
        samples = np.nan_to_num(samples.astype(np.float32), copy=False, nan=0, posinf=0, neginf=0)
    brightest = float(samples.max())
    if brightest < 2:
        samples, brightest = samples * np.float32(255), 255
    if samples.dtype.kind == "f":
        samples = np.rint(samples.clip(0, 2**31)).astype(np.uint32)
    elif samples.dtype.kind == "i":
        samples = samples.clip(0)
    bits = round(min(brightest, 2**63)).bit_length()
    shift = max(0, min(bits + bits % 2, 8 * samples.itemsize) - 8)
    return np.asarray(
        np.right_shift(samples, shift, out=np.empty(samples.shape, np.uint8), casting="unsafe")
    )


def _grey_if_colourless(colour: Pixels) -> Pixels:
    """A grey page gives the same pixels whether it was saved with one channel or three."""
    if colour.shape[2] == 1:
        return np.ascontiguousarray(colour[..., 0])
    colour = np.ascontiguousarray(colour)
    grey = np.empty(colour.shape[:2], np.uint8)
    for top in range(0, len(colour), _ROWS_AT_ONCE):
        red, green, blue = cv2.split(colour[top : top + _ROWS_AT_ONCE])
        if max(cv2.norm(other, green, cv2.NORM_INF) for other in (red, blue)) > _ROUNDING:
            return colour
        grey[top : top + _ROWS_AT_ONCE] = green
    return grey


def _on_paper(pixels: Pixels, alpha: Pixels) -> Pixels:
    """Over white; or over black where white would hide it all, as with a dark mode's light ink."""
    alpha = np.ascontiguousarray(alpha)
    if alpha.min() == 255:
        return pixels
    mostly_clear = cv2.mean(alpha)[0] < 64
    opacity = alpha if pixels.ndim == 2 else cv2.merge([alpha] * 3)
    over_white: Pixels = 255 - cv2.multiply(255 - pixels, opacity, scale=1 / 255)
    if mostly_clear and alpha.any() and over_white.min() > 215:
        return cv2.multiply(pixels, opacity, scale=1 / 255)
    return over_white
