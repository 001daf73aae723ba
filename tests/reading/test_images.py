import contextlib
import io
import struct
import subprocess
import sys
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image, ImageOps, TiffImagePlugin

from zelig.errors import PageError, TooLargeError, UnreadableError
from zelig.reading import images
from zelig.reading.sources import Source, count_pages, page_numbers, read_page

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=40)
LOSSLESS = [
    ("PNG", {}),
    ("BMP", {}),
    ("PPM", {}),
    ("JPEG2000", {}),
    ("WEBP", {"lossless": True, "method": 0}),
    ("TIFF", {}),
    ("TIFF", {"compression": "tiff_lzw"}),
    ("TIFF", {"big_tiff": True}),
]


def read(content, number=1):
    return read_page(Source("scan.jpg", content), number)


def differs_by(a, b):
    assert a.shape == b.shape
    return cv2.absdiff(a, b).mean()


@pytest.mark.parametrize(("format", "options"), LOSSLESS)
def test_lossless_formats_give_the_same_pixels(saved, grey, colour, format, options):
    assert np.array_equal(read(saved(grey, format, **options)).pixels, grey)
    assert np.array_equal(read(saved(colour, format, **options)).pixels, colour)


@pytest.mark.parametrize(
    ("format", "mode"),
    [("PNG", mode) for mode in ("P", "LA", "RGB", "RGBA")]
    + [("GIF", "L"), ("TIFF", "CMYK"), ("TIFF", "I"), ("TIFF", "F"), ("TIFF", "RGBA")],
)
def test_a_grey_page_stays_grey_in_every_mode(saved, grey, format, mode):
    image = Image.fromarray(grey).convert(mode)
    assert np.array_equal(read(saved(image, format)).pixels, grey)
    assert np.array_equal(read(image).pixels, grey)


@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("WEBP", "RGB"), ("TIFF", "LAB")]
)
def test_lossy_formats_come_close(saved, colour, format, mode):
    assert differs_by(read(saved(Image.fromarray(colour).convert(mode), format)).pixels, colour) < 3


@pytest.mark.parametrize(
    "options", [{"compression": "group4"}, {"compression": "group4", "tiffinfo": {262: 0}}, {}]
)
def test_one_bit_tiff(saved, grey, options):
    assert np.array_equal(read(saved(grey > 128, "TIFF", **options)).pixels, (grey > 128) * 255)


@pytest.mark.parametrize("bits", [10, 12, 14, 16])
@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_any_depth_stored_in_sixteen_bits(grey, colour, bits, suffix):
    for pixels in (grey, colour):
        deep = np.rint(pixels / 255 * (2**bits - 1)).astype(np.uint16)
        data = cv2.imencode(suffix, deep if deep.ndim == 2 else deep[..., ::-1])[1].tobytes()
        assert np.array_equal(read(data).pixels, pixels)


def test_sixteen_bits_big_endian_or_with_white_at_zero(saved, grey):
    deep = grey.astype(np.uint16) * 257
    assert np.array_equal(read(saved(deep.astype(">u2"), "TIFF")).pixels, grey)
    data = saved(65535 - deep, "TIFF")
    black_is_zero, white_is_zero = (struct.pack("<HHII", 262, 3, 1, value) for value in (1, 0))
    assert np.array_equal(read(data.replace(black_is_zero, white_is_zero)).pixels, grey)


def test_transparency_shows_the_ink(saved, grey):
    black = np.dstack([0 * grey] * 3 + [255 - grey])
    assert np.array_equal(read(saved(black, "PNG")).pixels, grey)
    assert np.array_equal(read(saved(black, "WEBP", lossless=True, method=0)).pixels, grey)
    white = np.dstack([0 * grey + 255] * 3 + [255 - grey])
    assert np.array_equal(read(saved(white, "PNG")).pixels, 255 - grey)
    keyed = Image.fromarray((grey < 128).astype(np.uint8), "P")
    keyed.putpalette([0, 0, 0, 9, 9, 9])
    for format in ("PNG", "GIF"):
        shown = read(saved(keyed, format, transparency=0)).pixels
        assert np.array_equal(shown, np.where(grey < 128, 9, 255))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(saved, colour, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    data = saved(colour, "PNG", exif=exif)
    shown = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(data))))
    assert np.array_equal(read(data).pixels, shown)
    assert np.array_equal(read(Image.open(io.BytesIO(data))).pixels, shown)
    for format, options in [("JPEG", {}), LOSSLESS[4], *LOSSLESS[5:7]]:
        assert differs_by(read(saved(colour, format, exif=exif, **options)).pixels, shown) < 3
    for options in ({}, {"compression": "tiff_lzw"}):
        data = saved(colour[..., 0].copy(), "TIFF", exif=exif, **options)
        assert np.array_equal(read(data).pixels, shown[..., 0])


def test_heic_and_the_message_without_its_extra(colour, monkeypatch):
    file = io.BytesIO()
    pillow_heif.from_pillow(Image.fromarray(colour)).save(file, quality=90)
    assert differs_by(read(file.getvalue()).pixels, colour) < 3
    images._register_heif.cache_clear()
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(UnreadableError, match=r"scan\.jpg.*zelig\[heic\]"):
        read(file.getvalue())


