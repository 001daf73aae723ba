"""Which of a collection's pages a model is fitted on."""

import os
from collections import Counter
from collections.abc import Sequence

import numpy as np

from zelig.reading.datasets import read_dataset
from zelig.reading.sources import Source

Dataset = str | os.PathLike[str]
Writer = tuple[int, str] | None
"""The number of the data set, and the name in it."""

MOST_WRITERS = 1000
MOST_PAGES_EACH = 5


def choose_pages(
    datasets: Sequence[Dataset], named: bool, hold_out: Sequence[Dataset], seed: int
) -> list[tuple[Writer, Source]]:
    """Pages with their writer, if any: a seeded sample where there are more than are needed.

    Writers whom a `hold_out` data set queries are left out by name, since data sets overlap.
    """
    spared = {writer for dataset in hold_out for writer in _queried_writers(dataset)}
    groups: dict[object, list[tuple[Writer, Source]]] = {}
    for number, dataset in enumerate(datasets):
        for source in read_dataset(dataset):
            writer = (number, source.writer) if named and source.writer else None
            if source.writer not in spared:
                groups.setdefault(writer or source, []).append((writer, source))
    every = list(groups.values())
    kept = np.sort(np.random.default_rng(seed).permutation(len(every))[:MOST_WRITERS])
    spread = (every[index][:: max(1, len(every[index]) // MOST_PAGES_EACH)] for index in kept)
    return [page for pages in spread for page in pages[:MOST_PAGES_EACH]]


def _queried_writers(dataset: Dataset) -> list[str]:
    pages = Counter(source.writer for source in read_dataset(dataset))
    return [writer for writer, count in pages.items() if writer and count > 1]
