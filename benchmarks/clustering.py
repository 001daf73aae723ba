"""How well pages are sorted by hand, and how a large collection scales.

    python -m benchmarks.clustering [--data FOLDER] [--cache FOLDER]
    python -m benchmarks.clustering --settings
    python -m benchmarks.clustering --vectors 100000

Each set's writers are split in two by a hash of their names. `--settings` tries other settings on
the tuning half alone. The figures are for the held-out half, and for the whole sets.
"""

import argparse
import os
import tempfile
import time
import zlib
from dataclasses import dataclass, fields, replace
from pathlib import Path

import numpy as np
from sklearn.metrics import adjusted_rand_score

import zelig
from benchmarks.timing import watching
from zelig.api.clustering import cluster_embeddings
from zelig.api.encoders import choose_encoder
from zelig.evidence.population import load_population
from zelig.experiments.samples import encode_dataset
from zelig.neighbours.hands import Rule, find_hands
from zelig.style.vectors import unit
from zelig.synthetic.writers import make_writer, write_page

SETS = ("iam-pages", "arabic", "hebrew", "iam-lines", "synthetic", "csafe", "wills", "copiste")
MIXED = ("iam-pages", "arabic", "hebrew", "synthetic")
DRAWS = 20


@dataclass(frozen=True)
class Box:
    vectors: np.ndarray
    letters: np.ndarray
    writers: np.ndarray

    def __getitem__(self, rows):
        return Box(self.vectors[rows], self.letters[rows], self.writers[rows])

    def half(self, which):
        return self[np.array([zlib.crc32(name.encode()) % 2 == which for name in self.writers])]

    def names(self, fewest_pages=1):
        names, counts = np.unique(self.writers, return_counts=True)
        return names[counts >= fewest_pages]

    def draw(self, random, names, pages):
        rows = [random.permutation(np.flatnonzero(self.writers == name))[:pages] for name in names]
        return self[np.concatenate(rows)]


def encode(name, data, encoder):
    if name == "synthetic":
        seeds = [(writer, 10 * writer + page) for writer in range(60) for page in range(3)]
        pages = (write_page(make_writer(writer), seed, lines=5) for writer, seed in seeds)
        rows = zelig.embed(pages, encoder=encoder)
        writers = [str(writer) for writer, _ in seeds]
    else:
        folder, part = ("iam", "lines") if name == "iam-lines" else (name, "pages")
        found = encode_dataset(data / folder, [part], encoder=encoder)
        rows = [row for row in found if row.unit == part and not row.error]
        rows = rows[::4] if name == "hebrew" else rows
        writers = [row.writer for row in rows]
    return {
        "vectors": [row.vector for row in rows],
        "letters": [row.letters for row in rows],
        "writers": writers,
    }


def load(name, data, cache, encoder):
    file = cache / f"{name}.npz"
    if not file.exists():
        np.savez(file, **encode(name, data, encoder))
    with np.load(file) as arrays:
        return Box(arrays["vectors"], arrays["letters"], arrays["writers"])


