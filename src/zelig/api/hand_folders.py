"""Copying sorted pages into a folder for each hand."""

import os
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Unpack

from PIL import Image

from zelig.api.batch import WorkerOptions
from zelig.api.clustering import SortedPage
from zelig.api.enrolment import content_hash
from zelig.api.rows import Failure
from zelig.api.workers import map_items
from zelig.errors import PageError, UsageError
from zelig.reading.sources import Source, count_pages, read_page

_LONGEST_STEM_BYTES = 180


@dataclass(frozen=True)
class _Copy:
    """One file's share of the work."""

    source: Source
    stored_hash: str | None
    pieces: list[tuple[Source, Path]]
    """Each written page or region, and its place if it must be saved apart."""
    whole: Path | None
    """The place for the whole file, if the pages that were sorted are in one hand."""
    pages_sorted: int


def copy_by_hand(
    rows: Sequence[SortedPage | Failure],
    folder: str | os.PathLike[str],
    **options: Unpack[WorkerOptions],
) -> list[Failure]:
    """Copy the pages into `folder`/hand-1 and so on. Returns those that could not be copied.

    A file that is all in one hand is copied as it is. Other pages and regions are saved as PNG.
    """
    check_hand_folder(folder)
    failures, progress = [], options.get("progress")
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        # The hands appear only once all are whole, so a run that was cut short can be repeated.
        with tempfile.TemporaryDirectory(prefix=".zelig-", dir=Path(folder).absolute()) as draft:
            copies = list(_plan(rows, Path(draft)))
            outcomes = map_items(_copy, copies, options.get("jobs"), options.get("scheduler"))
            for done, failed in enumerate(outcomes, 1):
                failures += failed
                if progress:
                    progress(done, len(copies))
            check_hand_folder(folder)
            for hand in Path(draft).iterdir():
                hand.rename(Path(folder, hand.name))
    except OSError as error:
        raise UsageError(f"cannot copy to {folder}: {error.strerror or error}") from error
    return failures


def check_hand_folder(folder: str | os.PathLike[str]) -> None:
    """Refuse a folder that holds an earlier sorting, whose hand 3 may not be this one's."""
    target = Path(folder).absolute()
    nearest = next(place for place in (target, *target.parents) if os.path.lexists(place))
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UsageError(f"cannot copy to {folder}; name a folder that you may change")
    if nearest == target and any(re.fullmatch(r"(?i)hand-\d+", p.name) for p in target.iterdir()):
        raise UsageError(f"{folder} holds hands already; nothing is overwritten, so name a new one")


def _plan(rows: Sequence[SortedPage | Failure], folder: Path) -> Iterator[_Copy]:
    files: defaultdict[object, list[SortedPage]] = defaultdict(list)
    for row in rows:
        if isinstance(row, SortedPage):
            source = row.origin.source
            files[source.file or source.path, row.origin.content_hash].append(row)
    last_hand = max((row.hand or 0 for pages in files.values() for row in pages), default=0)
    places = _Places(folder, digits=len(str(last_hand)))
    for pages in files.values():
        written = {(row.page, row.region): row for row in pages if row.hand}
        if not written:
            continue
        first = next(iter(written.values()))
        source, name = first.origin.source, Path(first.path)
        pieces = [
            (
                replace(row.origin.source, page=row.page, region=row.region, layout=False),
                places.new(row.hand, name.stem, f"-page-{row.page}{_region_suffix(row)}.png"),
            )
            for row in written.values()
        ]
        in_one_hand = all(row.hand == first.hand and not row.region for row in written.values())
        whole = places.new(first.hand, name.stem, name.suffix) if in_one_hand else None
        sorted_count = len({row.page for row in pages})
        yield _Copy(source, first.origin.content_hash, pieces, whole, sorted_count)


def _region_suffix(row: SortedPage) -> str:
    return f"-region-{row.region}".replace(",", "-") if row.region else ""


class _Places:
    """File names that differ even on a disk that ignores case."""

    def __init__(self, folder: Path, digits: int) -> None:
        self._folder, self._digits = folder, digits
        self._taken: set[str] = set()
        self._numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(2))

    def new(self, hand: int | None, stem: str, ending: str) -> Path:
        stem = os.fsdecode(os.fsencode(stem)[:_LONGEST_STEM_BYTES])
        start = f"hand-{hand:0{self._digits}}/{stem}"
        name = wanted = start + ending
        while name.casefold() in self._taken:
            name = f"{start} ({next(self._numbers[wanted.casefold()])}){ending}"
        self._taken.add(name.casefold())
        return self._folder / name


def _copy(copy: _Copy) -> list[Failure]:
    source = copy.source
    try:
        if source.file is None:
            raise PageError(f"{source.path}: it was given in memory, not as a file")
        if copy.stored_hash and content_hash(source) != copy.stored_hash:
            raise PageError(f"{source.path}: it is gone or has changed since it was enrolled")
        if copy.whole and count_pages(source) == copy.pages_sorted:
            copy.whole.parent.mkdir(exist_ok=True)
            shutil.copy2(source.file, copy.whole)
            return []
        for piece, place in copy.pieces:
            page = read_page(piece)
            place.parent.mkdir(exist_ok=True)
            resolution = page.dpi and (page.dpi, page.dpi)
            Image.fromarray(page.pixels).save(place, compress_level=1, dpi=resolution)
    except PageError as error:
        message = f"{error}; it was not copied"
        return [Failure(source.path, piece.page or 1, message) for piece, _ in copy.pieces]
    return []
