import numpy as np
import pytest

from zelig.store.database import Database
from zelig.store.inks import PackedInk
from zelig.store.pages import Handwriting, PageKey, add_page
from zelig.store.vectors import EncoderRecord, switch_encoder


@pytest.fixture
def database(tmp_path):
    opened = Database(tmp_path / "g.zelig")
    opened.create()
    with opened.writing() as connection:
        switch_encoder(connection, EncoderRecord("test", None))
    yield opened
    opened.close()


@pytest.fixture
def add_pages(database):
    """Store random pages, and return their ids and what is known of them."""
    random = np.random.default_rng(0)

    def add(count, writer=None, dimensions=31, ink_bytes=8):
        added = {}
        with database.writing() as connection:
            for vector in random.standard_normal((count, dimensions), np.float32):
                ink = PackedInk(1, 1, b"", random.bytes(ink_bytes), None)
                handwriting = Handwriting(ink, 1, vector, random.bytes(32))
                key, path = PageKey(random.bytes(32).hex(), 1, None), random.bytes(20).hex()
                page_id = add_page(connection, key, handwriting, path=path, writer=writer)
                added[page_id] = key, path, handwriting
        return added

    return add