def trials(sets):
    """(task, set, boxes). A box is a folder that someone might want sorted."""
    random = np.random.default_rng(0)
    for name, box in sets.items():
        everyone, repeated, prolific = box.names(), box.names(2), box.names(20)
        if len(repeated) >= 10:
            yield "all pages", name, [box]
            drawn = (random.choice(repeated, 5, replace=False) for _ in range(DRAWS))
            yield "five writers", name, [box.draw(random, names, 6) for names in drawn]
        if len(repeated):
            yield "one writer", name, [box[box.writers == one] for one in repeated]
        for pages in (2, 3, 10, 27) if name == "csafe" and len(prolific) else ():
            boxes = [box.draw(random, [one], pages) for one in prolific for _ in range(DRAWS // 2)]
            yield "one writer", f"{name}, {pages} pages", boxes
        for task, count, draws in ("two writers", 2, 5 * DRAWS), ("twenty writers", 20, DRAWS):
            drawn = (random.choice(everyone, count, replace=False) for _ in range(draws))
            yield task, name, [box.draw(random, names, 1) for names in drawn]
    if not sets.keys() >= {*MIXED}:
        return
    parts = [replace(sets[name], writers=np.char.add(name, sets[name].writers)) for name in MIXED]
    columns = zip(*(vars(part).values() for part in parts), strict=True)
    yield "all pages", "mixed scripts", [Box(*map(np.concatenate, columns))]


def figure(task, box, hands):
    if task == "twenty writers":
        return hands.numbers.max()
    if task in ("one writer", "two writers"):
        return hands.numbers.max() == len(box.names())
    return adjusted_rand_score(box.writers, hands.numbers)


def misplaced(box, hands):
    """Pages outside their writer's main hand, or in a hand that is mainly another writer's."""
    writers = np.unique(box.writers, return_inverse=True)[1]
    table = np.zeros((writers.max() + 1, hands.numbers.max() + 1))
    np.add.at(table, (writers, hands.numbers), 1)
    main_hand, main_writer = table.argmax(axis=1), table.argmax(axis=0)
    return (main_hand[writers] != hands.numbers) | (main_writer[hands.numbers] != writers)


def report(sets, sort):
    for task, name, boxes in sorted(trials(sets), key=lambda trial: trial[0]):
        found = [sort(box) for box in boxes]
        values = [figure(task, *pair) for pair in zip(boxes, found, strict=True)]
        if task == "all pages":
            (box,), (hands,) = boxes, found
            wrong = misplaced(box, hands)
            detail = (
                f"{len(box.writers)} pages, {len(box.names())} writers, {hands.numbers.max()} "
                f"hands; {hands.doubtful.sum()} doubtful, among them "
                f"{hands.doubtful[wrong].sum()} of the {wrong.sum()} misplaced"
            )
        else:
            detail = f"{len(boxes)} boxes, lowest {float(min(values)):.2f}"
        print(f"  {task:15}{name:17}{np.mean(values):7.3f}  {detail}")


def mean_figures(tasks, sort):
    """For each task from 0 to 1, with every set counting alike."""
    means = {}
    for task, _, boxes in tasks:
        mean = np.mean([figure(task, box, sort(box)) for box in boxes])
        means.setdefault(task, []).append(mean / 20 if task == "twenty writers" else mean)
    return {task: round(float(np.mean(values)), 3) for task, values in means.items()}


def try_settings(sets, sort):
    tasks, rule = list(trials(sets)), Rule()
    print(f"{'default':30}{mean_figures(tasks, sort)}")
    for name in (field.name for field in fields(rule) if field.name != "doubt"):
        value = getattr(rule, name)
        for other in (0.8 * value, 1.25 * value):
            changed = replace(rule, **{name: round(other, 3 if isinstance(value, float) else None)})
            figures = mean_figures(tasks, lambda box, changed=changed: sort(box, changed))
            print(f"{f'{name} {getattr(changed, name)}':30}{figures}", flush=True)


def made_up_archive(real, size, most_pages):
    """Vectors of made-up writers, spread like the `real` ones. Most have few pages."""
    random = np.random.default_rng(0)
    pages = np.minimum(random.zipf(2, size), most_pages)
    writers = np.repeat(np.arange(size), pages)[:size]
    mean, spread = real.vectors.mean(axis=0), real.vectors.std(axis=0)
    vectors = np.empty((size, len(mean)), np.float32)
    for rows in np.split(np.arange(size), np.flatnonzero(np.diff(writers)) + 1):
        mixed = random.standard_normal(len(real.vectors), np.float32) @ (real.vectors - mean)
        private = random.standard_normal(len(mean)) * spread
        hand = unit(mean + (mixed / len(real.vectors) ** 0.5 + private) * 0.5**0.5)
        noise = unit(random.standard_normal((len(rows), len(mean))) * spread)
        vectors[rows] = unit(hand + noise * random.uniform(0.45, 0.8, (len(rows), 1)))
    return Box(vectors, random.choice(real.letters, size), writers)


def measure_scale(real, size, most_pages, encoder):
    box = made_up_archive(real, size, most_pages)
    rows = [
        zelig.Embedding(path=str(row), page=1, encoder=encoder, letters=letters, vector=vector)
        for row, (vector, letters) in enumerate(zip(box.vectors, box.letters, strict=True))
    ]
    processor = time.process_time()
    with watching(os.getpid()) as cost:
        hands = [row.hand for row in cluster_embeddings(rows)]
    return {
        "vectors": size,
        "seconds": round(cost.seconds, 1),
        "cpu_seconds": round(time.process_time() - processor, 1),
        "peak_mb": cost.peak_mb,
        "writers": len(box.names()),
        "hands": max(hands),
        "adjusted_rand_index": round(adjusted_rand_score(box.writers, hands), 3),
    }


def run(options, cache):
    cache.mkdir(parents=True, exist_ok=True)
    names = SETS[:1] if options.vectors else options.sets
    sets = {name: load(name, options.data, cache, options.encoder) for name in names}
    encoder, population = (
        choose_encoder(options.encoder).identity,
        load_population(options.population),
    )

    def sort(box, rule=None):
        return find_hands(box.vectors, population.standing(box.vectors, box.letters, encoder), rule)

    if options.vectors:
        print(measure_scale(sets["iam-pages"], options.vectors, options.most_pages, encoder))
    elif options.settings:
        try_settings({name: box.half(0) for name, box in sets.items()}, sort)
    else:
        print("held-out writers")
        report({name: box.half(1) for name, box in sets.items()}, sort)
        print("all writers")
        report(sets, sort)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=os.environ.get("ZELIG_DATA", "../shared/data"))
    parser.add_argument("--cache", type=Path, help="keeps the vectors of one encoder between runs")
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--encoder", type=Path)
    parser.add_argument("--population", type=Path)
    parser.add_argument("--settings", action="store_true")
    parser.add_argument("--vectors", type=int)
    parser.add_argument("--most-pages", type=int, default=2000, help="of a made-up writer")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        run(options, options.cache or Path(folder))


if __name__ == "__main__":
    main()
