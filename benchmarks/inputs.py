"""The files that are timed, made from IAM's forms or else from synthetic pages."""

import io
import math
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import Image

import zelig
from zelig.api.workers import map_items
from zelig.reading.iam import read_forms
from zelig.reading.page import Region
from zelig.style.encoder import load_encoder
from zelig.synthetic.writers import make_writer, write

KINDS = {
    "word": "one word, PNG",
    "page": "one whole form at 300 dpi, PNG",
    "scan": "a form enlarged to 100 megapixels, JPEG",
    "pdf": "a PDF of 200 whole forms, JPEG inside",
    "folder": "a folder of 2,000 single lines, PNG",
}
COPIES = 500

_SCAN_PIXELS = 100e6
_PDF_PAGES = 200
_FOLDER_FILES = 2000
_ENROLLED_WRITERS = 20
_SYNTHETIC_SEEDS = range(70_000, 70_060)
_A4 = 3508, 2480
_MARGIN = 20


@dataclass(frozen=True)
class Sheet:
    path: Path
    writer: str
    words: list[list[Region]]
    """Each line's."""

    def pixels(self, copy=0):
        """Each copy lacks another row of paper, so that a gallery takes it for another page."""
        pixels = cv2.imread(self.path, cv2.IMREAD_GRAYSCALE)
        return pixels[: len(pixels) - copy]


@dataclass(frozen=True)
class Inputs:
    """Each input is made when it is first asked for, unless `folder` holds it already."""

    data: Path
    folder: Path

    @property
    def real(self):
        return (self.data / "iam").is_dir()

    @property
    def forms(self):
        """A folder of whole pages for each writer, as Pillow saves PNG by default."""
        return self.sheets[0].path.parents[1]

    @property
    def dataset(self):
        """For accuracy, and for the real pages of the large gallery."""
        return self.data / "iam-pages" if self.real else self.forms

    @cached_property
    def sheets(self):
        if not self.real:
            return list(map_items(partial(_drawn_sheet, self.folder), _SYNTHETIC_SEEDS))
        forms = read_forms(self.data / "iam", with_images_only=True)
        return list(map_items(partial(_real_sheet, self.folder), forms))

    def of_kind(self, kind):
        name, make = {
            "word": ("word.png", self._word),
            "page": ("page.png", lambda path: Image.open(self._query.path).save(path)),
            "scan": ("scan.jpg", self._scan),
            "pdf": ("document.pdf", self._pdf),
            "folder": ("lines", self._lines),
        }[kind]
        return self.made(name, make)

    def copies(self):
        """Many more whole pages than there are forms."""

        def make(folder):
            folder.mkdir()
            list(map_items(partial(_save_copy, folder), islice(self._endless(), COPIES)))

        return sorted(self.made("copies", make).iterdir())

    def known(self):
        """Another page by the writer of the word, the page and the scan."""
        return self._by_writer[0][0].path

    def gallery(self):
        def make(path):
            with zelig.Gallery(path) as gallery:
                firsts = [own[0].path for own in self._by_writer[:_ENROLLED_WRITERS]]
                gallery.enroll(firsts, by_folder=True)

        return self.made(f"known-{load_encoder().identity}.zelig", make)

    def made(self, name, make):
        path = self.folder / name
        if not path.exists():
            draft = self.folder / f"draft-{name}"
            make(draft)
            draft.rename(path)
        return path

    @cached_property
    def _by_writer(self):
        """From the last writer back, because the clean-up was profiled on the first forms."""
        sheets = defaultdict(list)
        for sheet in reversed(self.sheets):
            sheets[sheet.writer].append(sheet)
        return [own for own in sheets.values() if len(own) > 1]

    @property
    def _query(self):
        return self._by_writer[0][1]

    def _endless(self):
        for number, sheet in enumerate(cycle(self.sheets)):
            yield number, sheet, number // len(self.sheets)

    def _word(self, path):
        box = max(self._query.words[0], key=lambda word: word.width)
        cv2.imwrite(path, box.crop(self._query.pixels()))

    def _scan(self, path):
        pixels = self._query.pixels()
        zoom = math.sqrt(_SCAN_PIXELS / pixels.size)
        cv2.imwrite(path, cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_CUBIC))

    def _pdf(self, path):
        document = pdfium.PdfDocument.new()
        for jpeg in map_items(_as_jpeg, islice(self._endless(), _PDF_PAGES)):
            image = pdfium.PdfImage.new(document)
            image.load_jpeg(io.BytesIO(jpeg), inline=True)
            size = [side * 72 / 300 for side in image.get_px_size()]
            image.set_matrix(pdfium.PdfMatrix().scale(*size))
            page = document.new_page(*size)
            page.insert_obj(image)
            page.gen_content()
        document.save(path)

    def _lines(self, folder):
        folder.mkdir()
        made = 0
        for _, sheet, copy in self._endless():
            pixels = sheet.pixels()
            for words in sheet.words[: _FOLDER_FILES - made]:
                line = Region.around(words, _MARGIN - copy).crop(pixels)
                cv2.imwrite(folder / f"{made:04}.png", line)
                made += 1
            if made == _FOLDER_FILES:
                return


def _real_sheet(folder, form):
    path = folder / "forms" / form.writer / f"{form.id}.png"
    if not path.exists():
        _save(cv2.imread(form.image, cv2.IMREAD_GRAYSCALE), path)
    return Sheet(path, form.writer, [[word.box for word in line.words] for line in form.lines])


def _drawn_sheet(folder, seed):
    writer = str(seed // 2)
    path = folder / "forms" / writer / f"{seed}.png"
    writing = write(make_writer(seed // 2), seed, lines=10, width=2400)
    rest = [(0, max(0, whole - own)) for whole, own in zip(_A4, writing.pixels.shape, strict=True)]
    _save(np.pad(writing.pixels, rest, mode="edge"), path)
    return Sheet(path, writer, [[word.box for word in line] for line in writing.lines])


def _save(pixels, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path)


def _save_copy(folder, item):
    number, sheet, copy = item
    cv2.imwrite(folder / f"{number:04}.png", sheet.pixels(copy))


def _as_jpeg(item):
    _, sheet, copy = item
    return cv2.imencode(".jpg", sheet.pixels(copy), [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()
