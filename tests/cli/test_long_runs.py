"""Real processes, really interrupted."""

import json
import signal

import numpy as np
import psutil
import pytest

import zelig
from benchmarks.kills import dask_cluster, draw_scans, start_enrolling, whole_pages

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")
PAGES = 21


@pytest.fixture(scope="module")
def drawn(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long") / "scans"
    return folder, draw_scans(folder, PAGES)


def carry_on(gallery, scans, pages):
    before = len(whole_pages(gallery))
    with zelig.Gallery(gallery) as opened:
        statuses = [row.status for row in opened.enroll(scans, jobs=0)]
    assert statuses == ["duplicate"] * before + ["enrolled"] * (PAGES - before)
    assert whole_pages(gallery) == pages


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_keeps_what_it_reported(drawn, tmp_path, stop, status):
    scans, pages = drawn

    def listening():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.

    with start_enrolling(tmp_path / "g.zelig", scans, "--jobs=1", preexec_fn=listening) as run:
        reported = json.loads(run.stdout.readline())
        run.send_signal(stop)
        assert b"Traceback" not in run.communicate()[1]
    assert run.returncode == status
    assert (reported["path"], reported["page"]) in whole_pages(tmp_path / "g.zelig")
    carry_on(tmp_path / "g.zelig", scans, pages)


def test_a_full_disk_is_named_and_harms_nothing(drawn, tmp_path):
    scans, pages = drawn
    gallery = tmp_path / "g.zelig"
    zelig.Gallery(gallery, create=True).close()
    room = gallery.stat().st_size

    def limited():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start_enrolling(gallery, scans, "--jobs=0", preexec_fn=limited) as run:
        assert b"full" in run.communicate()[1]
    assert run.returncode == 2
    carry_on(gallery, scans, pages)


def test_two_writers_at_once_and_one_with_a_closed_pipe(drawn, tmp_path):
    scans, pages = drawn
    gallery = tmp_path / "g.zelig"
    with (
        start_enrolling(gallery, scans, "--jobs=0") as first,
        start_enrolling(gallery, scans, "--jobs=0") as second,
        start_enrolling(gallery, scans, "--jobs=0") as unheard,
    ):
        unheard.stdout.close()
        assert unheard.stderr.read() == b""
        lines = first.communicate()[0].splitlines() + second.communicate()[0].splitlines()
    assert (first.returncode, second.returncode) == (0, 0)
    enrolled = [row["id"] for row in map(json.loads, lines) if row["status"] == "enrolled"]
    assert len(enrolled) == len(set(enrolled)) >= PAGES - 1
    assert whole_pages(gallery) == pages


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    pytest.importorskip("distributed")
    with dask_cluster(tmp_path_factory.mktemp("dask")) as address_and_workers:
        yield address_and_workers


def test_dask_stores_every_page_once_though_a_worker_is_killed(drawn, cluster, tmp_path):
    (scans, pages), (address, workers) = drawn, cluster
    with zelig.Gallery(tmp_path / "g") as gallery:
        rows = gallery.iter_enroll([scans, "missing.png"], scheduler=address)
        first = next(rows)
        assert all(psutil.Process(worker.pid).children() for worker in workers)
        workers[0].kill()
        *good, missing = [first, *rows]
        vectors = [row.vector for _, row in gallery.iter_embeddings()]
    assert [row.status for row in good] == ["enrolled"] * PAGES
    assert "no such file" in missing.error
    assert whole_pages(gallery.path) == pages
    assert np.allclose(vectors[-1], zelig.embed(good[-1].path, jobs=0)[-1].vector, atol=1e-5)


@pytest.mark.parametrize("command", ["embed", "cluster", "measure", "traits"])
def test_dask_gives_the_rows_of_a_local_run(run_zelig, samples, cluster, tmp_path, command):
    out = ["--out", tmp_path / "vectors.npz"] if command == "embed" else []
    arguments = command, samples / "ada" / "1.png", samples / "ben" / "1.png", *out, "--json"
    there = run_zelig(*arguments, "--scheduler", cluster[0])
    assert (there.status, len(there.rows)) == (0, 2)
    assert there.rows == run_zelig(*arguments, "--jobs=0").rows
