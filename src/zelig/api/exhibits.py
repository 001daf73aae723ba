"""The pages of a comparison, each with all that was read from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Unpack

from zelig.api.batch import BatchOptions, Failed, Inputs, map_inks
from zelig.api.encoders import encode
from zelig.api.enrolment import content_hash
from zelig.arrays import Floats
from zelig.ink.ink import Ink
from zelig.measurements.capitals import LetterCase, letter_case
from zelig.reading.sources import Source
from zelig.store.inks import PackedInk
from zelig.store.vectors import EncoderRecord


@dataclass(frozen=True, eq=False)
class Exhibit:
    source: Source
    page: int
    layout: str | None
    packed: PackedInk
    vector: Floats
    letters: float
    case: LetterCase

    @property
    def ink(self) -> Ink:
        return self.packed.unpack()

    @cached_property
    def sha256(self) -> str | None:
        """Of the file; None for an image that came decoded."""
        return content_hash(self.source)

    @property
    def name(self) -> str:
        return page_name(self.source, self.page)


def page_name(source: Source, page: int) -> str:
    region = f" ({source.region})" if source.region else ""
    return (source.path if page == 1 else f"{source.path}, page {page}") + region


def read_exhibits(
    inputs: Inputs, encoder: EncoderRecord, **options: Unpack[BatchOptions]
) -> Iterator[tuple[int, Exhibit | Failed]]:
    """Each page, with the place of its source among the inputs."""
    for outcome in map_inks(partial(_read, encoder), inputs, **options):
        if isinstance(outcome, Failed):
            yield outcome.index, outcome
        else:
            yield (
                outcome.index,
                Exhibit(outcome.source, outcome.page, outcome.layout, *outcome.value),
            )


def _read(encoder: EncoderRecord, ink: Ink) -> tuple[PackedInk, Floats, float, LetterCase]:
    return PackedInk.of(ink), encode(encoder, ink), ink.letters, letter_case(ink)
