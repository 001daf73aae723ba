"""Aligned tables that never cut a cell short, and print a million lines in little memory."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice

import typer

Line = Mapping[str, object]

_ROWS_ALIGNED_TOGETHER = 2000
# Control characters, overrides of the writing direction, and bytes that are not text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey spelt out instead."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def print_table(rows: Iterable[Sequence[Line]], before_printing: Callable[[], None]) -> None:
    """Print rows of one or more lines. The header is repeated wherever the columns change."""
    rows = iter(rows)
    widths: dict[str, int] = {}
    while lines := list(chain.from_iterable(islice(rows, _ROWS_ALIGNED_TOGETHER))):
        texts = [{name: _text(cell) for name, cell in line.items()} for line in lines]
        numeric = {name for line in lines for name, cell in line.items() if _is_number(cell)}
        earlier = widths
        widths = {
            name: max(_width(name), earlier.get(name, 0), *(_width(t.get(name, "")) for t in texts))
            for name in _columns([earlier, *texts])
        }
        before_printing()
        if widths != earlier:
            typer.secho(_aligned({n: printable(n) for n in widths}, widths, numeric), bold=True)
        print("\n".join(_aligned(text, widths, numeric) for text in texts))


def _columns(lines: Iterable[Line]) -> list[str]:
    """Every name, a new one placed after the name that it follows in its line."""
    columns: list[str] = []
    for names in dict.fromkeys(map(tuple, lines)):
        position = 0
        for name in names:
            if name not in columns:
                columns.insert(position, name)
            position = columns.index(name) + 1
    return columns


def _aligned(texts: Mapping[str, str], widths: Mapping[str, int], numeric: set[str]) -> str:
    cells = []
    for name, width in widths.items():
        text = texts.get(name, "")
        padding = " " * (width - _width(text))
        cells.append(padding + text if name in numeric else text + padding)
    return "  ".join(cells).rstrip()


def _is_number(cell: object) -> bool:
    return isinstance(cell, int | float) and not isinstance(cell, bool)


def _text(cell: object) -> str:
    if cell is None:
        return "-"
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return f"{cell:.3f}" if isinstance(cell, float) else printable(str(cell))


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    spacing = (char for char in text if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in spacing)
