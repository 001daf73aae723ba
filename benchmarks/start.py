"""Commands that people wait for, from the start of the process to its end."""

import sys
from functools import partial

from benchmarks.timing import ZELIG, median_cost, print_table, run_program


def run(inputs, options):
    page, gallery = inputs.of_kind("page"), inputs.gallery()
    commands = {
        "python -c pass": (9, sys.executable, "-c", "pass"),
        "zelig --help": (9, ZELIG, "--help"),
        "zelig list GALLERY": (5, ZELIG, "list", gallery),
        "zelig identify GALLERY PAGE": (7, ZELIG, "identify", gallery, page),
        "zelig demo": (1, ZELIG, "demo"),
    }

    def rows():
        for name, (runs, *command) in commands.items():
            cost = median_cost(partial(run_program, *command), runs)
            yield {"command": f"`{name}`", "seconds": cost.seconds, "peak MB": cost.peak_mb}

    print_table("Start-up", rows())
