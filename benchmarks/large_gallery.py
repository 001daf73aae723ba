"""Search in a gallery of a million vectors: real pages among synthetic distractors.

    python -m benchmarks.large_gallery [--vectors N] [--data FOLDER]

Each writer's first page in `iam-pages` is enrolled and other pages are the queries. Distractors
are random vectors with the real pages' mean and spread, and have no ink.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

import zelig
from zelig.neighbours.search import best_first
from zelig.reading.datasets import read_dataset
from zelig.store.database import Database
from zelig.store.index import Index
from zelig.store.inks import PackedInk
from zelig.store.pages import Handwriting, PageKey, add_page
from zelig.store.vectors import read_encoder
from zelig.style.vectors import unit

TOP = 10
QUERIES = 100
EXACT_SCANS_TIMED = 15
_CHUNK = 20_000


def distractors(real, count, random):
    """Half their variance follows the real pages' covariance, and half only its diagonal."""
    mean, spread = real.mean(0), real.std(0)
    mixed = random.standard_normal((count, len(real)), np.float32) @ (real - mean)
    apart = random.standard_normal((count, len(mean)), np.float32) * spread
    return unit(mean + (mixed / len(real) ** 0.5 + apart) * 0.5**0.5)


def build(path, dataset, size):
    """Returns every stored vector in the order of the ids, the real ones, and real queries."""
    first, later = {}, []
    for source in read_dataset(dataset):
        if first.setdefault(source.writer, source) is not source:
            later.append(source)
    with zelig.Gallery(path) as gallery:
        gallery.enroll(list(first.values()))
        gallery.label(None, ids=[page.id for page in gallery.pages()])
        real = np.array([row.vector for _, row in gallery.iter_embeddings()])
    queries = np.array([row.vector for row in zelig.embed(later[:QUERIES]) if not row.error])
    vectors = np.empty((size, real.shape[1]), np.float32)
    vectors[: len(real)] = real
    random, database = np.random.default_rng(0), Database(path)
    no_ink = PackedInk(0, 0, b"", b"", None)
    for start in range(len(real), size, _CHUNK):
        chunk = vectors[start : start + _CHUNK]
        chunk[:] = distractors(real, len(chunk), random)
        with database.writing() as connection:
            for number, vector in enumerate(chunk, start):
                name = f"distractor {number:09}"
                handwriting = Handwriting(no_ink, 0, vector, name.encode())
                add_page(connection, PageKey(name, 1, None), handwriting, path=name)
    database.close()
    return vectors, real, queries


def timed(function, arguments):
    """The results, and the median wall and processor milliseconds of a call."""
    results, times = [], []
    for argument in arguments:
        wall, processor = time.perf_counter(), time.process_time()
        results.append(function(argument))
        times.append((time.perf_counter() - wall, time.process_time() - processor))
    wall_ms, cpu_ms = (1000 * np.median(times, axis=0)).round(1).tolist()
    return results, {"wall_ms": wall_ms, "cpu_ms": cpu_ms}


def search(path, queries):
    """Runs in a process of its own, so that the peak memory is the search's alone."""
    database = Database(path)
    with database.reading() as connection:
        index, encoder = Index(database), read_encoder(connection).identity

    def nearest(query):
        return [page.id for page in index.nearest(query, encoder, TOP).pages]

    _, first = timed(nearest, queries[:1])
    found, warm = timed(nearest, queries)
    return {"first": first, "warm": warm, "peak_mb": peak_megabytes(), "found": found}


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # On Linux, ru_maxrss starts from the parent's.
        return int(status.read_text().split("VmHWM:")[1].split()[0]) >> 10
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 20


def search_elsewhere(path, queries):
    np.save(path.with_suffix(".npy"), queries)
    command = [sys.executable, "-m", "benchmarks.large_gallery", "--search", path]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def measure(dataset, size=1_000_000):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.zelig"
        figures = measure_search(path, *build(path, dataset, size))
        with zelig.Gallery(path) as gallery:
            _, figures["erasing_a_page"] = timed(lambda ids: gallery.remove(ids=ids), [[1]])
    return figures


def measure_search(path, vectors, real_pages, real):
    # A query with no close neighbour is the hard case: its top ten barely stand out.
    strangers = distractors(real_pages, QUERIES, np.random.default_rng(1))
    queries = np.concatenate([real, strangers])
    indexing = search_elsewhere(path, queries[:1])
    searching = search_elsewhere(path, queries)
    _, exact = timed(lambda query: best_first(vectors @ query, TOP), queries[:EXACT_SCANS_TIMED])
    truth = [best_first(scores, TOP) + 1 for scores in queries @ vectors.T]
    recall = [np.isin(*pair).mean() for pair in zip(truth, searching["found"], strict=True)]
    return {
        "vectors": vectors.shape,
        "real_pages": len(real_pages),
        "file_mb": path.stat().st_size >> 20,
        "search_that_builds_the_index": indexing["first"] | {"peak_mb": indexing["peak_mb"]},
        "first_search_of_a_process": searching["first"],
        "warm_search": searching["warm"] | {"peak_mb": searching["peak_mb"]},
        "exact_numpy_scan": exact,
        "times_faster": {k: round(exact[k] / searching["warm"][k], 1) for k in exact},
        "recall_of_real_queries": round(float(np.mean(recall[: len(real)])), 4),
        "recall_of_random_queries": round(float(np.mean(recall[len(real) :])), 4),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", type=int, default=1_000_000)
    parser.add_argument("--data", type=Path, default=os.environ.get("ZELIG_DATA", "../shared/data"))
    parser.add_argument("--search", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.search:
        print(json.dumps(search(options.search, np.load(options.search.with_suffix(".npy")))))
        return
    for name, figure in measure(options.data / "iam-pages", options.vectors).items():
        print(f"{name.replace('_', ' ')}: {figure}")


if __name__ == "__main__":
    main()