def test_tiff_pages_leave_out_thumbnails(saved, grey, colour):
    thumbnail = Image.fromarray(grey[::8, ::8])
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    data = saved(grey, "TIFF", save_all=True, append_images=[thumbnail, Image.fromarray(colour)])
    assert count_pages(Source("x", data)) == 2
    assert np.array_equal(read(data, 2).pixels, colour)
    with pytest.raises(UnreadableError, match="no page 3; the last is 2"):
        read(data, 3)


def test_a_long_tiff_is_not_walked_again_for_each_page(tmp_path, monkeypatch):
    def write(*shades):
        first, *rest = (Image.new("L", (8, 8), shade) for shade in shades)
        first.save(tmp_path / "book.tif", save_all=True, append_images=rest)
        return Source(tmp_path / "book.tif")

    book, loads, load = write(*range(100)), [], TiffImagePlugin.ImageFileDirectory_v2.load
    monkeypatch.setattr(
        TiffImagePlugin.ImageFileDirectory_v2, "load", lambda *call: loads.append(load(*call))
    )
    assert [read_page(book, n).pixels[0, 0] for n in range(100, 0, -1)] == list(range(99, -1, -1))
    assert len(loads) < 100 * 10
    book = write(7, 8)
    assert (count_pages(book), read_page(book, 2).pixels[0, 0]) == (2, 8)


def test_a_phone_photo_with_a_depth_map_is_one_page(saved, colour):
    data = saved(colour, "MPO", save_all=True, append_images=[Image.fromarray(colour[::4, ::4])])
    assert count_pages(Source("x", data)) == 1


@pytest.mark.parametrize("options", [{}, {"compression": "tiff_lzw"}])
def test_a_truncated_tiff_keeps_its_whole_pages_and_reports_the_rest(saved, grey, options):
    data = saved(grey, "TIFF", save_all=True, append_images=[Image.fromarray(grey)] * 2, **options)
    cut = data[: len(data) // 2]
    assert np.array_equal(read(cut).pixels, grey)
    assert count_pages(Source("x", cut)) > 1
    with pytest.raises(UnreadableError, match="truncated"):
        read(cut, 2)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "JPEG2000", "WEBP", "BMP", "GIF", "PDF"])
def test_truncated_files_are_named(saved, colour, format):
    data = saved(colour, format)
    with pytest.raises(UnreadableError, match=r"scan\.jpg: .*truncated"):
        read(data[: len(data) * 2 // 3])


@pytest.mark.parametrize(
    ("stated", "believed"), [(300, 300), (150, 150), (72, None), (96, None), (144, None), (1, None)]
)
@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "BMP"])
def test_only_a_credible_resolution_is_kept(saved, grey, format, stated, believed):
    assert read(saved(grey, format, dpi=(stated, stated))).dpi == believed


def test_a_camera_knows_no_resolution_but_the_user_may(saved, grey):
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x920A] = 35.0
    data = saved(grey, "JPEG", dpi=(300, 300), exif=exif)
    assert read(data).dpi is None
    assert read_page(Source("x", data, dpi=220)).dpi == 220


def test_fax_pixels_become_square(saved, grey):
    page = read(saved(grey, "TIFF", dpi=(200, 100)))
    assert (page.pixels.shape, page.dpi) == ((2 * grey.shape[0], grey.shape[1]), 200)


def white_png(width, height, rows):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    pixels = zlib.compress((b"\0" + b"\xff" * (width // 8)) * rows, 1)
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")


@pytest.mark.parametrize("size", [(20_000, 20_000), (60_000, 60_000), (80_000, 8)])
def test_past_the_limit(size):
    with pytest.raises(TooLargeError, match=r"scan\.jpg: .*300 megapixels"):
        read(white_png(*size, rows=1))


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as Linux does")
def test_under_a_memory_cap_200_megapixels_are_read_and_more_are_refused(tmp_path):
    (tmp_path / "large.png").write_bytes(white_png(16_000, 12_500, rows=12_500))
    (tmp_path / "larger.png").write_bytes(white_png(24_000, 24_000, rows=1))
    script = """
import resource, sys
from pathlib import Path
from zelig.reading.sources import Source, read_page
now = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (now + 500_000_000,) * 2)
print(read_page(Source("large.png")).pixels.shape)
read_page(Source("larger.png"))
"""
    run = subprocess.run(
        [sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True
    )
    assert run.stdout == "(12500, 16000)\n"
    assert "larger.png: 24,000 x 24,000 pixels is past the limit" in run.stderr


@SEEDED
@given(
    arrays(np.uint8, st.tuples(st.integers(1, 70), st.integers(1, 9))), st.sampled_from(LOSSLESS)
)
def test_any_pixels_survive_any_lossless_format(saved, pixels, way):
    assert np.array_equal(read(saved(pixels, way[0], **way[1])).pixels, pixels)


@pytest.mark.parametrize("format", ["PNG", "JPEG", "TIFF", "JPEG2000", "WEBP", "BMP", "GIF", "PDF"])
def test_damage_gives_a_page_or_a_page_error(saved, colour, format):
    whole = saved(colour[40:72, 40:72], format)
    random = np.random.default_rng(0)
    for _ in range(40):
        data = np.frombuffer(whole, np.uint8).copy()
        data[random.integers(min(len(data), random.choice([60, 200, 9999])))] = random.integers(256)
        source = Source("x", data.tobytes())
        with contextlib.suppress(PageError):
            for number in page_numbers(source):
                pixels = read_page(source, number).pixels
                assert pixels.dtype == np.uint8
                assert pixels.shape[2:] in ((), (3,))
