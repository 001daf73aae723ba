"""What one page gives a calibration: itself, and parts of it."""

import zlib
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from zelig.api.encoders import encode
from zelig.arrays import Floats, Integers, Mask
from zelig.errors import PageError
from zelig.experiments.samples import on_paper, writing_parts
from zelig.ink.finding import find_ink
from zelig.ink.ink import Ink
from zelig.store.vectors import EncoderRecord
from zelig.style.script import script_views
from zelig.style.views import cut_passage, find_word_boxes

_PAGE, _PASSAGE, _LINE, _WORD = range(4)
_PARTS_OF_A_KIND = 2


@dataclass(frozen=True, eq=False)
class PageSamples:
    units: Integers
    """The whole page comes first, as unit 0."""
    vectors: Floats
    letters: Floats
    script_kinds: list[int]
    script_vectors: list[Floats]


def read_ink(encoder: EncoderRecord, for_crowd: bool, ink: Ink) -> PageSamples:
    rng = np.random.default_rng(zlib.crc32(ink.mask[0].tobytes()))

    def as_ink(mask: Mask) -> Ink:
        return Ink(mask, np.eye(3))

    passage = cut_passage(ink.mask, find_word_boxes(ink.mask), rng)
    inks = [(_PAGE, ink), (_PASSAGE, as_ink(passage))]
    for unit, masks in zip((_LINE, _WORD), writing_parts(ink), strict=True):
        for place in rng.permutation(len(masks))[:_PARTS_OF_A_KIND]:
            with suppress(PageError):  # Found anew, to err in size as a real scrap does.
                inks.append((unit, find_ink(on_paper(masks[place]))))
    views = script_views(ink.mask, rng, 3) if for_crowd else []
    return PageSamples(
        np.array([unit for unit, _ in inks]),
        np.array([encode(encoder, one) for _, one in inks]),
        np.array([one.letters for _, one in inks]),
        [kind for kind, _ in views],
        [encode(encoder, as_ink(view)) for _, view in views],
    )
