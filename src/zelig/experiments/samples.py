"""A data set's pages, and the lines and words cut from them, as style vectors."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Literal, Unpack

import numpy as np

from zelig.api.batch import BatchOptions, Failed, ink_of, map_pages
from zelig.api.encoders import EncoderChoice, choose_encoder, encode
from zelig.arrays import Floats, Mask, Pixels
from zelig.errors import PageError, TableError
from zelig.ink.finding import find_ink
from zelig.ink.ink import PITCH, Ink
from zelig.ink.lines import find_lines
from zelig.ink.words import find_page_words
from zelig.measurements.capitals import LetterCase, letter_case
from zelig.reading.datasets import read_dataset
from zelig.reading.iam import Form, is_iam, read_forms
from zelig.reading.page import Page
from zelig.store.vectors import EncoderRecord

Unit = Literal["pages", "lines", "words"]

_FEWEST_CHARACTERS = 3
_NARROWEST_WORD = 4 * PITCH


@dataclass(frozen=True, kw_only=True)
class Sample:
    """A page, line or word. One that was refused has an `error` and no `vector`."""

    unit: Unit
    part: int = 0
    """Which line or word of its page it is, from 1."""
    vector: Floats | None = field(default=None, repr=False)
    letters: float = 0.0
    case: LetterCase | None = None
    error: str | None = None
    writer: str = ""
    path: str = ""
    page: int = 1
    sheet: int = 0
    """The place of its page in the data set: samples with the same one are never compared."""


_SampleOf = Callable[[Unit, int, Ink], Sample]


def encode_dataset(
    dataset: str | os.PathLike[str],
    units: Sequence[Unit] = ("pages",),
    *,
    whole_forms: bool = False,
    cases: bool = False,
    encoder: EncoderChoice = None,
    **options: Unpack[BatchOptions],
) -> list[Sample]:
    """Every page that has a writer, in order of path, each followed by its parts of `units`.

    IAM's forms are cut by the boxes in their XML, and other pages by Zelig's own lines and words.
    With `cases`, each sample says how much of it is block capitals.
    """
    sources = [source for source in read_dataset(dataset) if source.writer]
    if not sources:
        raise TableError(f"{dataset} names no writers; add a writer column or a folder for each")
    iam = str(Path(dataset).absolute()) if is_iam(dataset) else None
    sample_of = partial(_sample, choose_encoder(encoder), cases)
    work = partial(_encode_page, sample_of, tuple(units), iam, whole_forms)
    samples = []
    for sheet, outcome in enumerate(map_pages(work, sources, **options)):
        if isinstance(outcome, Failed):
            found = [Sample(unit="pages", error=str(outcome.error))]
        else:
            found = outcome.value
        writer, path = outcome.source.writer or "", outcome.source.path
        samples += [
            replace(sample, writer=writer, path=path, page=outcome.page, sheet=sheet)
            for sample in found
        ]
    return samples


def _encode_page(
    sample_of: _SampleOf, units: tuple[Unit, ...], iam: str | None, whole_forms: bool, page: Page
) -> list[Sample]:
    form = _forms(iam).get(Path(page.path).stem) if iam and not page.region else None
    cropped = form and not whole_forms
    ink = find_ink(form.handwriting.crop(page.pixels)) if form and cropped else ink_of(page)
    samples = [sample_of("pages", 0, ink)]
    for unit in units:
        if unit != "pages":
            parts = _boxed_parts(form, page, unit) if form else _found_parts(ink, unit)
            samples += [_encode_part(sample_of, unit, *part) for part in enumerate(parts, 1)]
    return samples


def _encode_part(sample_of: _SampleOf, unit: Unit, part: int, pixels: Pixels) -> Sample:
    try:
        ink = find_ink(pixels)
    except PageError as error:
        return Sample(unit=unit, part=part, error=str(error))
    return sample_of(unit, part, ink)


def _sample(encoder: EncoderRecord, cases: bool, unit: Unit, part: int, ink: Ink) -> Sample:
    vector, case = encode(encoder, ink), letter_case(ink) if cases else None
    return Sample(unit=unit, part=part, vector=vector, letters=ink.letters, case=case)


def _boxed_parts(form: Form, page: Page, unit: Unit) -> Iterator[Pixels]:
    for line in form.lines:
        words = [word for word in line.words if len(word.text) >= _FEWEST_CHARACTERS]
        for box in [line.box] if unit == "lines" else [word.box for word in words]:
            yield box.crop(page.pixels)


def _found_parts(ink: Ink, unit: Unit) -> Iterator[Pixels]:
    lines, words = writing_parts(ink)
    return map(on_paper, lines if unit == "lines" else words)


def writing_parts(ink: Ink) -> tuple[list[Mask], list[Mask]]:
    """The lines, and the words of about three letters or more."""
    lines = find_lines(ink)
    words = [word for own in find_page_words(lines) for word in own]
    return (
        [line.mask for line in lines if line.width >= _NARROWEST_WORD],
        [word.mask for word in words if word.width >= _NARROWEST_WORD],
    )


def on_paper(mask: Mask) -> Pixels:
    return np.asarray(np.invert(np.pad(mask, PITCH // 2)))


@cache
def _forms(folder: str) -> dict[str, Form]:
    return {form.id: form for form in read_forms(folder, with_images_only=True)}
