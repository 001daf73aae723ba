"""PDF pages as a viewer draws them: a scan pixel for pixel, and vector ink at 300 dpi."""

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import BinaryIO

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from zelig.arrays import Floats, Pixels
from zelig.errors import UnreadableError
from zelig.reading.colours import pixels_of_array
from zelig.reading.limits import check_page_count, check_size
from zelig.reading.resolution import credible_dpi

_POINTS_PER_INCH = 72
_VECTOR_DPI = 300
_MOST_VECTOR_PIXELS = 40_000_000
_SCANNER_DPIS = (100, 150, 200, 240, 300, 400, 500, 600, 800, 1200, 2400)
_LEAST_SCAN_SHARE = 0.1
# PDFium rounds an image's edges outward, and would then resample it to one pixel more.
_INSET = 0.05

_DAMAGED = "the PDF is truncated or damaged; copy or scan it again"
_PDFIUM_LOCK = threading.Lock()


def count_pdf_pages(file: BinaryIO) -> int:
    with _opened(file) as document:
        return len(document)


def read_pdf_page(file: BinaryIO, number: int) -> tuple[Pixels, float | None]:
    """A page's pixels and credible resolution. Raises IndexError past the last page."""
    with _opened(file) as document:
        if number > len(document):
            raise IndexError(number)
        with closing(document[number - 1]) as page:
            return _draw(page)


@contextmanager
def _opened(file: BinaryIO) -> Iterator[pdfium.PdfDocument]:
    try:
        with _PDFIUM_LOCK, closing(pdfium.PdfDocument(file)) as document:
            check_page_count(len(document))
            yield document
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise UnreadableError(
                "the PDF is encrypted; open it with its password and save a copy without one"
            ) from error
        raise UnreadableError(_DAMAGED) from error
    except UnicodeDecodeError as error:  # From a garbled name inside the file.
        raise UnreadableError(_DAMAGED) from error


def _draw(page: pdfium.PdfPage) -> tuple[Pixels, float | None]:
    visible = [item for item in page.get_objects() if _is_visible(item)]
    images = [item for item in visible if item.type == raw.FPDF_PAGEOBJ_IMAGE]
    for image in images:
        check_size(*image.get_px_size())
    sheet = np.array([[0.0, 0.0], page.get_size()])
    only_images = len(images) == len(visible) and not raw.FPDFPage_GetAnnotCount(page)
    if only_images and len(images) == 1:
        box, scale = _placement(page, images[0])
        shown = np.clip(box, *sheet)
        if _area(shown) * scale**2 >= 1:
            return _scan(page, shown, scale, images)
    placements = [_placement(page, image) for image in images]
    covered = sum(_area(np.clip(box, *sheet)) for box, _ in placements)
    vector_scale = min(
        _VECTOR_DPI / _POINTS_PER_INCH, math.sqrt(_MOST_VECTOR_PIXELS / max(_area(sheet), 1))
    )
    if not images or (covered < _LEAST_SCAN_SHARE * _area(sheet) and not only_images):
        return _render(page, sheet, vector_scale, grey=False, smooth=True), None
    # Compact scans keep the ink in a fine layer over a coarse one, but a logo sets no scale.
    largest = max(_area(box) for box, _ in placements)
    scale = max(scale for box, scale in placements if _area(box) >= _LEAST_SCAN_SHARE * largest)
    if not only_images and _area(sheet) * scale**2 < 1_000_000:
        # Stylus notes over a coarse picture of paper.
        return _render(page, sheet, max(scale, vector_scale), grey=False, smooth=True), None
    return _scan(page, sheet, scale, images if only_images else [])


