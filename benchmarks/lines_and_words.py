"""Line detection against IAM's XML and the wills' ALTO, and the count of words against IAM's.

    python -m benchmarks.lines_and_words ../shared/data

A found line and a true one match when they share more than half of the ink that either holds.
A true line whose ink the clean-up dropped is a miss, and a line found in a stamp is a false one.
"""

import sys
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from zelig.arrays import Floats
from zelig.errors import NoHandwritingError
from zelig.ink.finding import find_ink
from zelig.ink.ink import Ink
from zelig.ink.lines import Line, find_lines
from zelig.ink.words import find_page_words
from zelig.reading.datasets import read_dataset
from zelig.reading.iam import FormLine, read_forms
from zelig.reading.sources import Source, read_page

Polygons = Sequence[Floats]


def count_matches(ink: Ink, lines: Sequence[Line], truth: Sequence[Polygons]) -> int:
    """Each true line is one or more polygons on the page."""
    true_line = np.zeros(ink.mask.shape, np.int32)
    to_mask = np.linalg.inv(ink.to_page)
    for number, polygons in enumerate(truth, start=1):
        for polygon in polygons:
            corners = cv2.perspectiveTransform(polygon[None].astype(float), to_mask)
            cv2.fillPoly(true_line, np.rint(corners).astype(np.int32), number)
    true_ink = np.bincount(true_line[ink.mask > 0], minlength=len(truth) + 1)
    matches = 0
    for line in lines:
        under = true_line[line.top : line.bottom, line.left : line.right][line.mask > 0]
        shared = np.bincount(under, minlength=len(truth) + 1)
        matches += (shared / (true_ink + len(under) - shared))[1:].max(initial=0) > 0.5
    return matches


def boxes_of(line: FormLine, origin: tuple[int, int]) -> Polygons:
    boxes = (box for word in line.words for box in word.components)
    return [
        np.array([[b.x, b.y], [b.right, b.y], [b.right, b.bottom], [b.x, b.bottom]]) - origin
        for b in boxes
    ]


def examine(source: Source, truth: Sequence[Polygons]) -> tuple[int, int, int, int, float]:
    """Matched, found and true lines; words found; CPU seconds for lines and words."""
    page = read_page(source)
    try:
        ink = find_ink(page.pixels, areas=page.areas)
    except NoHandwritingError:
        return 0, 0, len(truth), 0, 0.0
    start = time.process_time()
    lines = find_lines(ink)
    words = sum(map(len, find_page_words(lines)))
    seconds = time.process_time() - start
    return count_matches(ink, lines, truth), len(lines), len(truth), words, seconds


def report(name: str, results: Sequence[tuple[int, int, int, int, float]]) -> None:
    matched, found, true, _, seconds = np.sum(results, axis=0)
    print(
        f"{name}: F1 {2 * matched / (found + true):.3f} (precision {matched / found:.3f}, recall "
        f"{matched / true:.3f}, {true:.0f} lines), {1000 * seconds / len(results):.0f} ms a page"
    )


def iam(folder: Path) -> None:
    forms = read_forms(folder, with_images_only=True)
    results = []
    for form in forms:
        box = form.handwriting
        truth = [boxes_of(line, (box.x, box.y)) for line in form.lines]
        results.append(examine(Source(str(form.image), region=box), truth))
    report("iam", results)
    found = np.array([result[3] for result in results])
    true = np.array([sum(len(line.spelled_words) for line in form.lines) for form in forms])
    error = np.abs(found / true - 1)
    print(
        f"iam words, punctuation aside: {found.sum()} found of {true.sum()}; a page's count is off "
        f"by {error.mean():.1%} on average, and within 10% on {np.mean(error <= 0.1):.0%} of pages"
    )


def wills(folder: Path) -> None:
    """Every second writer helped to choose the settings, so the others are given apart."""
    sources = read_dataset(folder)
    held_out = sorted({str(source.writer) for source in sources})[1::2]
    for name, layout, zones in [("no layout", False, ("all",)), ("main text given", True, ())]:
        results = {
            source: examine(
                replace(source, layout=layout),
                [[area] for area in read_page(replace(source, zones=zones)).areas],
            )
            for source in sources
        }
        report(f"wills, {name}", list(results.values()))
        report("  held-out writers", [results[s] for s in sources if s.writer in held_out])


if __name__ == "__main__":
    iam(Path(sys.argv[1], "iam"))
    wills(Path(sys.argv[1], "wills"))
