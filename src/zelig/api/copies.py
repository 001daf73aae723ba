"""Noticing that two exhibits are the same piece of writing."""

from collections.abc import Sequence

import cv2
import numpy as np

from zelig.api.exhibits import Exhibit
from zelig.reading.page import Region

_LOWEST_COPY_SCORE = 0.7
_THUMBNAIL = (96, 96)
_LOWEST_COPY_CORRELATION = 0.6


def is_copy(one: Exhibit, other: Exhibit) -> bool:
    """Also in another format or size. One writer's pages can score as high, so the ink decides."""
    if same_sheet(one, other):
        return _overlap(one.source.region, other.source.region)
    if one.vector @ other.vector < _LOWEST_COPY_SCORE:
        return False
    small = [cv2.resize(p.ink.mask, _THUMBNAIL, interpolation=cv2.INTER_AREA) for p in (one, other)]
    # Any two pages may have their lines in the same places.
    details = [(picture - picture.mean(axis=1, keepdims=True)).ravel() for picture in small]
    lengths = np.linalg.norm(details, axis=1)
    return bool(details[0] @ details[1] >= _LOWEST_COPY_CORRELATION * lengths.prod())


def without_copies(pages: Sequence[Exhibit]) -> tuple[list[Exhibit], list[str]]:
    """A page that is given twice is not twice the writing. Also gives a note on each."""
    kept: list[Exhibit] = []
    notes = []
    for page in pages:
        nearest = max(kept, key=lambda other: other.vector @ page.vector, default=None)
        if nearest and is_copy(page, nearest):
            notes.append(f"{page.name} is the same page as {nearest.name}, and counts once.")
        else:
            kept.append(page)
    return kept, notes


def same_sheet(one: Exhibit, other: Exhibit) -> bool:
    return one.page == other.page and one.sha256 is not None and one.sha256 == other.sha256


def _overlap(one: Region | None, other: Region | None) -> bool:
    """By more than a careless drag would give. No region means the whole page."""
    if one is None or other is None:
        return True
    width = min(one.right, other.right) - max(one.x, other.x)
    height = min(one.bottom, other.bottom) - max(one.y, other.y)
    smaller = min(one.width * one.height, other.width * other.height)
    return max(width, 0) * max(height, 0) > smaller / 4
