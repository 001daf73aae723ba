"""Any sequence of operations leaves a gallery agreeing with a dictionary."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zelig
from tests.api.page_functions import save_pages
from zelig.api import enrolment
from zelig.ink.ink import Ink
from zelig.store.index import Index
from zelig.store.inks import PackedInk
from zelig.store.pages import Handwriting
from zelig.style.encoder import load_encoder

FILES = {"a": [0], "a copy": [0], "b": [1, 2], "c": [2, 3, 3], "d": [4]}
NAMES = [None, "Ada Quill", "O'Neil; DROP TABLE pages", "=עדה", "100%_"]
OPERATIONS = st.tuples(
    st.sampled_from(["enroll", "enroll", "label", "rename", "remove", "erase writer", "reopen"]),
    st.sampled_from(sorted(FILES)),
    st.sampled_from(NAMES),
    st.sampled_from(NAMES[1:]),
)


def handwriting_by_shade(_encoder, page):
    shade = int(page.pixels[0, 0])
    ink = PackedInk.of(Ink(np.zeros((2, 2), np.uint8), np.eye(3)))
    return Handwriting(ink, shade, np.eye(5)[shade], bytes([shade]))


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enrolment, "_read_handwriting", handwriting_by_shade)
        yield {name: save_pages(folder / name, *shades) for name, shades in FILES.items()}


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.lists(OPERATIONS, min_size=8, max_size=14))
def test_operations(files, tmp_path_factory, operations):
    writers = {}
    with zelig.Gallery(tmp_path_factory.mktemp("g") / "g.zelig", create=True) as gallery:
        index = Index(gallery._database)
        gallery.enroll([])
        for operation, file, name, old in operations:
            ids = [page.id for page in gallery.pages() if page.letters in FILES[file]]
            if operation == "enroll":
                rows = gallery.enroll(files[file], name, jobs=0)
                for shade, row in zip(FILES[file], rows, strict=True):
                    assert (row.status == "enrolled") == (shade not in writers)
                    writers[shade] = writers.get(shade) or name
                    assert row.writer == writers[shade]
                    assert bool(row.error) == (name not in (None, writers[shade]))
            elif operation == "label" and ids:
                gallery.label(name, ids=ids)
                writers |= {shade: name for shade in FILES[file] if shade in writers}
            elif operation == "rename" and old in writers.values():
                gallery.label(name, writer=old)
                writers = {shade: name if who == old else who for shade, who in writers.items()}
            elif operation == "remove" and ids:
                gallery.remove(ids=ids)
                writers = {s: who for s, who in writers.items() if s not in FILES[file]}
            elif operation == "erase writer" and old in writers.values():
                gallery.remove(writer=old)
                writers = {shade: who for shade, who in writers.items() if who != old}
                assert old.encode() not in gallery.path.read_bytes()
            elif operation == "reopen":
                gallery.close()

            assert {page.letters: page.writer for page in gallery.pages()} == writers
            assert len(gallery) == len(writers)
            query = np.arange(5, dtype=np.float32)
            near = index.nearest(query, load_encoder().identity, 9, named_only=True)
            assert near.scores.tolist() == sorted((s for s in writers if writers[s]), reverse=True)
