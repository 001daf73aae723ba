"""The ZELIG measurements: known values, strangers and other scales, capitals, and time.

    python -m benchmarks.measurements ../shared/data

None of the real pages here helped to fit a model. `zelig reproduce zelig` gives the other figures.
"""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np

from zelig.api.batch import Done, map_inks
from zelig.evidence.identification import MATCH_PROBABILITY
from zelig.ink.finding import find_ink
from zelig.ink.lines import find_lines
from zelig.measurements.capitals import capitals_conflict, letter_case
from zelig.measurements.features import Features
from zelig.measurements.matching import KnownWriters, MeasuredPage
from zelig.measurements.measuring import measure_ink
from zelig.measurements.reference import load_reference
from zelig.measurements.units import scaled
from zelig.reading.datasets import read_dataset
from zelig.style.encoder import load_encoder
from zelig.synthetic.writers import make_writer, write

# Model-labelled: the two prompts that are printed in capitals, and so were copied in them.
IN_CAPITALS = ("f07-101a", "g01-022")


def known_values():
    errors = defaultdict(list)
    for seed in range(300, 340):
        writer = make_writer(seed)
        writing = write(writer, 0)
        found = Features.from_row(measure_ink(find_ink(writing.pixels)).page_row())
        errors["slant"].append(found.slant - writer.slant)
        for truth, names in (
            (writer, ("stroke_width", "letter_height")),
            (writing, ("word_gap", "character_width")),
        ):
            for name in names:
                errors[name].append(100 * (getattr(found, name) / getattr(truth, name) - 1))
    for name, own in errors.items():
        sizes, (bar, unit) = np.abs(own), (2, "°") if name == "slant" else (10, "%")
        print(
            f"synthetic {name}: off by {sizes.mean():.1f}{unit} on average, {sizes.max():.1f}{unit}"
            f" at most; within {bar}{unit} for {np.sum(sizes <= bar)} of {len(sizes)} writers"
        )


def read_inks(folder):
    pages = map_inks(lambda ink: ink, read_dataset(folder), jobs=0)
    return [(page.source, page.value) for page in pages if isinstance(page, Done)]


def times(pages):
    for name, work in (("measure", measure_ink), ("encode", load_encoder().encode)):
        start = time.process_time()
        for _, ink in pages[::4]:
            work(ink)
        print(f"{name}: {1000 * (time.process_time() - start) / len(pages[::4]):.1f} ms a page")


def strangers(pages):
    """Each gallery is asked about another page by each of its writers, and as many strangers'."""
    random, writers = np.random.default_rng(0), defaultdict(list)
    for source, ink in pages:
        writers[source.writer].append(MeasuredPage(measure_ink(ink), None))
    queries = {
        "a page": lambda table: table,
        "a line": lambda table: table.lines(random.integers(len(table.letters), size=1)),
        "a page at half size": lambda table: replace(table, values=scaled(table.values, 0.5)),
        "a page a third larger": lambda table: replace(table, values=scaled(table.values, 4 / 3)),
    }
    twice = [name for name, own in writers.items() if len(own) > 1]
    for size in (1, 2, 20, 85):
        answers = defaultdict(list)
        for _ in range(400 // size):
            names = random.permutation(twice)[:size].tolist()
            others = random.permutation([name for name in writers if name not in names])[:size]
            known = KnownWriters([writers[name][0] for name in names], names, load_reference())
            for kind, query in queries.items():
                for name in (*names, *others):
                    chances = known.weigh(MeasuredPage(query(writers[name][-1].table), None))
                    best = chances.probabilities.argmax()
                    right = known.writers[best] == name
                    answers[kind].append((name in names, right, chances.probabilities[best]))
        for kind, own in answers.items():
            enrolled, right, chance = np.array(own).T
            named = chance > MATCH_PROBABILITY
            print(
                f"gallery of {size}, {kind}: {(right * named)[enrolled > 0].mean():.0%} named "
                f"rightly, {1 - named[enrolled == 0].mean():.0%} of strangers refused; matches "
                f"claim {chance[named].mean():.0%} and {right[named].mean():.0%} are right"
            )


def capitals(pages):
    cases = defaultdict(list)
    for source, ink in pages:
        in_capitals = Path(source.path).stem in IN_CAPITALS
        cases[in_capitals, "pages"].append(letter_case(ink))
        cases[in_capitals, "lines"] += [
            letter_case(replace(ink, mask=line.mask)) for line in find_lines(ink)
        ]
    ordinary = cases[False, "pages"][::10]
    for (in_capitals, unit), own in sorted(cases.items()):
        fired = [bool(capitals_conflict([one], [other])) for one in own for other in ordinary]
        print(
            f"{len(own)} {unit} {'in' if in_capitals else 'not in'} capitals against ordinary "
            f"pages: withheld for {np.mean(fired):.2%} of pairs"
        )


if __name__ == "__main__":
    known_values()
    iam_pages = read_inks(Path(sys.argv[1], "iam-pages"))
    for part in (times, strangers, capitals):
        part(iam_pages)
