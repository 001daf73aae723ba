"""How often `identify` names an enrolled writer, and refuses a stranger.

    python -m benchmarks.strangers DATA

The writers of iam-pages are split in two, and each half is judged by a calibration that was fitted
without it. Each enrolled writer has their first page. The largest gallery is filled up with made-up
hands: the open sets' writers, slanted and stretched.
"""

import argparse
import csv
import tempfile
from pathlib import Path

import numpy as np

from zelig.api.batch import Done, map_inks
from zelig.evidence.identification import MATCH_PROBABILITY, shortlist
from zelig.experiments.calibration import train_calibration
from zelig.experiments.samples import encode_dataset
from zelig.experiments.writers import split_standard
from zelig.ink.ink import PITCH, Ink
from zelig.metrics.intervals import interval_over_writers
from zelig.reading.datasets import read_dataset
from zelig.style.encoder import load_encoder
from zelig.style.views import invent_relative, redraw

OPEN_SETS = ("csafe", "copiste", "wills")
HALF, LARGEST = 95, 2000
DRAWS = 4
RELATIVES = 5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    data, jobs = options.data, options.jobs
    samples = [one for one in encode_dataset(data / "iam-pages", jobs=jobs) if not one.error]
    enrolled, queries = split_standard(samples, "pages")
    halves = [{page.writer for page in enrolled[half::2]} for half in (0, 1)]
    populations = [calibrate_without(data, half, jobs) for half in halves]
    pages = [(page.vector, page.writer, page.letters) for page in enrolled]
    fillers = made_up_hands(data, jobs)
    rng = np.random.default_rng(0)

    def answer(query, size, with_own):
        own = [page for page in pages if page[1] == query.writer and with_own]
        others = [
            pages[row] for row in rng.permutation(len(pages)) if pages[row][1] != query.writer
        ]
        vectors, writers, letters = map(
            np.array, zip(*[*own, *others, *fillers][:size], strict=True)
        )
        found = shortlist(query.vector, query.letters, vectors, writers.tolist(), letters)
        population = populations[query.writer in halves[1]]
        probability = population.probabilities(found, len(writers), population.encoder)[0]
        return probability, found.writers[0] == query.writer

    print("writers  named rightly %      strangers refused %   matches: mean probability, right")
    for size in (1, 2, 20, HALF, LARGEST):
        draws = 1 if size == LARGEST else DRAWS
        known = np.array([answer(query, size, True) for query in queries * draws])
        strange = np.array([answer(query, size, False) for query in samples * draws])
        named = percent((known[:, 0] > MATCH_PROBABILITY) & (known[:, 1] > 0), queries * draws)
        refused = percent(strange[:, 0] <= MATCH_PROBABILITY, samples * draws)
        both = np.vstack([known, strange])
        weights = np.r_[np.full(len(known), len(samples) / len(queries)), np.ones(len(strange))]
        stated, right = np.average(both, 0, weights * (both[:, 0] > MATCH_PROBABILITY))
        print(f"{size:7}  {named}  {refused}   {stated:.3f}, {right:.3f}")


def calibrate_without(data, writers, jobs):
    """As the bundled population was fitted."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder) / "labels.csv"
        with table.open("w", newline="") as file:
            rows = ((one.file, one.writer) for one in read_dataset(data / "iam-pages"))
            csv.writer(file).writerows(
                [("path", "writer"), *(r for r in rows if r[1] not in writers)]
            )
        return train_calibration(
            [data / name for name in OPEN_SETS],
            pairs_from=[table, data / "arabic"],
            made_up=60,
            from_scratch=True,
            jobs=jobs,
        ).population


def made_up_hands(data, jobs):
    sources = [source for name in OPEN_SETS for source in read_dataset(data / name)]
    found = [one.value for one in map_inks(relatives, sources, jobs=jobs) if isinstance(one, Done)]
    hands = [hand for own in found for hand in own]
    return [(vector, f"made up {row}", letters) for row, (vector, letters) in enumerate(hands)]


def relatives(ink):
    rng = np.random.default_rng(ink.mask.shape)
    part = ink.mask[: 40 * PITCH]
    inks = [Ink(redraw(part, invent_relative(2, rng), rng), np.eye(3)) for _ in range(RELATIVES)]
    return [(load_encoder().encode(one), one.letters) for one in inks]


def percent(right, queries):
    share = interval_over_writers(
        lambda rows: 100 * right[rows].mean(), [q.writer for q in queries]
    )
    return f"{share.value:5.1f} ({share.low:5.1f}-{share.high:5.1f})"


if __name__ == "__main__":
    main()
