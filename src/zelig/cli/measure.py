"""`zelig measure`."""

from typing import Annotated

import typer

from zelig.api.measuring import Measurement, iter_measure
from zelig.cli.options import Batch, Paths
from zelig.cli.output import Cells, Output
from zelig.measurements.features import NAMES, PAPER, spelled


def measure(
    paths: Paths,
    batch: Batch,
    output: Output,
    lines: Annotated[bool, typer.Option("--lines", help="A row for each line.")] = False,
    out: Annotated[
        str | None, typer.Option(metavar="F.png", help="Draw the measurements on the writing.")
    ] = None,
) -> None:
    """Measure slant, stroke width, letter height, word gap and more.

    Lengths are in pixels, and also in millimetres when the resolution is known. PATH may be the
    XML of an IAM form. Several pages give the pictures F-1.png, F-2.png and so on.
    """
    rows = iter_measure(paths, lines=lines, out=out, **batch.options)
    output.show(rows, _line_cells if lines else _page_cells)


def _page_cells(row: Measurement) -> list[Cells]:
    percentiles = row.percentiles or {}
    return [
        {"feature": name, "value": _value(row, name), "percentile": percentiles.get(name)}
        for name in NAMES
    ]


def _line_cells(row: Measurement) -> list[Cells]:
    return [{"line": row.line, **{name: _value(row, name) for name in PAPER[:6]}}]


def _value(row: Measurement, name: str) -> str:
    return spelled(name, getattr(row.features, name), (row.millimetres or {}).get(name))
