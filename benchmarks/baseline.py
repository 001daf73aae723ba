"""Zelig beside SIFT + VLAD on the standard protocol: pages a second, and top-1."""

import tempfile
from pathlib import Path

import numpy as np

import zelig
from benchmarks.references import baseline_vectors, fit_baseline
from benchmarks.sift_vlad import nearest_pages
from benchmarks.timing import print_table, processor_seconds, timed
from zelig.metrics.intervals import interval_over_writers
from zelig.reading.datasets import read_dataset


def split(dataset):
    """Each writer's first page, and all the others."""
    first, later = {}, []
    for source in read_dataset(dataset):
        if first.setdefault(source.writer, source) is not source:
            later.append(source)
    return list(first.values()), later


def run(inputs, options):
    enrolled, queries = split(inputs.dataset)
    pages = [(source.file, None) for source in (*enrolled, *queries)]
    vocabulary = fit_baseline(pages[: len(enrolled)])
    zelig.embed(enrolled[:8])  # Neither side is timed while it starts or is fitted.

    def by_baseline():
        vectors = baseline_vectors(vocabulary, pages)
        best = nearest_pages(vectors[: len(enrolled)], vectors[len(enrolled) :])
        return [enrolled[row].writer for row in best]

    def by_zelig():
        with tempfile.TemporaryDirectory() as folder, zelig.Gallery(Path(folder) / "g") as gallery:
            gallery.enroll(enrolled)
            rows = gallery.identify(queries, top=1)
        return [None if row.error else row.candidates[0].writer for row in rows]

    def rows():
        for method, identify in (("SIFT + VLAD", by_baseline), ("Zelig", by_zelig)):
            start = processor_seconds()
            named, seconds = timed(identify)
            yield {
                "method": method,
                "pages a second": len(pages) / seconds,
                "pages a processor second": len(pages) / (processor_seconds() - start),
                "top-1 % (95% interval)": _top_1(named, [query.writer for query in queries]),
            }

    print_table(f"{inputs.dataset.name}: {len(enrolled)} writers, {len(queries)} queries", rows())


def _top_1(named, writers):
    right = np.array([answer == writer for answer, writer in zip(named, writers, strict=True)])
    top = interval_over_writers(lambda rows: 100 * right[rows].mean(), writers)
    return f"{top.value:.1f} ({top.low:.1f} to {top.high:.1f})"
