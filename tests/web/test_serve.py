"""`zelig serve` as a process of its own."""

import json
import os
import signal
import subprocess
import sys

import httpx
import pytest

from zelig.web.server import listen

# Python runs this first in the server and in its workers, so opening any TIFF is fatal to them.
_FATAL_TIFF_DECODER = """
import os, signal
from PIL.TiffImagePlugin import TiffImageFile
TiffImageFile._open = lambda self: os.kill(os.getpid(), signal.SIGKILL)
"""
_ZELIG = [sys.executable, "-m", "zelig"]


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A client, and the gallery's file."""
    folder = tmp_path_factory.mktemp("served")
    (folder / "sitecustomize.py").write_text(_FATAL_TIFF_DECODER)
    command = [*_ZELIG, "serve", folder / "g.zelig", "--port", "0", "--token", "sesame", "--json"]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        try:
            address = json.loads(server.stdout.readline())["url"]
            assert address.startswith("http://127.0.0.1:")
            base = address.partition("?")[0]
            with httpx.Client(base_url=base, timeout=60, trust_env=False) as client:
                client.get(address)
                yield client, folder / "g.zelig"
        finally:
            server.send_signal(signal.SIGINT)


def test_the_site_and_the_command_line_write_at_once(served, samples):
    site, gallery = served
    command = [*_ZELIG, "enroll", gallery, samples / "ada", "--writer", "ada", "--jobs", "0"]
    page, written = (samples / "ben/1.png").read_bytes(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as enrolling:
        while enrolling.poll() is None:
            fields = {"writer": "ben", "region": f"0,0,{900 + written},400"}
            assert site.post("/api/enroll", files={"file": page}, data=fields).status_code == 200
            written += 1
    assert site.get("/api/gallery/writers").json()["writers"] == [
        {"name": "ada", "pages": 3},
        {"name": "ben", "pages": written},
    ]
    (row,) = site.post("/api/search", files={"file": (samples / "ada/2.png").read_bytes()}).json()
    assert row["hits"][0]["path"] == str(samples / "ada/2.png")


def test_a_file_that_crashes_its_decoder_costs_only_itself(served, samples, documents):
    site, _ = served
    fatal, sound = (documents / "mixed.tif").read_bytes(), (samples / "ada/1.png").read_bytes()
    crashed, measured = site.post("/api/measure", files=[("file", fatal), ("file", sound)]).json()
    assert "crashed" in crashed["error"]
    assert measured["features"]["slant"]
    sides = {"questioned": sound, "known": fatal}
    answer = site.post("/api/compare/report", files=sides, data={"known_page": "1"})
    assert answer.status_code == 422
    assert "crashed" in answer.json()["error"]


def test_a_port_in_use_is_explained(run_zelig, tmp_path):
    with listen("127.0.0.1", 0) as taken:
        run = run_zelig("serve", tmp_path / "g.zelig", "--port", taken.getsockname()[1])
    assert run.status == 2
    assert "choose another --port" in run.err
    assert not list(tmp_path.iterdir())
