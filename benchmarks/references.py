"""What timings are divided by: decoding alone, and the baseline, on the cores that Zelig has."""

from contextlib import closing
from functools import partial

import cv2
import numpy as np
import pypdfium2 as pdfium

from benchmarks.sift_vlad import Vocabulary, root_sift
from benchmarks.timing import timed
from zelig.api.workers import map_items
from zelig.cores import count_cores, one_blas_thread

_FITTED_PAGES = 8
_BASELINE_SECONDS = 5


def pages_of(path):
    """(file, index of the page in a PDF or None) for each page of a file or a folder."""
    if path.suffix == ".pdf":
        with closing(pdfium.PdfDocument(path)) as document:
            return [(path, index) for index in range(len(document))]
    return [(file, None) for file in (sorted(path.rglob("*.png")) if path.is_dir() else [path])]


def decode(page):
    file, index = page
    if index is None:
        return cv2.imread(file, cv2.IMREAD_GRAYSCALE)
    with closing(pdfium.PdfDocument(file)) as document:
        (scan,) = document[index].get_objects()
        jpeg = np.frombuffer(scan.get_data(), np.uint8)
    return cv2.imdecode(jpeg, cv2.IMREAD_GRAYSCALE)


def seconds_to_decode(pages):
    for file in {file for file, _ in pages}:
        file.read_bytes()  # Or only the first to be timed would wait for the disk.
    _on_all_cores(_only_decode, pages[: 4 * count_cores()])  # Starts the workers.
    runs = 5 if len(pages) == 1 else 1
    return float(np.median([timed(_on_all_cores, _only_decode, pages)[1] for _ in range(runs)]))


def fit_baseline(pages):
    chosen = pages[:: max(1, len(pages) // _FITTED_PAGES)]
    return Vocabulary.fit(np.vstack(_on_all_cores(_describe, chosen)))


def baseline_vectors(vocabulary, pages):
    return np.array(_on_all_cores(partial(_encode, vocabulary), pages))


def seconds_of_baseline(vocabulary, pages):
    """From an even sample of the pages, if all would take long."""
    _, one = timed(baseline_vectors, vocabulary, pages[:1])
    count = min(len(pages), count_cores() * max(1, round(_BASELINE_SECONDS / one)))
    sample = [pages[index * len(pages) // count] for index in range(count)]
    return timed(baseline_vectors, vocabulary, sample)[1] * len(pages) / count


def _on_all_cores(function, pages):
    """As in Zelig, a lone page is done in this process and with all its threads."""
    return list(map_items(function, pages))


def _only_decode(page):
    decode(page)


def _describe(page):
    return root_sift(decode(page))


@one_blas_thread
def _encode(vocabulary, page):
    return vocabulary.encode(decode(page))
