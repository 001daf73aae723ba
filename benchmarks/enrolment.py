"""`zelig enroll` on whole forms: beside decoding them, and on ten times as many."""

import tempfile
from pathlib import Path

from benchmarks.references import fit_baseline, pages_of, seconds_of_baseline, seconds_to_decode
from benchmarks.timing import ZELIG, median_cost, print_table, run_program
from zelig.cores import count_cores


def run(inputs, options):
    pages, copies = pages_of(inputs.forms), inputs.copies()
    files = [file for file, _ in pages]
    # Start-up is what a run takes that gives each worker one page.
    first = count_cores()
    start_up = median_cost(lambda: _enroll(files[:first]), runs=3).seconds
    seconds = {
        "`cv2.imread`, grey": seconds_to_decode(pages[first:]),
        "`zelig enroll`, start-up aside": _enroll(files).seconds - start_up,
        "SIFT + VLAD": seconds_of_baseline(fit_baseline(pages), pages[first:]),
    }
    decoding = next(iter(seconds.values()))
    print_table(
        f"Enrolling {len(pages)} whole forms",
        (
            {"work": work, "pages a second": len(pages[first:]) / one, "x decoding": one / decoding}
            for work, one in seconds.items()
        ),
    )
    costs = {count: _enroll(copies[:count]) for count in (len(copies) // 10, len(copies))}
    few = next(iter(costs.values())).seconds
    print_table(
        "Ten times the pages",
        (
            {
                "pages": count,
                "seconds": cost.seconds,
                "times as long": cost.seconds / few,
                "start-up aside": (cost.seconds - start_up) / (few - start_up),
                "peak MB of a process": cost.peak_mb,
            }
            for count, cost in costs.items()
        ),
    )


def _enroll(files):
    with tempfile.TemporaryDirectory() as folder:
        return run_program(ZELIG, "enroll", Path(folder) / "new.zelig", *files, "--json")
