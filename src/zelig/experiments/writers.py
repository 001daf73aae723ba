"""How often the right writer is named: the standard protocol, and leave-one-out."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.errors import TableError
from zelig.experiments.samples import Sample, Unit
from zelig.metrics.intervals import Estimate, interval_over_writers
from zelig.metrics.retrieval import average_precision, equal_error_rate
from zelig.style.ranking import rank_writers

Protocol = Literal["standard", "leave-one-out"]

_FALSE_SCORES_KEPT = 200_000
_DRAWS_FOR_ERROR_RATE = 100


@dataclass(frozen=True)
class Miss:
    """A query whose first candidate was not its writer."""

    path: str
    page: int
    part: int | None
    writer: str
    named: str | None
    rank: int | None
    reason: str | None


@dataclass(frozen=True, kw_only=True)
class WriterFigures:
    """Shares from 0 to 1, with 95% intervals over writers."""

    protocol: Protocol
    unit: Unit
    writers: int
    queries: int
    top1: Estimate
    top5: Estimate
    top10: Estimate
    mean_average_precision: Estimate
    equal_error_rate: Estimate
    misses: tuple[Miss, ...]


@dataclass(frozen=True)
class _Answer:
    query: Sample
    named: str | None = None
    rank: float = np.inf
    precision: float = 0.0
    same: Sequence[float] = (-1.0,)
    different: Sequence[float] = ()


def split_standard(samples: Sequence[Sample], unit: Unit) -> tuple[list[Sample], list[Sample]]:
    """Each writer's first page, and the samples of `unit` from all the other pages."""
    first: dict[str, Sample] = {}
    for sample in samples:
        if sample.unit == "pages":
            first.setdefault(sample.writer, sample)
    queries = [one for one in _of_unit(samples, unit) if one.sheet != first[one.writer].sheet]
    return list(first.values()), queries


def evaluate_writers(
    samples: Sequence[Sample], unit: Unit = "pages", protocol: Protocol = "standard"
) -> WriterFigures:
    """Query a gallery of whole pages with samples of `unit`. A refused query is a miss."""
    if protocol == "standard":
        gallery, queries = split_standard(samples, unit)
    else:
        gallery = [sample for sample in samples if sample.unit == "pages"]
        pages = Counter(page.writer for page in gallery)
        queries = [one for one in _of_unit(samples, unit) if pages[one.writer] > 1]
    if not queries or not any(page.vector is not None for page in gallery):
        raise TableError("nothing to query: at least one writer needs two usable pages")
    answers = list(_answers(gallery, queries))
    owners = [query.writer for query in queries]

    def mean_of(value: Callable[[_Answer], float]) -> Estimate:
        values = np.array([value(answer) for answer in answers])
        return interval_over_writers(lambda rows: float(values[rows].mean()), owners)

    def error_rate(rows: Integers) -> float:
        same = np.concatenate([answers[row].same for row in rows])
        return equal_error_rate(same, np.concatenate([answers[row].different for row in rows]))

    return WriterFigures(
        protocol=protocol,
        unit=unit,
        writers=len({page.writer for page in gallery}),
        queries=len(queries),
        top1=mean_of(lambda answer: answer.rank <= 1),
        top5=mean_of(lambda answer: answer.rank <= 5),
        top10=mean_of(lambda answer: answer.rank <= 10),
        mean_average_precision=mean_of(lambda answer: answer.precision),
        equal_error_rate=interval_over_writers(error_rate, owners, _DRAWS_FOR_ERROR_RATE),
        misses=tuple(_miss(answer) for answer in answers if answer.rank > 1),
    )


def _of_unit(samples: Sequence[Sample], unit: Unit) -> list[Sample]:
    # A page that was refused has no lines or words, and stands in for them as one miss.
    return [one for one in samples if one.unit == unit or (one.unit == "pages" and one.error)]


def _answers(gallery: Sequence[Sample], queries: Sequence[Sample]) -> Iterator[_Answer]:
    usable = [page for page in gallery if page.vector is not None]
    vectors: Floats = np.array([page.vector for page in usable])
    writers = np.array([page.writer for page in usable], dtype=object)
    sheets = np.array([page.sheet for page in usable])
    stride = 1 + len(queries) * len(usable) // _FALSE_SCORES_KEPT
    for number, query in enumerate(queries):
        others = sheets != query.sheet
        if query.vector is None or not others.any():
            yield _Answer(query)
            continue
        scored = rank_writers(query.vector, query.letters, vectors[others], writers[others])
        ranked = [name for name, _ in scored]
        scores, own = (vectors @ query.vector)[others], writers[others] == query.writer
        yield _Answer(
            query,
            named=ranked[0],
            rank=ranked.index(query.writer) + 1 if own.any() else np.inf,
            precision=average_precision(scores, own),
            same=scores[own],
            different=scores[~own][number % stride :: stride],
        )


def _miss(answer: _Answer) -> Miss:
    query, rank = answer.query, int(answer.rank) if np.isfinite(answer.rank) else None
    reason = query.error or (None if rank else "the writer has no usable page in the gallery")
    return Miss(
        query.path, query.page, query.part or None, query.writer, answer.named, rank, reason
    )
