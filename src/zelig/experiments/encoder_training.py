"""From collections of pages to a fitted or adapted style encoder."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from zelig.api.batch import BatchOptions, Failed, map_inks
from zelig.api.rows import Failure
from zelig.api.workers import map_items
from zelig.arrays import Mask
from zelig.errors import UsageError
from zelig.reading.datasets import read_dataset
from zelig.reading.sources import Source
from zelig.store.inks import PackedInk
from zelig.style.encoder import Encoder, load_encoder
from zelig.style.fitting import PASSES_TO_FIT, adapt_encoder, fit_encoder

Dataset = str | os.PathLike[str]

FEWEST_WRITERS_FROM_SCRATCH = 30
FEWEST_WRITERS_TO_ADAPT = 5
MOST_WRITERS = 1000
MOST_PAGES_EACH = 5


@dataclass(frozen=True)
class Trained:
    encoder: Encoder
    writers: int
    pages: int
    failures: tuple[Failure, ...]


def train_encoder(
    datasets: Sequence[Dataset],
    *,
    from_scratch: bool = False,
    start: Path | None = None,
    named: bool = True,
    hold_out: Sequence[Dataset] = (),
    seed: int = 0,
    **options: Unpack[BatchOptions],
) -> Trained:
    """Adapt the encoder `start` to the data sets, or fit a new one.

    A page with no name, and every page if not `named`, counts as a writer of its own. The writers
    that the standard protocol queries in the `hold_out` data sets are left out.
    """
    base = None if from_scratch else load_encoder(start)
    chosen = _choose_pages(datasets, named, hold_out, seed)
    inks: dict[object, list[PackedInk]] = {}
    failures = []
    for outcome in map_inks(PackedInk.of, [source for _, source in chosen], **options):
        if not isinstance(outcome, Failed):
            writer = chosen[outcome.index][0] or (outcome.index, outcome.page)
            inks.setdefault(writer, []).append(outcome.value)
        elif not outcome.blank:
            failures.append(outcome.row)
    packed = [pages[:MOST_PAGES_EACH] for pages in inks.values()][:MOST_WRITERS]
    fewest = FEWEST_WRITERS_TO_ADAPT if base else FEWEST_WRITERS_FROM_SCRATCH
    if len(packed) < fewest:
        raise UsageError(
            f"this needs at least {fewest} writers or unnamed pages with handwriting, "
            f"and there are {len(packed)}"
        )
    done, total = count(1), len(packed) * (1 if base else PASSES_TO_FIT)

    def mapper(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        for value in map_items(function, items, options.get("jobs"), options.get("scheduler")):
            yield value
            if progress := options.get("progress"):
                progress(next(done), total)

    writers = _Unpacked(packed)
    encoder = (
        adapt_encoder(base, writers, seed, mapper) if base else fit_encoder(writers, seed, mapper)
    )
    return Trained(encoder, len(packed), sum(map(len, packed)), tuple(failures))


@dataclass(frozen=True)
class _Unpacked:
    """Each writer's masks, unpacked only while they are needed."""

    packed: Sequence[Sequence[PackedInk]]

    def __iter__(self) -> Iterator[list[Mask]]:
        return ([ink.unpack().mask for ink in pages] for pages in self.packed)


def _choose_pages(
    datasets: Sequence[Dataset], named: bool, hold_out: Sequence[Dataset], seed: int
) -> list[tuple[tuple[int, str] | None, Source]]:
    """Pages with their writer, if any: a seeded sample where there are more than are needed."""
    spared = {file for dataset in hold_out for file in _files_of_queried_writers(dataset)}
    groups: dict[object, list[tuple[tuple[int, str] | None, Source]]] = {}
    for number, dataset in enumerate(datasets):
        for source in read_dataset(dataset):
            writer = (number, source.writer) if named and source.writer else None
            if Path(source.path).resolve() not in spared:
                groups.setdefault(writer or source, []).append((writer, source))
    every = list(groups.values())
    kept = np.sort(np.random.default_rng(seed).permutation(len(every))[:MOST_WRITERS])
    spread = (every[index][:: max(1, len(every[index]) // MOST_PAGES_EACH)] for index in kept)
    return [page for pages in spread for page in pages[:MOST_PAGES_EACH]]


def _files_of_queried_writers(dataset: Dataset) -> list[Path]:
    sources = read_dataset(dataset)
    pages = Counter(source.writer for source in sources)
    return [Path(one.path).resolve() for one in sources if one.writer and pages[one.writer] > 1]
