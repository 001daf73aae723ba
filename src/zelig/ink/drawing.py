"""A page with its kept ink, dropped marks, lines and words drawn on it."""

from collections.abc import Sequence

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.ink.finding import Findings
from zelig.ink.frames import Frame
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, box, darkness, is_negative, noise_and_ink
from zelig.ink.lines import Line
from zelig.ink.words import Word
from zelig.synthetic.textures import to_grey

Colour = tuple[int, int, int]

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_INK = (10, 30, 70)
_LINE = (0, 158, 115)
_WORD = (86, 180, 233)
_DROPPED = {
    Kind.PRINT: ("print", (213, 94, 0)),
    Kind.FIGURE: ("stamps, edges, flourishes", (204, 121, 167)),
    Kind.RULE: ("rules", (230, 159, 0)),
}
_LONGEST_SIDE = 2000
_NARROWEST = 900


def draw_findings(
    pixels: Pixels, findings: Findings, lines: Sequence[Line], words: Sequence[Word]
) -> Pixels:
    """An RGB picture of the page as it lies in its file, faded, with a key below it."""
    page = Frame.of_page(pixels)
    zoom = min(max(1, _NARROWEST / page.width), _LONGEST_SIDE / max(page.width, page.height))
    frame = page.zoomed(zoom)
    grey = frame.picture_from(page, to_grey(pixels), extend=True)
    grey = cv2.bitwise_not(grey) if is_negative(grey) else grey
    picture = cv2.cvtColor(cv2.convertScaleAbs(grey, alpha=0.35, beta=166), cv2.COLOR_GRAY2RGB)
    if (marks := findings.marks) is not None:
        dark = darkness(grey, max(15, 4 * frame.zoom_from(marks.frame)))
        noise, ink = noise_and_ink(dark)
        kinds = np.where(marks.handwriting > 127, Kind.HANDWRITING, marks.chances.argmax(axis=0))
        for kind, (_, colour) in _DROPPED.items():
            cells = marks.marked * (kinds == kind)
            near = frame.picture_from(marks.frame, cv2.dilate(cells, box(2))) > 127
            picture[near & (dark > max(noise, ink / 4))] = colour
    if findings.ink is not None:
        mask = findings.ink.mask
        written = Frame(np.linalg.inv(findings.ink.to_page), mask.shape[1], mask.shape[0])
        picture[above(frame.picture_from(written, mask), 90) > 0] = _INK
        for word in words:
            _draw_path(picture, frame.points_from(written, _outline(word)), _WORD)
        for line in lines:
            _draw_path(picture, frame.points_from(written, line.centre), _LINE)
    return _with_key(picture)


def _outline(word: Word) -> Floats:
    corner, size = (word.left - 2, word.top - 2), (word.width + 4, word.height + 4)
    return np.asarray(np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) * size + corner)


def _draw_path(picture: Pixels, points: Floats, colour: Colour) -> None:
    cv2.polylines(picture, [np.rint(points).astype(np.int32)], False, colour, 2, cv2.LINE_AA)


def _with_key(picture: Pixels) -> Pixels:
    """The key spans the picture, so that it can be read at any size that the page can."""
    spare = max(0, _NARROWEST - picture.shape[1])
    picture = cv2.copyMakeBorder(
        picture, 0, 0, 0, spare, cv2.BORDER_CONSTANT, value=(255, 255, 255)
    )
    key = np.full((160, 1640, 3), 255, np.uint8)
    rows = {
        "Kept:": [("handwriting", _INK), ("lines", _LINE), ("words", _WORD)],
        "Left out:": [*_DROPPED.values(), ("faint or stray", (190, 190, 190))],
    }
    for y, (title, entries) in zip((60, 124), rows.items(), strict=True):
        _write(key, title, 32, y)
        x = 240
        for name, colour in entries:
            cv2.rectangle(key, (x, y - 30, 36, 36), colour, cv2.FILLED)
            x += 100 + _write(key, name, x + 52, y)
    size = (picture.shape[1], len(key) * picture.shape[1] // key.shape[1])
    return np.vstack([picture, cv2.resize(key, size, interpolation=cv2.INTER_AREA)])


def _write(picture: Pixels, text: str, x: int, y: int) -> int:
    """Returns the text's width."""
    cv2.putText(picture, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (40, 40, 40), 2, cv2.LINE_AA)
    return cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 1.2, 2)[0][0]
