"""One page, saved in every way, through the readers, the clean-up and the encoder."""

import io

import numpy as np
import pytest
from PIL import Image

from zelig import Gallery
from zelig.api.batch import ink_of
from zelig.reading.sources import Source, read_page


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def deep(image, bits):
    return Image.fromarray(np.rint(np.asarray(image) / 255 * (2**bits - 1)).astype(np.uint16))


def tagged_sideways(image, format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(image.transpose(Image.Transpose.ROTATE_90), format, exif=exif)


def transparent(image):
    return Image.merge("LA", [Image.new("L", image.size), image.point(lambda grey: 255 - grey)])


LOSSLESS = {
    "png": lambda image: saved(image, "PNG", compress_level=1),
    "colour png": lambda image: saved(image.convert("RGB"), "PNG", compress_level=1),
    "palette png": lambda image: saved(image.convert("P"), "PNG", compress_level=1),
    "transparent png": lambda image: saved(transparent(image), "PNG", compress_level=1),
    "turned png": lambda image: tagged_sideways(image, "PNG"),
    "lzw tiff": lambda image: saved(image, "TIFF", compression="tiff_lzw"),
    "cmyk tiff": lambda image: saved(image.convert("CMYK"), "TIFF"),
    "16-bit tiff": lambda image: saved(deep(image, 16), "TIFF"),
    "12 bits in 16": lambda image: saved(deep(image, 12), "TIFF"),
    "jpeg 2000": lambda image: saved(image, "JPEG2000"),
    "webp": lambda image: saved(image, "WEBP", lossless=True, method=0),
    "bmp": lambda image: saved(image, "BMP"),
    "gif": lambda image: saved(image, "GIF"),
    "pdf": lambda image: saved(image.convert("P"), "PDF"),
}
LOSSY = {
    "poor jpeg": lambda image: saved(image, "JPEG", quality=20),
    "cmyk jpeg": lambda image: saved(image.convert("CMYK"), "JPEG"),
    "turned jpeg": lambda image: tagged_sideways(image, "JPEG"),
    "jpeg 2000": lambda image: saved(image, "JPEG2000", quality_layers=[40], irreversible=True),
    "webp": lambda image: saved(image, "WEBP", quality=30, method=0),
    "16 colours": lambda image: saved(image.quantize(16), "GIF"),
    "fax": lambda image: saved(
        image.convert("1", dither=Image.Dither.NONE), "TIFF", compression="group4"
    ),
    "dithered": lambda image: saved(image.convert("1"), "TIFF"),
    "pdf": lambda image: saved(image, "PDF"),
}


@pytest.mark.parametrize("way", LOSSLESS)
def test_each_lossless_way_gives_the_same_ink(writing, clean_ink, way):
    ink = ink_of(read_page(Source("scan", LOSSLESS[way](Image.fromarray(writing.pixels)))))
    assert np.array_equal(ink.mask, clean_ink.mask)


@pytest.mark.parametrize("way", LOSSY)
def test_each_lossy_way_gives_the_same_writer(samples, gallery_file, way):
    with Image.open(samples / "ben" / "3.png") as image, Gallery(gallery_file) as gallery:
        (row,) = gallery.identify(LOSSY[way](image), jobs=0)
    assert row.candidates[0].writer == "ben"
