"""`zelig enroll` is killed at random moments, then a Dask worker is. Is each page stored once?

The pages are small cuts of synthetic writing, so that much of a run is spent on the gallery.
"""

import json
import os
import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

from PIL import Image

import zelig
from benchmarks.timing import print_table
from zelig.synthetic.writers import make_writer, write_page

_PAGES_PER_FILE = 3


def draw_scans(folder, count):
    """Multi-page files, so that kills also land in the middle of one. Returns their pages."""
    sheet = Image.fromarray(write_page(make_writer(1), seed=0, lines=5))
    corners = [(100 + 5 * (number % 40), 60 + 5 * (number // 40)) for number in range(count)]
    cuts = [sheet.crop((x, y, x + 500, y + 300)) for x, y in corners]
    folder.mkdir()
    pages = []
    for start in range(0, count, _PAGES_PER_FILE):
        first, *others = cuts[start : start + _PAGES_PER_FILE]
        path = folder / f"{start:05}.tif"
        first.save(path, save_all=True, append_images=others)
        pages += [(str(path), number) for number in range(1, len(others) + 2)]
    return pages


def start_enrolling(gallery, scans, *options, **popen):
    command = [sys.executable, "-m", "zelig", "enroll", gallery, scans, "--json", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **popen)


def whole_pages(gallery):
    """The stored pages, after checking that the file is sound and that each of them is whole."""
    with zelig.Gallery(gallery) as opened:
        pages = [(page.path, page.page) for page in opened.pages()]
    with closing(sqlite3.connect(gallery)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        for table in ("inks", "vectors", "sightings"):
            assert connection.execute(f"SELECT count(*) FROM {table}").fetchone() == (len(pages),)
    return pages


@contextmanager
def dask_cluster(folder):
    """A scheduler's address, and two worker processes, all on loopback."""
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        silence_logs=100,
    ) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        command += ["--nthreads=1", "--host=127.0.0.1", "--no-nanny", "--no-dashboard"]
        environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(folder)}
        workers = [
            subprocess.Popen(command, stderr=subprocess.DEVNULL, env=environment) for _ in range(2)
        ]
        try:
            cluster.wait_for_workers(2, timeout=120)
            yield cluster.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def run_and_kill(gallery, scans, chance):
    """Kill a run soon after its first new page: at any moment, or else while it commits."""
    journal = Path(f"{gallery}-journal")
    with start_enrolling(gallery, scans) as program:
        rows = []
        for row in map(json.loads, program.stdout):
            rows.append(row)
            if row["status"] == "enrolled":
                break
        if chance.random() < 0.5:
            time.sleep(chance.uniform(0, 0.4))
        else:
            while program.poll() is None and not journal.exists():
                time.sleep(0.0002)
            time.sleep(chance.uniform(0, 0.004))
        program.kill()
        rows += map(json.loads, program.stdout)
    return rows, program.returncode != 0, journal.exists()


def measure(kills, page_count=600):
    chance, figures = random.Random(0), Counter()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        gallery, scans = folder / "killed.zelig", folder / "scans"
        expected = draw_scans(scans, page_count)
        while figures["kills"] < kills:
            rows, killed, in_commit = run_and_kill(gallery, scans, chance)
            figures.update(kills=killed, kills_inside_a_commit=in_commit)
            stored = whole_pages(gallery)
            assert {(row["path"], row["page"]) for row in rows} <= set(stored)
            if len(stored) == page_count:
                assert stored == expected
                figures["galleries_finished"] += 1
                gallery.unlink()
        with start_enrolling(gallery, scans) as program:
            program.communicate()
        assert whole_pages(gallery) == expected
        figures["galleries_finished"] += 1

        with (
            dask_cluster(folder) as (address, workers),
            start_enrolling(folder / "dask.zelig", scans, "--scheduler", address) as program,
        ):
            for _ in range(page_count // 4):
                program.stdout.readline()
            workers[0].kill()
            program.communicate()
        assert program.returncode == 0
        assert whole_pages(folder / "dask.zelig") == expected
    return {**figures, "dask_workers_killed": 1, "pages_stored_exactly_once_in_each": page_count}


def run(inputs, options):
    figures = measure(options.kills)
    print_table("Kills", [{name.replace("_", " "): one for name, one in figures.items()}])
