"""A labelled set as a model reads it: whole, line by line, and in the paper's clips."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Unpack

import numpy as np

from zelig.api.batch import BatchOptions, ink_of
from zelig.arrays import Floats, Mask
from zelig.demographics.clips import LETTERS_PER_CLIP, cut_clips, line_strip, otsu_mask
from zelig.demographics.models import Reader
from zelig.demographics.shape_fitting import Described
from zelig.errors import NoHandwritingError, TableError
from zelig.experiments.trait_data import TraitSet
from zelig.ink.ink import Ink
from zelig.ink.lines import find_lines
from zelig.reading.page import Page
from zelig.style.script import script_views

_MOST_LINES = 3
_MOST_PASSAGES_OF_A_PAGE = 3

_Parts = tuple[Floats, float]
_View = tuple[int, Floats]


@dataclass(frozen=True, eq=False)
class Sample(Described):
    """One image: a page, or a line in a set of lines."""

    smaller: dict[str, list[_Parts]]
    """The parts and letters of lines and clips that were cut from it, by level."""
    script_views: list[_View]


def describe_set(
    data: TraitSet,
    reader: Callable[[], Reader],
    *,
    smaller: bool = False,
    passages: int = 0,
    **options: Unpack[BatchOptions],
) -> list[Sample]:
    """`reader` is called in each worker.

    `smaller` adds up to three lines of each page, and one clip of each line. `passages` is about
    how many to take from the whole set for the script check.
    """
    share = min(passages / len(data.sources), _MOST_PASSAGES_OF_A_PAGE)
    work = partial(_describe, reader, data.lines, smaller, share)
    samples = [Sample(label, *found) for label, found in data.map(work, **options)]
    if not samples:
        raise TableError(
            f"no page of {data.name} could be used; one says: {data.failures[0].error}"
        )
    return samples


def _describe(
    reader: Callable[[], Reader], is_line: bool, smaller: bool, passages: float, page: Page
) -> tuple[Floats, float, dict[str, list[_Parts]], list[_View]]:
    model, ink = reader(), ink_of(page)
    whole = model.describe(ink)
    if not len(whole):
        raise NoHandwritingError("no handwriting found")
    cutting, disguising = np.random.default_rng(zlib.crc32(ink.mask.tobytes())).spawn(2)

    def described(mask: Mask) -> _Parts:
        part = Ink(mask, ink.to_page)
        return model.describe(part), part.letters

    cut: dict[str, list[_Parts]] = {}
    if smaller:
        lines = [otsu_mask(page.pixels)] if is_line else [line.mask for line in find_lines(ink)]
        lines = [lines[row] for row in cutting.permutation(len(lines))[:_MOST_LINES]]
        clips = (cutting.choice(cut_clips(line_strip(line))) for line in lines)
        cut["clip"] = [(model.describe_clip(clip), 2 * LETTERS_PER_CLIP) for clip in clips]
        if not is_line:
            cut["line"] = [described(line) for line in lines]
    views = [
        (kind, piece)
        for _ in range(int(passages + disguising.random()))
        for kind, mask in script_views(ink.mask, disguising)
        for piece in described(mask)[0][:1]
    ]
    return whole, ink.letters, cut, views
