"""The IAM Handwriting Database (Marti and Bunke, 2002) in its official layout."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

from zelig.errors import PageError, TableError
from zelig.reading.folders import is_hidden, page_files
from zelig.reading.markup import read_xml
from zelig.reading.page import Region

_MARGIN = 20


@dataclass(frozen=True)
class FormWord:
    text: str
    components: tuple[Region, ...]

    @property
    def box(self) -> Region:
        return Region.around(self.components)


@dataclass(frozen=True)
class FormLine:
    id: str
    text: str
    words: tuple[FormWord, ...]
    """Punctuation marks are words here. Words with no ink of their own are left out."""
    attributes: Mapping[str, str]
    """All that the XML says of the line: slant, stroke-width, uby, segmentation and so on."""

    @property
    def box(self) -> Region:
        return Region.around(word.box for word in self.words)

    @property
    def spelled_words(self) -> tuple[FormWord, ...]:
        """The words without the punctuation."""
        return tuple(word for word in self.words if any(map(str.isalnum, word.text)))


@dataclass(frozen=True)
class Form:
    id: str
    writer: str
    lines: tuple[FormLine, ...]
    image: str | None = None

    @property
    def handwriting(self) -> Region:
        """The handwritten part with a small margin, without the printed prompt."""
        return Region.around((line.box for line in self.lines), _MARGIN)


def is_iam(folder: str | os.PathLike[str]) -> bool:
    return next(_xml_files(Path(folder)), None) is not None


def read_forms(folder: str | os.PathLike[str], *, with_images_only: bool = False) -> list[Form]:
    """The forms that have XML, sorted by id, each with its image if that is there too."""
    images = form_images(folder)
    files = [
        file for file in _xml_files(Path(folder)) if file.stem in images or not with_images_only
    ]
    if not files:
        wanted = "xml/ and forms/ folders" if with_images_only else "xml/ folder"
        raise TableError(f"{folder} is not the IAM database: its {wanted} should be there")
    forms = (read_form(file, images.get(file.stem)) for file in files)
    return [form for form in forms if form.lines]


def form_images(folder: str | os.PathLike[str]) -> dict[str, str]:
    """Image paths by form id, from forms/, formsA-D/ and the like."""
    folders = sorted(path for path in Path(folder).glob("forms*") if path.is_dir())
    return {Path(file).stem: file for path in folders for file in page_files(str(path))}


def read_form(path: str | os.PathLike[str], image: str | None = None) -> Form:
    try:
        root = read_xml(Path(path))
        lines = (_line(element) for element in root.iterfind("handwritten-part/line"))
        written = tuple(line for line in lines if line.words)
        return Form(root.attrib["id"], root.attrib["writer-id"], written, image)
    except PageError as error:
        raise TableError(str(error)) from error
    except (KeyError, ValueError) as error:
        raise TableError(f"{path} is not an IAM form: {error} is missing or wrong") from error


def _xml_files(folder: Path) -> Iterator[Path]:
    files = folder.glob("xml*/**/[a-z][0-9][0-9]-[0-9][0-9][0-9]*.xml")
    visible = (file for file in files if not any(map(is_hidden, file.relative_to(folder).parts)))
    return iter(sorted(visible, key=lambda file: file.stem))


def _line(element: Element) -> FormLine:
    words = (FormWord(word.get("text", ""), _components(word)) for word in element.iterfind("word"))
    inked = tuple(word for word in words if word.components)
    return FormLine(element.attrib["id"], element.get("text", ""), inked, element.attrib)


def _components(word: Element) -> tuple[Region, ...]:
    boxes = (
        [int(part.attrib[n]) for n in ("x", "y", "width", "height")] for part in word.iter("cmp")
    )
    return tuple(Region(*box) for box in boxes if min(box[:2]) >= 0 and min(box[2:]) > 0)
