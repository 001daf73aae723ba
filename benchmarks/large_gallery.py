"""Search in a gallery of a million vectors: real pages among synthetic distractors.

Each writer's first page is enrolled, and their other pages are the queries. Distractors are random
vectors with the real pages' mean and spread, and have neither ink nor a writer.
"""

import multiprocessing
import os
import shutil
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

import zelig
from benchmarks.baseline import split
from benchmarks.timing import ZELIG, print_table, run_program, timed, watching
from zelig.neighbours.search import best_first
from zelig.store.database import Database
from zelig.store.index import Index
from zelig.store.inks import PackedInk
from zelig.store.pages import Handwriting, PageKey, add_page
from zelig.store.vectors import read_encoder, read_vectors
from zelig.style.encoder import load_encoder
from zelig.style.vectors import unit

TOP = 10
_QUERIES = 100
_EXACT_SCANS_TIMED = 15
_CHUNK = 20_000


def run(inputs, options):
    enrolled, later = split(inputs.dataset)
    name = f"{options.vectors}-{load_encoder().identity}.zelig"
    kept = inputs.made(name, partial(_build, enrolled, options.vectors))
    with tempfile.TemporaryDirectory(dir=inputs.folder) as folder:
        path = Path(shutil.copy(kept, folder))
        os.sync()  # Or the first commit would wait for the whole copy to reach the disk.
        page = later[0].file
        title = f"A gallery of {options.vectors:,} vectors, in {path.stat().st_size >> 20:,} MB"
        commands = {
            "the first `search`, which builds the index": ["search", path, page],
            "`search`": ["search", path, page],
            "`identify`": ["identify", path, page],
            "`enroll` of one page": ["enroll", path, page],
            "`label` of one page": ["label", path, "--id=1", "--writer=Ada"],
        }
        print_table(title, (_command_row(*command) for command in commands.items()))
        queries = np.array([row.vector for row in zelig.embed(later[:_QUERIES]) if not row.error])
        print_table("Warm search", _search_rows(path, len(enrolled), options.vectors, queries))
        erase = "`remove` of one page", ["remove", path, "--id=1"]
        print_table("Erasure", [_command_row(*erase)])


def distractors(real, count, random):
    """Half their variance follows the real pages' covariance, and half only its diagonal."""
    mean, spread = real.mean(0), real.std(0)
    mixed = random.standard_normal((count, len(real)), np.float32) @ (real - mean)
    apart = random.standard_normal((count, len(mean)), np.float32) * spread
    return unit(mean + (mixed / len(real) ** 0.5 + apart) * 0.5**0.5)


def _build(enrolled, size, path):
    with zelig.Gallery(path) as gallery:
        gallery.enroll(enrolled)
        real = np.array([row.vector for _, row in gallery.iter_embeddings()])
    random, database = np.random.default_rng(0), Database(path)
    no_ink = PackedInk(0, 0, b"", b"", None)
    for start in range(len(real), size, _CHUNK):
        chunk = distractors(real, min(_CHUNK, size - start), random)
        with database.writing() as connection:
            for number, vector in enumerate(chunk, start):
                name = f"distractor {number:09}"
                handwriting = Handwriting(no_ink, 0, vector, name.encode())
                add_page(connection, PageKey(name, 1, None), handwriting, path=name)
    database.close()


def _command_row(name, arguments):
    cost = run_program(ZELIG, *arguments)
    return {"command": name, "seconds": cost.seconds, "peak MB": cost.peak_mb}


def _search_rows(path, real_count, size, real_queries):
    vectors = _all_vectors(path, size + 1, real_queries.shape[1])
    # A query with no close neighbour is the hard case: its top ten barely stand out.
    strangers = distractors(vectors[:real_count], _QUERIES, np.random.default_rng(1))
    for name, queries in (("real pages", real_queries), ("random vectors", strangers)):
        # In a process of its own, so that the peak memory is the search's alone.
        with (
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
            watching(process.submit(os.getpid).result()) as cost,
        ):
            found, seconds = process.submit(_search, path, queries).result()
        scans = [
            timed(lambda q: best_first(vectors @ q, TOP), q) for q in queries[:_EXACT_SCANS_TIMED]
        ]
        exact = float(np.median([taken for _, taken in scans]))
        truth = [best_first(scores, TOP) + 1 for scores in queries @ vectors.T]
        recall = np.mean([np.isin(*pair) for pair in zip(truth, found, strict=True)])
        yield {
            "queries": f"{len(queries)} {name}",
            "median ms": 1000 * seconds,
            "exact NumPy scan, ms": 1000 * exact,
            "times faster": exact / seconds,
            "recall@10": float(recall),
            "peak MB": cost.peak_mb,
        }


def _all_vectors(path, size, dimensions):
    """Row n has the vector of the page with the id n + 1."""
    vectors, database = np.zeros((size, dimensions), np.float32), Database(path)
    for start in range(1, size + 1, _CHUNK):
        with database.reading() as connection:
            ids, chunk = read_vectors(connection, range(start, start + _CHUNK))
        vectors[ids - 1] = chunk.reshape(-1, dimensions)
    database.close()
    return vectors


def _search(path, queries):
    database = Database(path)
    with database.reading() as connection:
        index, encoder = Index(database), read_encoder(connection).identity
    index.nearest(queries[-1], encoder, TOP)
    results = [timed(index.nearest, query, encoder, TOP) for query in queries]
    found = [[page.id for page in near.pages] for near, _ in results]
    return found, float(np.median([seconds for _, seconds in results]))
