"""Repeated draws of writers and pages, and how often each method then names the writer."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.experiments.zelig_corpora import Corpus, Sheet
from zelig.metrics.intervals import interval_over_writers

OTHER_PAGES = "other pages"
AT_RANDOM = "lines at random (easier)"

_TEST_LINES = 3

Methods = Callable[[Sequence[Sheet], Sequence[Sheet]], Mapping[str, Floats]]
"""From one sheet for each writer, and queries, to each method's (queries, writers) scores."""


@dataclass(frozen=True)
class Setting:
    writers: int
    training_lines: int | None = None
    """For each writer; None is one whole page."""
    split: str = OTHER_PAGES


@dataclass(frozen=True, kw_only=True)
class Accuracy:
    """A share from 0 to 1, with its 95% interval over writers."""

    source: str
    method: str
    split: str
    writers: int
    training_lines: int | None
    query: str
    top: int
    accuracy: float
    low: float
    high: float


def accuracies(
    corpus: Corpus, methods: Methods, setting: Setting, tops: Sequence[int], draws: int
) -> Iterator[Accuracy]:
    """Every method meets the same draws, and so does every corpus of the same pages."""
    ranks: dict[tuple[str, str], list[int]] = defaultdict(list)
    owners: dict[str, list[str]] = defaultdict(list)
    for draw in range(draws):
        names, known, queries = _draw(corpus, setting, draw)
        truth = np.array([writer for _, writer, _ in queries])
        for method, scores in methods(known, [sheet for *_, sheet in queries]).items():
            # Ties count against the true writer.
            found = (scores >= scores[np.arange(len(truth)), truth][:, None]).sum(axis=1)
            for (kind, *_), rank in zip(queries, found.tolist(), strict=True):
                ranks[method, kind].append(rank)
        for kind, writer, _ in queries:
            owners[kind].append(names[writer])
    for (method, kind), own_ranks in ranks.items():
        for top in tops:
            value, low, high = _share(np.array(own_ranks) <= top, owners[kind])
            yield Accuracy(
                source=corpus.name,
                method=method,
                split=setting.split,
                writers=min(setting.writers, len(corpus.writers)),
                training_lines=setting.training_lines,
                query=kind,
                top=top,
                accuracy=value,
                low=low,
                high=high,
            )


def _share(hits: Floats, owners: Sequence[str]) -> tuple[float, float, float]:
    codes = np.unique(owners, return_inverse=True)[1]
    each = np.bincount(codes, hits) / np.bincount(codes)
    estimate = interval_over_writers(lambda rows: float(each[rows].mean()), np.arange(len(each)))
    return estimate.value, estimate.low, estimate.high


def _draw(
    corpus: Corpus, setting: Setting, seed: int
) -> tuple[list[str], list[Sheet], list[tuple[str, int, Sheet]]]:
    """Writers, what is known of each, and the queries with their kind and their writer's index."""
    names = (
        np.random.default_rng(seed).permutation(list(corpus.writers))[: setting.writers].tolist()
    )
    known, queries = [], []
    for writer, name in enumerate(names):
        random = np.random.default_rng([seed, writer])
        pages = corpus.writers[name]
        training, test = (pages[n] for n in random.permutation(len(pages))[:2])
        if setting.split == AT_RANDOM:
            order, pooled = random.permutation(len(training) + len(test)), training + test
            training, test = (pooled.lines(part) for part in np.split(order, [len(training)]))
        else:
            queries.append(("page", writer, test))
        queries += [
            ("line", writer, test.lines([n])) for n in random.permutation(len(test))[:_TEST_LINES]
        ]
        if setting.training_lines:
            training = training.lines(random.permutation(len(training))[: setting.training_lines])
        known.append(training)
    return names, known, queries
