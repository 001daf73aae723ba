import zlib

import numpy as np
import pytest
from PIL import Image

from zelig.errors import TooLargeError, UnreadableError
from zelig.reading.sources import Source, count_pages, read_page


def stream(entries, data):
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries.encode(), len(data), data)


def image(pixels, more=""):
    space = "DeviceGray" if pixels.ndim == 2 else "DeviceRGB"
    size = f"/Width {pixels.shape[1]}/Height {pixels.shape[0]}"
    entries = f"/Subtype/Image{size}/ColorSpace/{space}/BitsPerComponent 8/Filter/FlateDecode{more}"
    return stream(entries, zlib.compress(pixels.tobytes()))


def pdf(content, *objects, size=(595, 842), page="", trailer=""):
    """One page. The `objects` are numbered from 5, and the first two are named /A and /B."""
    names = "".join(f"/{'AB'[n]} {5 + n} 0 R" for n in range(min(2, len(objects))))
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    bodies = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size[0]} {size[1]}]/Contents 4 0 R{page}"
        f"/Resources<</XObject<<{names}>>{font}>>>>".encode(),
        stream("", content.encode()),
        *objects,
    ]
    numbered = (b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(bodies, start=1))
    return b"%PDF-1.4\n" + b"".join(numbered) + f"trailer<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def read(data, number=1):
    return read_page(Source("scan.pdf", data), number)


@pytest.mark.parametrize(("dpi", "believed"), [(300, 300), (72, None), (7, None), (366, None)])
def test_a_scan_keeps_its_own_pixels_whatever_size_is_claimed(grey, colour, dpi, believed):
    for pixels in (grey, colour):
        height, width = (round(side * 72 / dpi, 3) for side in grey.shape)
        page = read(pdf(f"{width} 0 0 {height} 0 0 cm /A Do", image(pixels), size=(width, height)))
        assert np.array_equal(page.pixels, pixels)
        assert page.dpi == believed


@pytest.mark.parametrize("turns", range(4))
def test_a_scan_with_margins_a_text_layer_and_a_turn(grey, turns):
    content = "q 333 0 0 191 31.3 400.7 cm /A Do Q BT 3 Tr /F 12 Tf 50 450 Td (Dear) Tj ET"
    page = read(pdf(content, image(grey), page=f"/Rotate {90 * turns}"))
    assert np.array_equal(page.pixels, np.rot90(grey, -turns))


def test_a_scan_inside_a_form(grey):
    entries = "/Subtype/Form/BBox[0 0 400 400]/Resources<</XObject<</B 6 0 R>>>>"
    form = stream(entries, b"333 0 0 191 0 0 cm /B Do")
    assert np.array_equal(read(pdf(".5 0 0 .5 20 30 cm /A Do", form, image(grey))).pixels, grey)


def test_masks_and_inverted_samples(grey):
    place = "333 0 0 191 0 0 cm /A Do"
    assert np.array_equal(read(pdf(place, image(255 - grey, "/Decode[1 0]"))).pixels, grey)
    masked = pdf(place, image(0 * grey, "/SMask 6 0 R"), image(255 - grey))
    assert np.abs(read(masked).pixels - grey.astype(int)).max() <= 1


def test_a_scan_in_strips(grey):
    content = "q 333 0 0 100 0 91 cm /A Do Q 333 0 0 91 0 0 cm /B Do"
    page = read(pdf(content, image(grey[:100]), image(grey[100:]), size=(333, 191)))
    assert np.array_equal(page.pixels, grey)


def test_one_bit_pages(saved, grey):
    data = saved(grey > 128, "PDF", save_all=True, append_images=[Image.fromarray(grey.T > 128)])
    assert count_pages(Source("x", data)) == 2
    assert np.array_equal(read(data, 2).pixels, (grey.T > 128) * 255)


def test_stylus_notes_as_paths_or_annotations():
    drawn = pdf("2 w 12 36 m 60 36 l S", size=(72, 72))
    note = b"<</Type/Annot/Subtype/Ink/Rect[0 0 72 72]/InkList[[12 36 60 36]]/C[0]/BS<</W 2>>>>"
    annotated = pdf("", note, size=(72, 72), page="/Annots[5 0 R]")
    for data in (drawn, annotated):
        page = read(data)
        assert (page.pixels.shape, page.dpi) == ((300, 300), None)
        assert page.pixels[150, 55:245].max() == 0
        assert page.pixels[:140].min() == 255


def test_stylus_notes_over_a_coarse_picture_of_paper():
    paper = image(np.full((8, 8), 240, np.uint8))
    data = pdf("q 72 0 0 72 0 0 cm /A Do Q 2 w 12 36 m 60 36 l S", paper, size=(72, 72))
    assert read(data).pixels.shape == (300, 300)


def test_an_encrypted_pdf_is_named():
    lock = f"<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>".encode()
    with pytest.raises(UnreadableError, match=r"scan\.pdf: the PDF is encrypted"):
        read(pdf("", lock, trailer="/Encrypt 5 0 R/ID[<00><00>]"))


def test_a_scan_past_the_limit_is_refused_undecoded():
    huge = stream("/Subtype/Image/Width 40000/Height 40000/ColorSpace/DeviceGray", b"")
    with pytest.raises(TooLargeError, match="40,000 x 40,000"):
        read(pdf("595 0 0 842 0 0 cm /A Do", huge))


def test_a_scan_whose_data_ends_early_is_not_a_blank_page(saved, grey):
    entries = "/Subtype/Image/Width 333/Height 191/ColorSpace/DeviceGray/BitsPerComponent 8"
    broken = stream(f"{entries}/Filter/DCTDecode", saved(grey, "JPEG")[:100])
    with pytest.raises(UnreadableError, match="damaged"):
        read(pdf("333 0 0 191 0 0 cm /A Do", broken))
