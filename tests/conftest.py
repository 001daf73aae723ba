"""Fixtures that the whole suite shares."""

import json
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest
from PIL import Image

from zelig.cli.main import main

SAMPLE_WRITERS = {"ada": 1, "ben": 2, "cyd": 3}


@dataclass(frozen=True)
class Run:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def real_data():
    """The folder of real handwriting that ZELIG_DATA names."""
    folder = Path(os.environ.get("ZELIG_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"no real handwriting at {folder}; set ZELIG_DATA to its folder")
    return folder.absolute()


@pytest.fixture(scope="session")
def samples(tmp_path_factory):
    """A folder for each of three made-up writers, holding 1.png to 3.png. Do not write to it."""
    from zelig.synthetic.writers import make_writer, write_page

    folder = tmp_path_factory.mktemp("samples")
    for name, seed in SAMPLE_WRITERS.items():
        (folder / name).mkdir()
        writer = make_writer(seed)
        for number in (1, 2, 3):
            page = write_page(writer, 10 * seed + number, lines=5)
            Image.fromarray(page).save(folder / name / f"{number}.png", compress_level=1)
    return folder


@pytest.fixture
def run_zelig(capsys):
    """Run the command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def _enrolled_once(samples, tmp_path_factory):
    from zelig import Gallery

    path = tmp_path_factory.mktemp("enrolled") / "known.zelig"
    with Gallery(path) as gallery:
        gallery.enroll(sorted(samples.glob("*/[12].png")), by_folder=True, jobs=0)
    return path


@pytest.fixture
def gallery_file(_enrolled_once, tmp_path):
    """A gallery of one's own, with pages 1 and 2 of each of the `samples`' writers."""
    return Path(shutil.copy(_enrolled_once, tmp_path))
