"""Pages by made-up writers, drawn stroke by stroke, with the truth about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.reading.page import Region
from zelig.synthetic.writers_habits import SyntheticWriter, make_writer
from zelig.synthetic.writers_paths import word_paths

__all__ = ["SyntheticWriter", "Writing", "WrittenWord", "make_writer", "write", "write_page"]

DPI = 300
_MARGIN = 70
_PAPER = 250

_SHORT_WORDS = "the of and to in that was for with his her had not but they from were which we it"
_LONG_WORDS = """
    letter morning garden river window brother sister village journey winter summer evening house
    market people little before after again never always through between would could should every
    thought answer question quickly quietly friend mother father kitchen table paper money harbour
    weather letters promise remember received written walked brought carried waited opened called
    station bridge church school field water light night year week time long good very much more
    about under over only just next six dozen lazy yellow green heavy happy early family parcel
"""


@dataclass(frozen=True)
class WrittenWord:
    text: str
    box: Region


@dataclass(frozen=True, eq=False)
class Writing:
    """A page and where its words are. The writer has its slant, stroke width and letter height."""

    pixels: Pixels
    lines: tuple[tuple[WrittenWord, ...], ...]

    @property
    def word_gap(self) -> float:
        pairs = (pair for line in self.lines for pair in pairwise(line))
        return float(np.mean([after.box.x - before.box.right for before, after in pairs]))

    @property
    def character_width(self) -> float:
        words = [word for line in self.lines for word in line]
        return sum(word.box.width for word in words) / sum(len(word.text) for word in words)


def write_page(writer: SyntheticWriter, seed: int, lines: int = 8) -> Pixels:
    """A grey page at 300 dpi. The seed chooses the words and the accidents of the day."""
    return write(writer, seed, lines).pixels


def write(
    writer: SyntheticWriter,
    seed: int,
    lines: int = 8,
    *,
    width: int = 1900,
    text: str | None = None,
    capitals: bool = False,
) -> Writing:
    """At most `lines` lines of random words, or of `text` (a to z, commas and full stops)."""
    random = np.random.default_rng([writer.seed, seed, 2])
    words = iter(text.split()) if text else _random_words(random)
    drafts = (
        (word, word_paths(writer, word, random))
        for word in (word.upper() if capitals else word for word in words)
    )
    paths, written = [], []
    top = _MARGIN + writer.letter_height * (1.5 + 1.5 * writer.ascender)
    for number, line in enumerate(_fill_lines(writer, drafts, lines, width, random)):
        baseline = top + writer.line_spacing * (number + random.normal(0, 0.03))
        slope, wave = random.normal(0, 0.004 * writer.untidiness), random.uniform(0, 2 * np.pi)
        for _, strokes in line:
            for stroke in strokes:
                x = stroke[:, 0]
                wander = 0.08 * writer.letter_height * np.sin(x / 170 + wave)
                stroke[:, 1] += baseline + slope * (x - width / 2) + wander
            paths += strokes
        written.append(tuple(WrittenWord(word, _box(writer, strokes)) for word, strokes in line))
    extent = Region.around((word.box for line in written for word in line), _MARGIN)
    shape = extent.bottom, max(width, extent.right)
    return Writing(_draw(writer, paths, shape, random), tuple(written))


def _random_words(random: np.random.Generator) -> Iterator[str]:
    short, long = _SHORT_WORDS.split(), _LONG_WORDS.split()
    while True:
        for position in range(random.integers(7, 16)):
            words = short if random.random() < 0.4 else long
            word = words[random.integers(len(words))]
            yield word if position else word.capitalize()


def _fill_lines(
    writer: SyntheticWriter,
    drafts: Iterator[tuple[str, list[Floats]]],
    lines: int,
    width: int,
    random: np.random.Generator,
) -> Iterator[list[tuple[str, list[Floats]]]]:
    """Move each word along its line to where it stands."""
    line: list[tuple[str, list[Floats]]] = []
    x = float(_MARGIN)
    for word, strokes in drafts:
        across = np.concatenate(strokes)[:, 0]
        if line and x + np.ptp(across) > width - _MARGIN:
            yield line
            line, x, lines = [], _MARGIN + random.uniform(0, 25), lines - 1
            if not lines:
                return
        line.append((word, [stroke + np.array([x - across.min(), 0]) for stroke in strokes]))
        gap = writer.word_gap * np.exp(random.normal(0, 0.13 * writer.untidiness))
        x += np.ptp(across) + writer.stroke_width + gap
    yield line


def _box(writer: SyntheticWriter, strokes: Sequence[Floats]) -> Region:
    points = np.concatenate(strokes)
    corner = np.rint(points.min(axis=0) - writer.stroke_width / 2 + 0.5).clip(0)
    size = np.rint(np.ptp(points, axis=0) + writer.stroke_width)
    return Region(*map(int, corner), *map(int, size))


def _draw(
    writer: SyntheticWriter,
    paths: Sequence[Floats],
    shape: tuple[int, int],
    random: np.random.Generator,
) -> Pixels:
    """Press a round nib at every pixel along the paths, which keeps its width exact."""
    x, y, pressure = np.hstack([_pen_samples(path, random) for path in paths]).astype(np.float32)
    radius = writer.stroke_width / 2 * (1 + 0.4 * (pressure - 1))
    grain = random.normal(1, 0.05, len(x)).astype(np.float32)
    depth = (_PAPER * writer.darkness * (0.5 + 0.5 * pressure) * grain).clip(0, _PAPER)
    reach = int(radius.max() + 1)
    column = np.rint(x).clip(reach, shape[1] - reach - 1)
    row = np.rint(y).clip(reach, shape[0] - reach - 1)
    centre = row.astype(np.intp) * shape[1] + column.astype(np.intp)
    ink = np.zeros(shape[0] * shape[1], np.uint8)
    for down in range(-reach, reach + 1):
        for right in range(-reach, reach + 1):
            distance = np.sqrt((column + right - x) ** 2 + (row + down - y) ** 2)
            tone = (radius + 0.5 - distance).clip(0, 1) * depth
            np.maximum.at(ink, centre + down * shape[1] + right, tone.astype(np.uint8))
    return _PAPER - ink.reshape(shape)


def _pen_samples(path: Floats, random: np.random.Generator) -> Floats:
    """Rows of x, y and pressure, a pixel apart. The pen bears down on downstrokes."""
    travelled = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(path, axis=0).T))])
    along = np.linspace(0, travelled[-1], int(travelled[-1]) + 3)
    x, y = np.interp(along, travelled, path[:, 0]), np.interp(along, travelled, path[:, 1])
    pressure = 1 + 0.14 * np.gradient(y) + 0.08 * np.sin(along / 19 + random.uniform(0, 7))
    if travelled[-1] > 20:
        pressure -= 0.4 * np.exp((along - travelled[-1]) / 4)
    return np.stack([x, y, pressure])
