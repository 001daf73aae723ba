import os
import pickle

import numpy as np
import pytest
from PIL import Image

from zelig.errors import PageError, UnreadableError, UsageError
from zelig.reading.page import Region
from zelig.reading.sources import Source, count_pages, find_sources, read_page


def test_a_folder_gives_its_pages_in_order_and_skips_the_rest(tmp_path, saved, grey):
    png = saved(grey, "PNG")
    junk = [".DS_Store", "._a.jpg", "Thumbs.db", "a.xml", "notes.txt", "__MACOSX/a.png", "g.zelig"]
    files = dict.fromkeys(junk, b"BMW notes") | {
        "b/2.JPG": png,
        "a.png": png,
        "c": png,
        "d.tif": b"?",
    }
    for name, data in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    (tmp_path / "b" / "loop").symlink_to(tmp_path)
    sources = list(find_sources(tmp_path))
    names = [os.path.relpath(source.path, tmp_path) for source in sources]
    assert names == ["a.png", "b/2.JPG", "c", "d.tif"]
    assert all(np.array_equal(read_page(source).pixels, grey) for source in sources[:3])
    with pytest.raises(UnreadableError, match=r"d\.tif: it is not an image"):
        read_page(sources[3])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone.png", "no such file"),
        ("", "folder holds no"),
        (".e", "is empty"),
        ("x" * 999, "long"),
    ],
    ids=["missing", "folder", "empty", "long"],
)
def test_unusable_paths_fail_when_read(tmp_path, name, message):
    (tmp_path / ".e").touch()
    (source,) = find_sources(tmp_path / name)
    with pytest.raises(UnreadableError, match=message):
        count_pages(source)


def test_a_source_still_finds_its_file_from_another_folder(tmp_path, monkeypatch, grey):
    Image.fromarray(grey).save(tmp_path / "a.png")
    monkeypatch.chdir(tmp_path)
    sent = pickle.dumps(next(find_sources("./a.png")))
    monkeypatch.chdir(tmp_path.parent)
    assert read_page(pickle.loads(sent)).path == "./a.png"


def test_images_in_memory(grey, saved):
    forms = [grey, grey / 255, grey.astype(np.float32), grey.astype(int), grey[..., None]]
    forms += [Image.fromarray(grey), saved(grey, "PNG"), np.asfortranarray(grey)]
    pages = [read_page(source) for source in find_sources(forms)]
    assert [page.path for page in pages[:2]] == ["<image 1>", "<image 2>"]
    assert all(np.array_equal(page.pixels, grey) for page in pages)
    assert np.shares_memory(pages[0].pixels, grey)


@pytest.mark.parametrize("shape", [(5,), (0, 5), (3, 40, 40), (2, 2, 2, 2)])
def test_arrays_that_are_not_images(shape):
    with pytest.raises(UnreadableError, match="is not an image"):
        read_page(Source("x", np.zeros(shape)))


def test_a_region_is_cut_from_the_page(grey):
    (source,) = find_sources(grey, region="10, 20, 9000, 30")
    assert np.array_equal(read_page(source).pixels, grey[20:50, 10:])
    with pytest.raises(PageError, match="outside the page of 333 x 191"):
        read_page(Source("x", grey, region=Region(400, 0, 5, 5)))


@pytest.mark.parametrize(
    "options",
    [{"region": text} for text in ("1,2,3", "a,b,c,d", "0,0,0,5", "-1,0,5,5", "0.1,0.1,0.5,0.5")]
    + [{"dpi": 0}, {"dpi": float("nan")}, {"layout": "missing.xml"}],
)
def test_wrong_options(options):
    with pytest.raises(UsageError):
        list(find_sources("a.png", **options))
