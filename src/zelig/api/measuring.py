"""The ZELIG measurements of pages."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Unpack

from zelig.api.batch import BatchOptions, Done, Failed, Inputs, map_inks
from zelig.api.pictures import save_picture, with_picture_files
from zelig.api.rows import Failure, PageRow, Place
from zelig.arrays import Floats, Pixels
from zelig.errors import TableError
from zelig.ink.ink import Ink
from zelig.measurements.features import LENGTHS, Features, LineTable
from zelig.measurements.iam_xml import measure_form
from zelig.measurements.measuring import measure_lines, table_of
from zelig.measurements.picture import draw_measurements
from zelig.measurements.reference import place_features
from zelig.measurements.units import in_millimetres
from zelig.reading.iam import read_form

_IAM_DPI = 300.0


@dataclass(frozen=True, kw_only=True)
class Measurement(PageRow):
    line: int | None
    """Counted from the top; None for the whole page."""
    letters: int
    """Roughly how much writing was measured."""
    dpi: float | None
    features: Features
    millimetres: dict[str, float | None] | None
    """The lengths among the features, if the resolution is known."""
    percentiles: dict[str, int] | None
    """Of a page's features in the bundled population; lengths as ratios if there is no `dpi`."""
    out: str | None = None
    """Where the picture was saved."""
    picture: Pixels | None = field(default=None, repr=False, compare=False)
    """RGB: each measurement drawn on the writing."""


@dataclass(frozen=True, eq=False)
class _Measured:
    table: LineTable
    dpi: float | None
    picture: Pixels | None = None
    from_xml: bool = False


def measure(
    inputs: Inputs,
    *,
    lines: bool = False,
    picture: bool = False,
    out: str | os.PathLike[str] | None = None,
    **options: Unpack[BatchOptions],
) -> list[Measurement | Failure]:
    """A row for each page, or with `lines` for each line. An IAM form's XML stands for its page.

    With `picture` the rows carry one, and with `out` it is also saved under that name, numbered
    from 1 if there are several.
    """
    return list(iter_measure(inputs, lines=lines, picture=picture, out=out, **options))


def iter_measure(
    inputs: Inputs,
    *,
    lines: bool = False,
    picture: bool = False,
    out: str | os.PathLike[str] | None = None,
    **options: Unpack[BatchOptions],
) -> Iterator[Measurement | Failure]:
    outcomes = map_inks(partial(_measure, picture or out is not None), inputs, **options)
    for outcome, file in with_picture_files(outcomes, out, inputs):
        measured = outcome.value if isinstance(outcome, Done) else _from_xml(outcome)
        if isinstance(measured, Failure):
            yield measured
            continue
        page, table = _page_row(measured, outcome.place), measured.table
        if file and measured.picture is not None:
            save_picture(measured.picture, file)
            page = replace(page, out=str(file))
        if not (lines and len(table.values)):
            yield page
            continue
        for line, (row, letters) in enumerate(zip(table.values, table.letters, strict=True), 1):
            yield replace(
                page,
                line=line,
                letters=round(letters),
                features=Features.from_row(row),
                millimetres=_millimetres(row, page.dpi),
                percentiles=None,
            )


def measure_page(ink: Ink, place: Place, picture: bool = False) -> Measurement:
    """The row that `measure` gives, for ink that has already been found."""
    return _page_row(_measure(picture, ink), place)


def _measure(picture: bool, ink: Ink) -> _Measured:
    lines = measure_lines(ink)
    drawn = draw_measurements(ink, lines) if picture and lines else None
    return _Measured(table_of(ink, lines), ink.dpi, drawn)


def _from_xml(failed: Failed) -> _Measured | Failure:
    file = Path(failed.source.file or "")
    if file.suffix.lower() != ".xml" or not file.is_file():
        return failed.row
    try:
        return _Measured(measure_form(read_form(file)), _IAM_DPI, from_xml=True)
    except TableError as error:
        return replace(failed.row, error=f"{error}; give an image, or the XML of an IAM form")


def _page_row(measured: _Measured, place: Place) -> Measurement:
    row = measured.table.page_row()
    features = Features.from_row(row)
    placed = place_features(features, measured.dpi)
    percentiles = {name: round(placing.percentile) for name, placing in placed.items()}
    return Measurement(
        **place,
        line=None,
        letters=round(measured.table.letters.sum()),
        dpi=measured.dpi,
        features=features,
        millimetres=_millimetres(row, measured.dpi),
        percentiles=None if measured.from_xml else percentiles,
        picture=measured.picture,
    )


def _millimetres(row: Floats, dpi: float | None) -> dict[str, float | None] | None:
    if not dpi:
        return None
    converted = Features.from_row(in_millimetres(row, dpi))
    return {name: getattr(converted, name) for name in LENGTHS}
