"""From collections of pages to a fitted or adapted style encoder."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Unpack

from zelig.api.batch import BatchOptions, Failed, map_inks
from zelig.api.rows import Failure
from zelig.api.workers import map_items
from zelig.arrays import Mask
from zelig.errors import UsageError
from zelig.experiments.choosing import MOST_PAGES_EACH, MOST_WRITERS, Dataset, choose_pages
from zelig.store.inks import PackedInk
from zelig.style.encoder import Encoder, load_encoder
from zelig.style.fitting import PASSES_TO_FIT, adapt_encoder, fit_encoder

FEWEST_WRITERS_FROM_SCRATCH = 30
FEWEST_WRITERS_TO_ADAPT = 5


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
    chosen = choose_pages(datasets, named, hold_out, seed)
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
