import csv
import io
from dataclasses import dataclass, field

import numpy as np

from zelig.reading.page import Region
from zelig.reports.rows import as_record, write_csv


@dataclass
class Row:
    path: str
    region: Region | None
    values: list
    hidden: int = field(default=1, repr=False)


def test_records_hold_only_json_values():
    record = as_record(Row("a", None, [np.float32(0.5), np.float64("nan"), np.arange(2)]))
    assert record == {"path": "a", "region": None, "values": [0.5, None, [0, 1]]}


def test_csv_is_flat_has_every_column_and_holds_no_formula():
    rows = [{"path": "=1+1", "error": "a,\n"}, Row("b", Region(1, 2, 3, 4), [{"score": -0.5}])]
    stream = io.StringIO(newline="")
    write_csv(rows, stream)
    stream.seek(0)
    assert list(csv.reader(stream)) == [
        ["path", "region", "values.1.score", "error"],
        ["'=1+1", "", "", "a,\n"],
        ["b", "1,2,3,4", "-0.5", ""],
    ]
