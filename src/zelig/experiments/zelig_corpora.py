"""The pages that the ZELIG paper's experiments run on, measured once."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar, Unpack

import numpy as np

from zelig.api.batch import Done, WorkerOptions, map_inks
from zelig.arrays import Floats, Integers
from zelig.errors import TableError
from zelig.ink.ink import Ink
from zelig.measurements.features import NAMES, LineTable
from zelig.measurements.iam_xml import measure_form
from zelig.measurements.measuring import measure_lines, table_of
from zelig.reading.datasets import read_dataset
from zelig.reading.iam import read_forms
from zelig.reading.sources import Source
from zelig.style.encoder import load_encoder

Item = TypeVar("Item")

_FEWEST_WRITERS = 3


@dataclass(frozen=True, eq=False)
class Sheet:
    """A page, or some lines. One whose handwriting was not found has no lines, and is a miss."""

    table: LineTable
    line_vectors: Floats | None = None
    page_vector: Floats | None = None
    source: Source | None = None
    """Its image, if there is one."""

    def __len__(self) -> int:
        return len(self.table.letters)

    def lines(self, chosen: Integers | Sequence[int]) -> "Sheet":
        rows = np.asarray(chosen, np.intp)
        vectors = None if self.line_vectors is None else self.line_vectors[rows]
        return Sheet(self.table.lines(rows), vectors)

    def __add__(self, other: "Sheet") -> "Sheet":
        values = np.vstack([self.table.values, other.table.values])
        table = LineTable(values, np.concatenate([self.table.letters, other.table.letters]))
        if self.line_vectors is None or other.line_vectors is None:
            return Sheet(table)
        return Sheet(table, np.vstack([self.line_vectors, other.line_vectors]))


@dataclass(frozen=True, eq=False)
class Corpus:
    name: str
    writers: dict[str, list[Sheet]]
    """Those with two pages or more."""

    @property
    def from_images(self) -> bool:
        return next(iter(self.writers.values()))[0].line_vectors is not None


@dataclass(frozen=True, eq=False)
class Corpora:
    xml: Corpus
    images: Corpus | None
    paired: tuple[Corpus, Corpus] | None
    """The same forms from their XML and from their images."""


def load_corpora(
    iam: str | os.PathLike[str],
    images: str | os.PathLike[str] | None = None,
    **options: Unpack[WorkerOptions],
) -> Corpora:
    """`images` is a data set; by default iam-pages beside the folder, or else its own forms."""
    forms = read_forms(iam)
    sheets = [
        (
            form.writer,
            Sheet(
                measure_form(form),
                source=Source(form.image, writer=form.writer, region=form.handwriting)
                if form.image
                else None,
            ),
        )
        for form in forms
    ]
    xml = _corpus("XML", sheets)
    if xml is None:
        raise TableError(f"{iam} needs at least {_FEWEST_WRITERS} writers with two forms each")
    pictured = _corpus("XML, paired", [pair for pair in sheets if pair[1].source])
    paired = None
    if pictured:
        sources = [one.source for own in pictured.writers.values() for one in own if one.source]
        measured = _measured("images, paired", sources, options)
        paired = (pictured, measured) if measured else None
    beside = Path(iam).absolute().parent / "iam-pages"
    if images is None and not beside.is_dir():
        return Corpora(xml, replace(paired[1], name="images") if paired else None, paired)
    dataset = read_dataset(images or beside)
    by_writer = _by_writer((source.writer, source) for source in dataset if source.writer)
    from_images = _measured("images", [one for own in by_writer.values() for one in own], options)
    if from_images is None:
        raise TableError(f"{images or beside} needs {_FEWEST_WRITERS} writers with two pages each")
    return Corpora(xml, from_images, paired)


def _measured(name: str, sources: Sequence[Source], options: WorkerOptions) -> Corpus | None:
    nothing = Sheet(
        LineTable(np.empty((0, len(NAMES))), np.empty(0)), np.empty((0, load_encoder().dimensions))
    )
    sheets = (
        (
            one.source.writer or "",
            replace(one.value, source=one.source) if isinstance(one, Done) else nothing,
        )
        for one in map_inks(_sheet_of, sources, **options)
    )
    return _corpus(name, sheets)


def _sheet_of(ink: Ink) -> Sheet:
    encoder, lines = load_encoder(), measure_lines(ink)
    vectors = np.array([encoder.encode(replace(ink, mask=one.line.mask)) for one in lines])
    return Sheet(table_of(ink, lines), vectors.reshape(-1, encoder.dimensions), encoder.encode(ink))


def _corpus(name: str, sheets: Iterable[tuple[str, Sheet]]) -> Corpus | None:
    writers = _by_writer(sheets)
    return Corpus(name, writers) if len(writers) >= _FEWEST_WRITERS else None


def _by_writer(pairs: Iterable[tuple[str, Item]]) -> dict[str, list[Item]]:
    grouped = defaultdict(list)
    for writer, item in pairs:
        grouped[writer].append(item)
    return {writer: items for writer, items in grouped.items() if len(items) > 1}
