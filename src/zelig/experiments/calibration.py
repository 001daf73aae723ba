"""From collections of pages to a reference population."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np

from zelig.api.batch import BatchOptions, Failed, map_inks
from zelig.api.encoders import EncoderChoice, choose_encoder
from zelig.api.rows import Failure
from zelig.errors import UsageError
from zelig.evidence.crowd import Crowd
from zelig.evidence.fitting import fit_population
from zelig.evidence.identification import pooled
from zelig.evidence.pairs import Collection
from zelig.evidence.population import Population, load_population
from zelig.experiments.calibration_samples import PageSamples, read_ink
from zelig.experiments.choosing import Dataset, choose_pages
from zelig.reading.sources import Source
from zelig.style.script import fit_script
from zelig.synthetic.writers import make_writer, write_page

FEWEST_WRITERS = 20
FEWEST_WITH_TWO_PAGES = 10
_SCRIPT_RIDGE = 1.0
# Far from the seeds of the demo's writers.
_FIRST_MADE_UP_SEED = 1_000_000

WritersPages = list[list[PageSamples]]


@dataclass(frozen=True)
class Calibrated:
    population: Population
    writers: int
    pages: int
    failures: tuple[Failure, ...]


def train_calibration(
    datasets: Sequence[Dataset],
    *,
    pairs_from: Sequence[Dataset] = (),
    made_up: int = 0,
    from_scratch: bool = False,
    hold_out: Sequence[Dataset] = (),
    description: str | None = None,
    encoder: EncoderChoice = None,
    **options: Unpack[BatchOptions],
) -> Calibrated:
    """A population of the data sets' writers, and of `made_up` synthetic ones.

    The writers of `pairs_from` help to fit the constants, but are not kept. Unless `from_scratch`,
    the constants stay near the bundled ones wherever the data says little.
    """
    chosen = choose_encoder(encoder)
    failures: list[Failure] = []

    def read(sources: Sequence[Source], for_crowd: bool) -> WritersPages:
        writers: dict[object, list[PageSamples]] = {}
        for outcome in map_inks(partial(read_ink, chosen, for_crowd), sources, **options):
            if not isinstance(outcome, Failed):
                writer = outcome.source.writer or (outcome.index, outcome.page)
                writers.setdefault(writer, []).append(outcome.value)
            elif not outcome.blank:
                failures.append(outcome.row)
        return list(writers.values())

    def pages_of(dataset: Dataset) -> list[Source]:
        return [source for _, source in choose_pages([dataset], True, hold_out, seed=0)]

    kept = [read(pages_of(dataset), True) for dataset in datasets]
    others = [read(pages_of(dataset), False) for dataset in pairs_from]
    seeds = range(_FIRST_MADE_UP_SEED, _FIRST_MADE_UP_SEED + made_up)
    drawn = [Source(str(seed), write_page(make_writer(seed), seed)) for seed in seeds]
    crowd = [pages for writers in (*kept, read(drawn, True)) for pages in writers]
    names = ", ".join(Path(dataset).absolute().name for dataset in datasets)
    population = calibrate(
        crowd,
        [*kept, *others],
        description or f"{len(crowd)} writers of {names}",
        chosen.identity,
        None if from_scratch else load_population(),
    )
    return Calibrated(population, len(crowd), sum(map(len, crowd)), tuple(failures))


def calibrate(
    crowd: WritersPages,
    collections: Sequence[WritersPages],
    description: str,
    encoder: str,
    base: Population | None,
) -> Population:
    repeated = sum(len(pages) > 1 for writers in collections for pages in writers)
    if len(crowd) < FEWEST_WRITERS or repeated < FEWEST_WITH_TWO_PAGES:
        raise UsageError(
            f"a population needs at least {FEWEST_WRITERS} writers, {FEWEST_WITH_TWO_PAGES} of "
            f"them named and with two pages or more; there are {len(crowd)} and {repeated}"
        )
    samples = [_collection(writers) for writers in collections if writers]
    return fit_population(_crowd(crowd), samples, description, encoder, base)


def _crowd(writers: WritersPages) -> Crowd:
    vectors = [
        pooled(np.array([p.vectors[0] for p in pages]), np.array([p.letters[0] for p in pages]))[0]
        for pages in writers
    ]
    kinds = np.concatenate([pages[0].script_kinds for pages in writers])
    views = np.vstack([pages[0].script_vectors for pages in writers])
    script = fit_script(kinds, views, _SCRIPT_RIDGE)
    script[-1] = 0  # A vector that shows nothing of the script gets a margin of 0.
    return Crowd(np.array(vectors, np.float16).astype(np.float32), script)


def _collection(writers: WritersPages) -> Collection:
    pages = [(writer, page) for writer, own in enumerate(writers) for page in own]
    counts = [len(page.units) for _, page in pages]
    return Collection(
        np.vstack([page.vectors for _, page in pages]),
        np.concatenate([page.letters for _, page in pages]),
        np.repeat([writer for writer, _ in pages], counts),
        np.repeat(np.arange(len(pages)), counts),
        np.concatenate([page.units for _, page in pages]),
    )
