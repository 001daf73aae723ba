"""Each measurement drawn on one line of the writing."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

import cv2
import numpy as np

from zelig.arrays import Pixels
from zelig.ink.ink import PITCH, Ink
from zelig.ink.slant import ANGLES, slant_of, slant_scores
from zelig.measurements.features import DROPPED, Features, spelled
from zelig.measurements.fractals import BOX_SIDES
from zelig.measurements.measuring import MeasuredLine, table_of
from zelig.measurements.units import in_millimetres

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BLUE, _RUST, _GREEN, _PURPLE = "#1f4e8c", "#c8551b", "#2a8572", "#8a4f9e"
_WIDEST = 60 * PITCH
_NARROWEST = 36 * PITCH
_INCHES = 9.0


def draw_measurements(ink: Ink, lines: Sequence[MeasuredLine]) -> Pixels:
    """RGB panels of the fullest line. The figures above them are the whole page's."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.figure import Figure

    row = table_of(ink, lines).page_row()
    features = Features.from_row(row)
    lengths = Features.from_row(in_millimetres(row, ink.dpi)) if ink.dpi else Features()
    shown = max(lines, key=lambda line: line.letters)
    line = shown.line
    width = min(max(line.width, _NARROWEST), _WIDEST) + 2 * PITCH
    height = min(line.height + PITCH, width / 2)
    panel = 0.96 * _INCHES * height / width
    figure = Figure((_INCHES, len(_PANELS) * (panel + 0.36) + 1.6), dpi=140)
    tall = figure.get_figheight()
    for number, (names, draw) in enumerate(_PANELS, 1):
        bottom = tall - number * (panel + 0.36)
        axes = figure.add_axes((0.02, bottom / tall, 0.96, panel / tall))
        _paint(axes, shown, line.mask // 255, ["#ffffff", "#3a414b"])
        draw(axes, shown)
        axes.set_xlim(line.left - PITCH, line.left - PITCH + width)
        axes.set_ylim(*((line.top + line.bottom) / 2 + np.array([height, -height]) / 2))
        axes.set_axis_off()
        values = [spelled(name, getattr(features, name), getattr(lengths, name)) for name in names]
        labelled = (f"{n.replace('_', ' ')} {v}" for n, v in zip(names, values, strict=True))
        axes.set_title("  ·  ".join(labelled), loc="left", fontsize=9.5, pad=3, color=_BLUE)
    _density_by_angle(figure.add_axes((0.05, 0.5 / tall, 0.9, 0.8 / tall)), lines)
    canvas = FigureCanvasAgg(figure)
    return cv2.cvtColor(_rendered(canvas.print_to_buffer()), cv2.COLOR_RGBA2RGB)  # type: ignore[no-untyped-call]


def _rendered(buffer: tuple[bytes, tuple[int, int]]) -> Pixels:
    data, (width, height) = buffer
    return np.frombuffer(data, np.uint8).reshape(height, width, 4)


def _paint(axes: "Axes", shown: MeasuredLine, classes: Pixels, colours: Sequence[str]) -> None:
    from matplotlib.colors import to_rgba_array

    line = shown.line
    palette = (255 * to_rgba_array(list(colours))).astype(np.uint8)
    palette[0, 3] = 0
    axes.imshow(palette[classes], extent=(line.left, line.right, line.bottom, line.top))


def _slant(axes: "Axes", shown: MeasuredLine) -> None:
    line, slant = shown.line, Features.from_row(shown.row).slant
    if slant is not None:
        feet = np.arange(line.left - line.height, line.right + PITCH, 2 * PITCH)
        heads = feet + line.height / np.tan(np.radians(slant))
        axes.plot([feet, heads], [line.bottom, line.top], color=_RUST, linewidth=0.7)


def _guides(axes: "Axes", shown: MeasuredLine) -> None:
    guides, x = shown.guides, np.arange(shown.line.left, shown.line.right, PITCH / 2)
    centre = shown.line.centre_at(x)
    upper, lower = centre + guides.upper.offset, centre + guides.lower.offset
    axes.fill_between(x, upper, lower, facecolor=f"{_RUST}30", edgecolor=_RUST, linewidth=0.7)
    for guide in (guides.ascender, guides.descender):
        axes.plot(x, centre + guide.offset, "--", color=_GREEN, linewidth=0.8)


def _slopes(axes: "Axes", shown: MeasuredLine) -> None:
    line, guides = shown.line, shown.guides
    x = np.arange(line.left, line.right, PITCH / 2)
    for guide, colour in (
        (guides.ascender, _GREEN),
        (guides.upper, _RUST),
        (guides.lower, _RUST),
        (guides.descender, _GREEN),
    ):
        rise = (x - x.mean()) * np.tan(np.radians(guide.slope))
        axes.plot(x, line.centre_at(x).mean() + guide.offset - rise, color=colour, linewidth=0.8)


def _spacing(axes: "Axes", shown: MeasuredLine) -> None:
    for before, after in pairwise(shown.words):
        ends = np.array([before.right, max(before.right, after.left)])
        axes.plot(ends, shown.line.centre_at(ends[[0, 0]]), "|-", color=_RUST, linewidth=1.4)
    if character := Features.from_row(shown.row).character_width:
        for word in shown.words:
            ticks = np.linspace(word.left, word.right, max(1, round(word.width / character)) + 1)
            level = shown.line.centre_at(ticks).max() + shown.guides.lower.offset + 0.4 * PITCH
            axes.plot(ticks, np.full(len(ticks), level), "|-", color=_GREEN, linewidth=0.8)


def _pieces(axes: "Axes", shown: MeasuredLine) -> None:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(shown.line.mask)
    colour = 1 + np.argsort(np.argsort(stats[:, cv2.CC_STAT_LEFT])) % 4
    colour[0] = 0
    _paint(axes, shown, colour[labels.astype(int)], ["#ffffff", _BLUE, _RUST, _GREEN, _PURPLE])


def _strokes_and_loops(axes: "Axes", shown: MeasuredLine) -> None:
    line = shown.line
    for loop in shown.outline.loops:
        axes.fill(*(loop[:, 0] + (line.left + 0.5, line.top + 0.5)).T, color=f"{_GREEN}70", lw=0)
    width = Features.from_row(shown.row).stroke_width or 0
    typical = line.runs[(np.abs(line.runs.length - width) <= 1) & (np.abs(line.below_centre) < 3)]
    marked = typical[np.unique(typical.start // (4 * PITCH), return_index=True)[1]]
    axes.plot([marked.start, marked.stop], [marked.y + 0.5] * 2, "|-", color=_RUST, markersize=7)


def _boxes(axes: "Axes", shown: MeasuredLine) -> None:
    """The line is covered with small boxes on its left, and with larger ones further right."""
    from matplotlib.collections import PolyCollection

    runs = shown.line.runs
    part = (runs.x - shown.line.left) // (min(shown.line.width, _WIDEST) / 3)
    for number, side in enumerate(BOX_SIDES[1:]):
        own = runs[part == number]
        cells = np.unique(np.column_stack([[*own.start, *own.stop], [*own.y] * 2]) // side, axis=0)
        squares = (cells[:, None] + np.array([[0, 0], [1, 0], [1, 1], [0, 1]])) * side
        boxes = PolyCollection(list(squares), facecolor=f"{_RUST}20", edgecolor=_RUST, lw=0.3)
        axes.add_collection(boxes)


def _density_by_angle(axes: "Axes", lines: Sequence[MeasuredLine]) -> None:
    scores = np.sum([slant_scores(shown.line) for shown in lines], axis=0)
    axes.plot(ANGLES, scores, color=_BLUE)
    axes.axvline(slant_of(scores), color=_RUST, linewidth=1)
    axes.set_xlabel("density of the ink met by lines at each angle, in degrees", fontsize=9)
    axes.set_yticks([])
    axes.tick_params(labelsize=8)
    axes.spines[["top", "right", "left"]].set_visible(False)


_PANELS: tuple[tuple[tuple[str, ...], Callable[["Axes", MeasuredLine], None]], ...] = (
    (("slant",), _slant),
    (("letter_height", "ascender_height", "descender_depth"), _guides),
    (DROPPED, _slopes),
    (("word_gap", "character_width"), _spacing),
    (("fragmentation",), _pieces),
    (("stroke_width", "loop_size"), _strokes_and_loops),
    (("fd0", "fd1", "fd2"), _boxes),
)
