"""The three ways to ask for a feature. Each yields a function of (feature, path) to its cost."""

import json
import multiprocessing
import os
import shutil
import subprocess
import tempfile
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx

import zelig
from benchmarks.timing import ZELIG, run_program, watching

FEATURES = (
    *("enroll", "identify", "identify-zelig", "search", "compare"),
    *("cluster", "measure", "traits", "inspect", "embed"),
)
_FILES_PER_REQUEST = 200


@contextmanager
def command_line(gallery, known):
    def ask(feature, path):
        with tempfile.TemporaryDirectory() as folder:
            arguments = {
                "enroll": ["enroll", Path(folder) / "new.zelig", path],
                "identify": ["identify", gallery, path],
                "identify-zelig": ["identify", gallery, path, "--method", "zelig"],
                "search": ["search", gallery, path],
                "compare": ["compare", path, known],
                "inspect": ["inspect", path, "--out", Path(folder) / "found.png"],
                "embed": ["embed", path, "--out", Path(folder) / "vectors.npz"],
            }.get(feature, [feature, path])
            return run_program(ZELIG, *arguments, "--json")

    yield ask


@contextmanager
def python(gallery, known):
    """In a process of its own, whose memory is Zelig's alone."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        pid = process.submit(os.getpid).result()

        def ask(feature, path):
            with watching(pid) as cost:
                process.submit(_call, feature, path, gallery, known).result()
            return cost

        yield ask


def _call(feature, path, gallery_file, known):
    from zelig.api.inspecting import iter_inspect

    with tempfile.TemporaryDirectory() as folder:
        gallery_file = Path(folder) / "new.zelig" if feature == "enroll" else gallery_file
        with zelig.Gallery(gallery_file) as gallery:
            {
                "enroll": gallery.enroll,
                "identify": gallery.identify,
                "identify-zelig": lambda path: gallery.identify(path, method="zelig"),
                "search": gallery.search,
                "compare": lambda path: zelig.compare(path, known),
                "inspect": lambda path: deque(iter_inspect(path), maxlen=0),
            }.get(feature, lambda path: getattr(zelig, feature)(path))(path)


@contextmanager
def http(gallery, known):
    """Against `zelig serve` on loopback. A feature that has no route costs None."""
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(shutil.copy(gallery, folder)) as (client, pid),
    ):
        routes = client.get("/openapi.json").raise_for_status().json()["paths"]

        def ask(feature, path):
            name, _, method = feature.partition("-")
            if f"/api/{name}" not in routes:
                return None
            files = sorted(path.iterdir()) if path.is_dir() else [path]
            with watching(pid) as cost:
                for start in range(0, len(files), _FILES_PER_REQUEST):
                    field = "questioned" if name == "compare" else "file"
                    parts = [(field, file) for file in files[start : start + _FILES_PER_REQUEST]]
                    parts += [("known", known)] if name == "compare" else []
                    client.post(
                        f"/api/{name}",
                        files=[(field, (file.name, file.read_bytes())) for field, file in parts],
                        data={"method": method or "style", "writer": "new"},
                    ).raise_for_status()
            if name == "enroll":
                client.post("/api/gallery/remove", json={"writer": "new"})
            return cost

        yield ask


@contextmanager
def serving(gallery):
    command = [ZELIG, "serve", gallery, "--port=0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            address = json.loads(server.stdout.readline())["url"]
            with httpx.Client(base_url=address, timeout=None, trust_env=False) as client:
                yield client, server.pid
        finally:
            server.terminate()


WAYS = {"command": command_line, "python": python, "http": http}