def _scan(
    page: pdfium.PdfPage, box: Floats, scale: float, images: list[pdfium.PdfImage]
) -> tuple[Pixels, float | None]:
    """`images` are all that the page shows, or empty if it shows more."""
    grey = bool(images) and all(_is_grey(image) for image in images)
    one_to_one = bool(images) and all(_placement(page, image)[1] > 0.99 * scale for image in images)
    pixels = _render(page, box, scale, grey=grey, smooth=not one_to_one)
    # PDFium draws nothing, and says nothing, where it cannot decode an image.
    if pixels.min() == 255 and not all(_metadata(image).bits_per_pixel for image in images):
        raise UnreadableError("the scan in the PDF is damaged; copy or scan it again")
    # A photo fitted to A4 implies an arbitrary resolution, and a scanner a round one.
    stated = scale * _POINTS_PER_INCH
    dpi = next((float(dpi) for dpi in _SCANNER_DPIS if abs(stated / dpi - 1) < 0.005), None)
    return pixels, credible_dpi(dpi, pixels)


def _is_visible(item: pdfium.PdfObject) -> bool:
    if item.type == raw.FPDF_PAGEOBJ_TEXT:
        return bool(raw.FPDFTextObj_GetTextRenderMode(item) != raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    return bool(item.type != raw.FPDF_PAGEOBJ_FORM)


def _is_grey(image: pdfium.PdfImage) -> bool:
    if "JPXDecode" in image.get_filters():
        return False  # Asking would decode it, which costs more than drawing it in colour.
    return bool(_metadata(image).colorspace == raw.FPDF_COLORSPACE_DEVICEGRAY)


def _metadata(image: pdfium.PdfImage) -> raw.FPDF_IMAGEOBJ_METADATA:
    metadata = raw.FPDF_IMAGEOBJ_METADATA()
    raw.FPDFImageObj_GetImageMetadata(image, image.page, metadata)
    return metadata


def _area(box: Floats) -> float:
    return float(np.prod(box[1] - box[0]))


def _placement(page: pdfium.PdfPage, image: pdfium.PdfImage) -> tuple[Floats, float]:
    """The image's corners in points from the top left of the turned page, and pixels a point."""
    matrix, container = image.get_matrix(), image.container
    while container is not None:
        matrix, container = matrix.multiply(container.get_matrix()), container.container
    left, bottom, right, top = page.get_bbox()
    corners = np.array([matrix.on_point(x, y) for x in (0, 1) for y in (0, 1)])
    shown = (corners - (left, top)) * (1, -1)
    width, height = right - left, top - bottom
    for _ in range(page.get_rotation() // 90):
        shown = np.column_stack([height - shown[:, 1], shown[:, 0]])
        width, height = height, width
    columns, rows = image.get_px_size()
    across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    scale = max(columns / across, rows / down) if across and down else 0.0
    return np.array([shown.min(axis=0), shown.max(axis=0)]), scale


def _render(page: pdfium.PdfPage, box: Floats, scale: float, *, grey: bool, smooth: bool) -> Pixels:
    extent = box[1] - box[0]
    width, height = (max(1, round(side * scale)) for side in extent)
    check_size(width, height)
    zoom = np.array([width, height]) / extent
    matrix = raw.FS_MATRIX(zoom[0], 0, 0, zoom[1], *(-box[0] * zoom))
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        x, y = _INSET / np.maximum(image.get_px_size(), 1)
        inset = pdfium.PdfMatrix(1 - 2 * x, 0, 0, 1 - 2 * y, x, y)
        image.set_matrix(inset.multiply(image.get_matrix()))
    samples = np.full((height, width) if grey else (height, width, 3), 255, np.uint8)
    layout = raw.FPDFBitmap_Gray if grey else raw.FPDFBitmap_BGR
    bitmap = raw.FPDFBitmap_CreateEx(width, height, layout, samples.ctypes.data, samples.strides[0])
    flags = raw.FPDF_ANNOT | (0 if grey else raw.FPDF_REVERSE_BYTE_ORDER)
    flags |= 0 if smooth else raw.FPDF_RENDER_NO_SMOOTHIMAGE
    try:
        clip = raw.FS_RECTF(0, 0, width, height)
        raw.FPDF_RenderPageBitmapWithMatrix(bitmap, page, matrix, clip, flags)
    finally:
        raw.FPDFBitmap_Destroy(bitmap)
    return pixels_of_array(samples)
