"""IAM-OnDB's official layout: whiteboard lines as images or as pen traces."""

from pathlib import Path
from xml.etree.ElementTree import Element

import cv2
import numpy as np

from zelig.arrays import Pixels
from zelig.errors import NoHandwritingError, TableError, UnreadableError
from zelig.reading.markup import read_xml
from zelig.reading.sources import Source

_PIXELS_PER_UNIT = 0.2
_PEN_PIXELS = 4
_MARGIN = 6
_LARGEST_DRAWING = 8000
_SUBPIXEL_BITS = 4
_CLASSES = {"male": "male", "female": "female", "left-handed": "left", "right-handed": "right"}


def is_iam_ondb(folder: Path) -> bool:
    return _index_file(folder, "writers.xml") is not None


def read_iam_ondb(folder: Path, *, strokes: bool = False) -> list[Source]:
    """The lines of every listed form, by name.

    They come from `lineImages`, or from `lineStrokes` if there are no images or `strokes` is set.
    Stroke XML is for `draw_strokes`.
    """
    writers_file, forms_file = _index_file(folder, "writers.xml"), _index_file(folder, "forms.txt")
    if writers_file is None or forms_file is None:
        raise TableError(f"{folder}: IAM-OnDB needs both writers.xml and forms.txt; add them")
    people = {person.get("name"): person for person in read_xml(writers_file).iter("Writer")}
    rows = (row.split() for row in forms_file.read_text(encoding="latin-1").splitlines())
    writer_of = {row[0]: row[1] for row in rows if len(row) > 1 and not row[0].startswith("#")}

    files = [] if strokes else _line_files(folder, "lineImages", (".tif", ".png"))
    lines = []
    for name, path in files or _line_files(folder, "lineStrokes", (".xml",)):
        form = name.rpartition("-")[0]
        if form in writer_of:
            person = people.get(writer_of[form], Element("Writer"))
            gender = _CLASSES.get(person.get("Gender", "").lower())
            handedness = _CLASSES.get(person.get("WritingType", "").lower())
            lines.append(
                Source(
                    str(path),
                    writer=writer_of[form],
                    gender=gender,
                    handedness=handedness,
                    layout=False,
                )
            )
    if not lines:
        wanted = "lineStrokes" if strokes else "lineImages or lineStrokes"
        raise TableError(f"{folder} has no line that forms.txt lists; unpack {wanted} into it")
    return lines


def draw_strokes(path: Path) -> Pixels:
    """A `lineStrokes` file in black on white, at one scale and with one pen for all lines."""
    root = read_xml(path)
    try:
        strokes = [
            np.array([(int(point.attrib["x"]), int(point.attrib["y"])) for point in points])
            for stroke in root.iter("Stroke")
            if (points := stroke.findall("Point"))
        ]
    except (KeyError, ValueError) as error:
        raise UnreadableError(f"{path} is not stroke XML ({error}); fetch it again") from error
    if not strokes:
        raise NoHandwritingError("no handwriting found")
    corner = np.concatenate(strokes).min(axis=0)
    strokes = [(stroke - corner) * _PIXELS_PER_UNIT + _MARGIN for stroke in strokes]
    width, height = np.concatenate(strokes).max(axis=0) + _MARGIN + 1
    if max(width, height) > _LARGEST_DRAWING:
        raise UnreadableError(f"{path} has points far outside a whiteboard; fetch it again")
    pixels = np.full((int(height), int(width)), 255, np.uint8)
    # Repeating the last point makes a stroke of one point leave a dot.
    paths = [(np.vstack([s, s[-1:]]) * 2**_SUBPIXEL_BITS).astype(np.int32) for s in strokes]
    return cv2.polylines(pixels, paths, False, (0,), _PEN_PIXELS, shift=_SUBPIXEL_BITS)


def _index_file(folder: Path, name: str) -> Path | None:
    places = (folder, folder / "ascii", folder / "ascii-all")
    return next((place / name for place in places if (place / name).is_file()), None)


def _line_files(folder: Path, kind: str, suffixes: tuple[str, ...]) -> list[tuple[str, Path]]:
    """(name, path), once for each name: the archives unpack as `kind` or `kind-all/kind`."""
    paths = sorted(folder.glob(f"{kind}*/**/*"))
    return sorted({path.stem: path for path in paths if path.suffix in suffixes}.items())
