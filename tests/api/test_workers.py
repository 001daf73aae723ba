import itertools
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from tests.api.page_functions import die_once, process_id, slowly, times_seen
from zelig.api.workers import map_items
from zelig.errors import UsageError


def test_values_come_in_input_order():
    assert list(map_items(slowly, range(9), jobs=2)) == list(range(9))


def test_only_a_few_items_are_read_ahead():
    numbers = itertools.count()
    assert list(itertools.islice(map_items(abs, numbers, jobs=2), 5)) == [0, 1, 2, 3, 4]
    assert next(numbers) <= 5 + 8


def test_a_lone_item_needs_no_worker_unless_jobs_are_given():
    assert list(map_items(process_id, [1])) == [os.getpid()]
    assert os.getpid() not in map_items(process_id, [1], jobs=2)


def test_threads_share_the_same_few_workers():
    with ThreadPoolExecutor(8) as threads:
        batches = list(threads.map(lambda _: list(map_items(process_id, "abc", jobs=2)), range(8)))
    assert len(set(itertools.chain(*batches))) <= 2


def test_a_lost_worker_loses_nothing(tmp_path):
    assert list(map_items(die_once, [tmp_path / "marker"], jobs=2)) == ["survived"]


def test_a_large_upload_reaches_a_worker_once_for_all_its_pages():
    first, second = bytes(2 << 20), bytes(3 << 20)
    seen = list(map_items(times_seen, [first, first, first, second, first], jobs=1))
    assert seen == [(2 << 20, 1), (2 << 20, 2), (2 << 20, 3), (3 << 20, 1), (2 << 20, 1)]


def test_workers_follow_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(map_items(Path.resolve, [Path("x")], jobs=2)) == [tmp_path.resolve() / "x"]


def test_errors_reach_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(map_items(int, ["1", "one"], jobs=2))
    with pytest.raises(UsageError, match="jobs"):
        list(map_items(int, ["1"], jobs=-1))


def test_a_script_needs_no_main_guard_and_its_workers_die_with_it(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import time\nfrom zelig.api.workers import map_items\n"
        "print(list(map_items(abs, [-1, -2], jobs=1)), flush=True)\n"
        "list(map_items(time.sleep, [60], jobs=1))\n"
    )
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "[1, 2]\n"
        (worker,) = psutil.Process(process.pid).children()
        process.kill()
    for _ in range(100):
        if not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE:
            return
        psutil.wait_procs([worker], timeout=0.2)
    pytest.fail("the worker outlived its parent")
