"""Which stated resolutions can be believed."""

import cv2

from zelig.arrays import Pixels
from zelig.reading.limits import check_size

LOWEST_DPI, HIGHEST_DPI = 100, 9600
_SCREEN_DPIS = (144, 192, 216, 288)
_LONGEST_SHEET_INCHES = 48
_MOST_STRETCH = 4


def credible_dpi(dpi: float | None, pixels: Pixels) -> float | None:
    """`dpi`, unless it is what programs and screens write when they know nothing of the paper."""
    if dpi is None or not LOWEST_DPI - 0.5 <= dpi <= HIGHEST_DPI or round(dpi) in _SCREEN_DPIS:
        return None
    if max(pixels.shape[:2]) / dpi > _LONGEST_SHEET_INCHES:
        return None
    # PNG counts pixels per metre, so 300 comes back as 299.9994.
    return round(dpi, 1)


def with_square_pixels(pixels: Pixels, across: float, down: float) -> tuple[Pixels, float | None]:
    """Stretch the coarser direction, as for a fax, and give the resolution that results."""
    if not (across > 0 and down > 0 and 1 / _MOST_STRETCH <= across / down <= _MOST_STRETCH):
        return pixels, None
    finer = max(across, down)
    if finer / min(across, down) < 1.01:
        return pixels, finer
    size = round(pixels.shape[1] * finer / across), round(pixels.shape[0] * finer / down)
    check_size(*size)
    return cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR), finer
