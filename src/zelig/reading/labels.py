"""Label tables: which file is whose."""

import os
import re
import unicodedata
from collections.abc import Mapping

from zelig.errors import TableError, UsageError
from zelig.reading.page import Region
from zelig.reading.sources import Source
from zelig.reading.tables import Row, read_table

_COLUMNS = ("page", "region", "dpi", "writer", "gender", "handedness")
_GENDERS = {"male": ("m", "man"), "female": ("f", "w", "woman")}
_HANDS = {
    "left": ("l", "lh", "lefthand", "lefthanded"),
    "right": ("r", "rh", "righthand", "righthanded"),
}
# Three decimals are refused: 1,200 and 1.200 could each be 1200 or 1.2.
_NUMBER = re.compile(r"(\d{1,9}(?:[.,](?:\d{1,2}|\d{4,}))?|\d(?:[.,]\d+)?e\+?0?\d)\s*(?:dpi|ppi)?")
_NOT_KNOWN = {"", "?", "na", "n/a", "#n/a", "nan", "null", "none", "unknown"}
_NEITHER = {"u", "x", "other", "nonbinary", "diverse", "both", "ambidextrous", "mixed"}


def read_labels(path: str | os.PathLike[str]) -> list[Source]:
    """A source for each row, in the table's order."""
    return [source_of(row) for row in read_table(path, ["path"], _COLUMNS)]


def source_of(row: Row, column: str = "path", prefix: str = "") -> Source:
    """The file in `column`, with the row's `page`, `region` and so on, named after `prefix`."""
    writer, region = row.cells.get(f"{prefix}writer"), _known(row, f"{prefix}region")
    page = _number(row, f"{prefix}page")
    if page is not None and not page.is_integer():
        raise row.error(f"page {page} is not a whole number")
    try:
        return Source(
            row.path(column),
            page=None if page is None else int(page),
            region=None if region is None else Region.parse(region),
            dpi=_number(row, f"{prefix}dpi"),
            writer=None if writer is None else writer_name(writer),
            gender=_class_of(row, f"{prefix}gender", _GENDERS),
            handedness=_class_of(row, f"{prefix}handedness", _HANDS),
        )
    except TableError:
        raise
    except UsageError as error:
        raise row.error(str(error)) from error


def writer_name(typed: str) -> str:
    """The one spelling of names that look the same: accents composed, and single plain spaces."""
    return unicodedata.normalize("NFC", " ".join(typed.split()))


def _known(row: Row, column: str) -> str | None:
    cell = row.cells.get(column, "")
    return None if cell.casefold().strip("-\u2013\u2014") in _NOT_KNOWN else cell


def _number(row: Row, column: str) -> float | None:
    cell = _known(row, column)
    if cell is None:
        return None
    number = _NUMBER.fullmatch(cell.casefold())
    if not number:
        raise row.error(f"{column} is {cell!r}; write a plain number, with no thousands separator")
    return float(number[1].replace(",", "."))


def _class_of(row: Row, column: str, classes: Mapping[str, tuple[str, ...]]) -> str | None:
    cell = _known(row, column)
    word = re.sub(r"[\s._-]", "", (cell or "").casefold())
    if cell is None or word in _NEITHER:
        return None
    for name, spellings in classes.items():
        if word == name or word in spellings:
            return name
    raise row.error(f"{column} is {cell!r}; write {' or '.join(classes)}, or leave it empty")
