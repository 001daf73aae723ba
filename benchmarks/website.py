"""`zelig serve` on loopback: a request beside the same Python call, then many clients at once."""

import shutil
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice

import httpx
import psutil

import zelig
from benchmarks.timing import print_table, timed
from benchmarks.ways import serving

QUESTIONS = ("identify", "search", "compare", "measure", "traits")

_WARM_UP_CALLS = 3
_TIMED_CALLS = 15
_CLIENTS = 20
_LOAD_SECONDS = 60
_PERIODS = 6
_LOAD_PAGES = 20
_SECONDS_BETWEEN_VISITS = 0.1


def run(inputs, options):
    with tempfile.TemporaryDirectory() as folder:
        gallery_file = shutil.copy(inputs.gallery(), folder)
        with serving(gallery_file) as (client, pid), zelig.Gallery(gallery_file) as gallery:
            print_table(
                f"A warm request and the same Python call: medians of {_TIMED_CALLS}, in turns",
                (
                    _beside_python(client, gallery, question, kind, inputs)
                    for kind in ("page", "word")
                    for question in QUESTIONS
                ),
            )
            pages = [sheet.path for sheet in inputs.sheets[:_LOAD_PAGES]]
            print_table(
                f"{_CLIENTS} clients that send whole pages without a pause",
                _under_load(client, psutil.Process(pid), pages, inputs.known()),
            )


def _ask(client, question, path, known):
    sides = {"questioned": path, "known": known} if question == "compare" else {"file": path}
    files = {field: (file.name, file.read_bytes()) for field, file in sides.items()}
    return client.post(f"/api/{question}", files=files)


def _beside_python(client, gallery, question, kind, inputs):
    path, known = inputs.of_kind(kind), inputs.known()
    function = getattr(gallery, question, None) or getattr(zelig, question)
    call = partial(function, path, known) if question == "compare" else partial(function, path)

    def request():
        _ask(client, question, path, known).raise_for_status().json()

    turns = [(timed(call)[1], timed(request)[1]) for _ in range(_WARM_UP_CALLS + _TIMED_CALLS)]
    python, http = map(statistics.median, zip(*turns[_WARM_UP_CALLS:], strict=True))
    return {
        "input": kind,
        "call": question,
        "Python, ms": 1000 * python,
        "HTTP, ms": 1000 * http,
        "ratio": http / python,
    }


def _under_load(visitor, server, pages, known):
    """A row for each period. Meanwhile one more visitor keeps asking for the home page."""
    # One pool, with a connection for each: making 20 at once would stall this process's visitor.
    crowd = httpx.Client(base_url=visitor.base_url, timeout=None, trust_env=False)
    statuses, end = [], time.monotonic() + _LOAD_SECONDS

    def keep_asking(number):
        work = zip(cycle((*QUESTIONS, "enroll")), cycle([*pages[number:], *pages[:number]]))
        for question, path in islice(work, number, None):
            if time.monotonic() > end:
                return
            statuses.append(_ask(crowd, question, path, known).status_code)

    with crowd, ThreadPoolExecutor(_CLIENTS) as threads:
        clients = threads.map(keep_asking, range(_CLIENTS))
        counted = 0
        for period in range(1, _PERIODS + 1):
            waits = _visit_until(visitor, end - (_PERIODS - period) * _LOAD_SECONDS / _PERIODS)
            own = server.memory_info().rss >> 20
            workers = sum(worker.memory_info().rss for worker in server.children()) >> 20
            if period == _PERIODS:
                list(clients)  # The last answers count too, and a lost connection is raised.
            classes = Counter(status // 100 for status in statuses[counted:])
            counted += classes.total()
            yield {
                "until second": period * _LOAD_SECONDS // _PERIODS,
                **{f"{kind}xx": classes[kind] for kind in (2, 4, 5)},
                "server, MB": own,
                "workers, MB": workers,
                "home page median, ms": 1000 * statistics.median(waits),
                "slowest, ms": 1000 * max(waits),
            }


def _visit_until(visitor, end):
    waits = []
    while not waits or time.monotonic() < end:
        answer, seconds = timed(visitor.get, "/")
        answer.raise_for_status()
        waits.append(seconds)
        time.sleep(_SECONDS_BETWEEN_VISITS)
    return waits
