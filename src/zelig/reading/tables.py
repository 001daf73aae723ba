"""CSV tables as spreadsheets save them."""

import csv
import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from zelig.errors import TableError
from zelig.reading.limits import MOST_TABLE_BYTES

_DELIMITERS = ",;\t|"
_MOST_TITLE_LINES = 50
_TOTAL = re.compile(r"(grand |sub)?totals?:?", re.IGNORECASE)
_BLANKS = " \t\r\n\u00a0\u200b\ufeff"


@dataclass(frozen=True)
class Row:
    table: Path
    line: int
    cells: Mapping[str, str]
    """By column name; empty cells are left out."""

    def error(self, problem: str) -> TableError:
        return TableError(f"{self.table}, line {self.line}: {problem}")

    def path(self, column: str) -> str:
        """The cell as a path: absolute or relative to the table, with either kind of slash."""
        if column not in self.cells:
            raise self.error(f"the {column} cell is empty; fill it in or delete the row")
        text = self.cells[column]
        if "\\" in text and not os.path.lexists(self.table.parent / text):
            text = text.replace("\\", "/")
        return text if re.match("[A-Za-z]:/", text) else str(self.table.parent / text)


def read_table(
    path: str | os.PathLike[str], required: Sequence[str], optional: Sequence[str] = ()
) -> list[Row]:
    """The rows under the first line that names the `required` columns, in any case or order."""
    table = Path(path)
    text = _text_of(table)
    delimiter, header_line, names = _find_header(table, text, required)
    wanted = {*required, *optional}
    if repeated := sorted(name for name in wanted if names.count(name) > 1):
        raise TableError(f"{table} has two columns named {repeated[0]}; rename or delete one")
    rows = []
    try:
        for line, cells in _records(text, delimiter):
            if line <= header_line or not any(cells) or _column_names(cells) == names:
                continue
            if cells == ["```"]:  # The end of a table pasted from Markdown.
                continue
            named = zip(names, cells, strict=False)
            row = Row(table, line, {name: cell for name, cell in named if cell and name in wanted})
            if _is_total(table, cells, row.cells.get(required[0], "")):
                continue
            if any(cells[len(names) :]):
                raise row.error(
                    f"it has more cells than the header; quote any cell that holds {delimiter!r}"
                )
            if any("\n" in cell or "\r" in cell for cell in row.cells.values()):
                raise row.error("a cell runs over several lines; look for an unclosed quote")
            rows.append(row)
    except csv.Error as error:
        raise TableError(
            f"{table} is not valid CSV ({error}); look for an unclosed quote"
        ) from error
    if not rows:
        raise TableError(f"{table} has no rows under its header")
    return rows


def _is_total(table: Path, cells: Sequence[str], file: str) -> bool:
    """A spreadsheet's row of sums begins with that word, and names no file."""
    if not _TOTAL.fullmatch(next(filter(None, cells))):
        return False
    counts = not file or file.isdecimal() or _TOTAL.fullmatch(file)
    return bool(counts) and not (file and os.path.lexists(table.parent / file))


def _text_of(table: Path) -> str:
    try:
        if table.stat().st_size > MOST_TABLE_BYTES:
            raise TableError(
                f"{table} is past the limit of {MOST_TABLE_BYTES // 10**6} MB; split it"
            )
        return table.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise TableError(f"cannot read {table}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise TableError(f'{table} is not UTF-8 text; save it as "CSV UTF-8"') from error


def _find_header(table: Path, text: str, required: Sequence[str]) -> tuple[str, int, list[str]]:
    """Of the delimiters that show the required columns, the one that gives the most columns."""
    lines = text.split("\n", _MOST_TITLE_LINES)[:_MOST_TITLE_LINES]
    for number, line in enumerate(lines, start=1):
        readings = [
            (delimiter, number, _column_names(cells))
            for delimiter in _DELIMITERS
            for _, cells in _records(line[:65_536], delimiter)
        ]
        if headers := [reading for reading in readings if set(required) <= set(reading[2])]:
            return max(headers, key=lambda header: len(header[2]))
    raise TableError(f"{table} has no header row with the columns {', '.join(required)}; add one")


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        yield line, [_as_typed(cell.strip(_BLANKS)) for cell in cells]
        line = reader.line_num + 1


def _as_typed(cell: str) -> str:
    """Without the marks that keep a spreadsheet from reading text as a number or a formula."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[=+\-@\d]", cell) else cell


def _column_names(cells: Sequence[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.casefold()) for cell in cells]
