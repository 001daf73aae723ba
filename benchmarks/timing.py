"""Time, peak memory, and tables of them."""

import statistics
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import psutil

ZELIG = Path(sys.executable).with_name("zelig")

_SECONDS_BETWEEN_LOOKS = 0.01
_LOOKS_BETWEEN_LISTINGS = 20


@dataclass
class Cost:
    seconds: float = 0.0
    peak_mb: int = 0
    """The resident memory of the largest single process."""


@contextmanager
def watching(pid):
    """The cost of a block, with the memory of a process and of those that it has started."""
    cost, stop = Cost(), threading.Event()

    def watch(parent):
        family = [parent]
        for look in count():
            with suppress(psutil.Error):
                if look % _LOOKS_BETWEEN_LISTINGS == 0:
                    family = [parent, *parent.children(recursive=True)]
                cost.peak_mb = max(cost.peak_mb, *(one.memory_info().rss >> 20 for one in family))
            if stop.wait(_SECONDS_BETWEEN_LOOKS):
                return

    watcher = threading.Thread(target=watch, args=[psutil.Process(pid)])
    start = time.perf_counter()
    watcher.start()
    try:
        yield cost
    finally:
        cost.seconds = time.perf_counter() - start
        stop.set()
        watcher.join()


def run_program(*command):
    """The cost of a program from start to end. Status 1 only says that a page was refused."""
    with (
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as program,
        watching(program.pid) as cost,
    ):
        messages = program.communicate()[1].decode()
    if program.returncode not in (0, 1) or "Traceback" in messages:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{messages}")
    return cost


def median_cost(measure, runs):
    costs = [measure() for _ in range(runs)]
    return Cost(statistics.median(c.seconds for c in costs), max(c.peak_mb for c in costs))


def timed(function, *arguments):
    """A call's result and its seconds."""
    start = time.perf_counter()
    return function(*arguments), time.perf_counter() - start


def processor_seconds():
    """What this process and its living workers have used. Other programs hardly change it."""
    family = [psutil.Process(), *psutil.Process().children()]
    return sum(sum(process.cpu_times()[:2]) for process in family)


def print_table(title, rows):
    """Markdown, a line as soon as its row is known. Rows are dictionaries with the same keys."""
    print(f"\n## {title}\n", flush=True)
    for number, row in enumerate(rows):
        if number == 0:
            print("|", " | ".join(row), "|\n" + "|---" * len(row) + "|")
        print("|", " | ".join(map(_cell, row.values())), "|", flush=True)


def _cell(value):
    if isinstance(value, float):
        return f"{value:.3g}" if value < 100 else f"{value:,.0f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
