"""Results as JSON records and as CSV."""

import csv
import dataclasses
import json
import math
import os
import tempfile
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TextIO

Record = dict[str, Any]

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")
_SPOOL_BYTES = 32 << 20


def as_record(row: object) -> Record:
    """A dataclass or mapping as plain JSON values. Fields with `repr=False` are left out."""
    return dict(_plain(row))


def flatten(record: Mapping[str, Any]) -> Record:
    """One level, with names such as `features.slant` and `candidates.1.writer`."""
    flat: Record = {}
    for name, value in record.items():
        if isinstance(value, list):
            value = {str(rank): item for rank, item in enumerate(value, 1)}
        if isinstance(value, dict):
            flat |= {f"{name}.{part}": item for part, item in flatten(value).items()}
        else:
            flat[name] = value
    return flat


def write_csv(rows: Iterable[object], stream: TextIO, spell: Callable[[str], str] = str) -> None:
    """Write a line for each row, under a header with every column that any row has.

    `spell` is applied to each text cell.
    """
    columns: dict[str, None] = {}
    with tempfile.SpooledTemporaryFile(_SPOOL_BYTES, "w+") as spool:
        for row in rows:
            flat = flatten(_with_regions_as_text(as_record(row)))
            columns |= dict.fromkeys(flat)
            spool.write(
                json.dumps({name: _as_text(cell, spell) for name, cell in flat.items()}) + "\n"
            )
        if columns:
            spool.seek(0)
            table = csv.DictWriter(stream, sorted(columns, key=lambda name: name == "error"))
            table.writeheader()
            table.writerows(map(json.loads, spool))


def _plain(value: Any) -> Any:
    if value is None or type(value) in (str, int, bool):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if dataclasses.is_dataclass(value):
        shown = (field.name for field in dataclasses.fields(value) if field.repr)
        return {name: _plain(getattr(value, name)) for name in shown}
    if isinstance(value, Mapping):
        return {str(name): _plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return _plain(value.tolist()) if hasattr(value, "tolist") else value


def _with_regions_as_text(record: Record) -> Record:
    """A label table spells a region `x,y,w,h`, and Zelig's own tables can be read as one."""
    region = record.get("region")
    if not region or isinstance(region, str):
        return record
    numbers = region.values() if isinstance(region, dict) else region
    return record | {"region": ",".join(map(str, numbers))}


def _as_text(cell: object, spell: Callable[[str], str]) -> object:
    """Keep a spreadsheet from running a name as a formula."""
    if not isinstance(cell, str):
        return cell
    return spell(f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell)
