import numpy as np
import pytest

import zelig
from zelig.errors import GalleryError
from zelig.neighbours.codes import Codes
from zelig.store import index, pages
from zelig.store.index import Index


@pytest.fixture
def codings(monkeypatch):
    """The sizes of the blocks that were coded."""
    sizes, code = [], Codes.of
    monkeypatch.setattr(index, "MOST_UNCODED", 700)
    monkeypatch.setattr(Codes, "of", lambda ids, rows: sizes.append(len(ids)) or code(ids, rows))
    return sizes


def check(searched, added, named_only=False):
    ids = np.array(list(added))
    vectors = np.array([handwriting.vector for *_, handwriting in added.values()])
    for query in vectors[[0, -1]]:
        near = searched.nearest(query, "test", 5, named_only=named_only)
        assert [page.id for page in near.pages] == ids[np.argsort(-vectors @ query)[:5]].tolist()
        assert near.scores == pytest.approx(near.vectors @ query, abs=1e-4)


def stored_codes(database):
    with database.reading() as connection:
        return [codes for (codes,) in connection.execute("SELECT codes FROM block_codes")]


def test_codes_are_made_once_and_new_pages_are_found_without_them(database, add_pages, codings):
    added, searched = add_pages(800), Index(database)
    check(searched, added)
    added |= add_pages(20)
    check(searched, added)
    check(Index(database), added)
    assert codings == [800]
    added |= add_pages(700)
    check(searched, added)
    assert codings == [800, 1520]


def test_few_named_pages_are_found_among_many_unnamed(database, add_pages, codings):
    unnamed, named, searched = add_pages(800), add_pages(9, "Ada"), Index(database)
    check(searched, unnamed | named)
    check(searched, named, named_only=True)
    with database.writing() as connection:
        pages.set_writer(connection, [1], "Ben")
    check(searched, {1: unnamed[1]} | named, named_only=True)


def test_pages_in_several_blocks(database, add_pages, codings):
    added = add_pages(800)
    with database.writing() as connection:
        connection.execute("UPDATE sqlite_sequence SET seq = ?", [2 * index.BLOCK_PAGES - 751])
    added |= add_pages(800)
    check(Index(database), added)
    assert codings == [800, 750]


def test_erasing_a_page_erases_the_codes_made_from_it(database, add_pages, codings):
    added, searched = add_pages(800), Index(database)
    check(searched, added)
    (codes,) = stored_codes(database)
    with zelig.Gallery(database.path) as gallery:
        gallery.remove(ids=[1])
    assert codes[-32:] not in database.path.read_bytes()
    assert 1 not in [page.id for page in searched.nearest(added[1][2].vector, "test", 5).pages]
    assert codings == [800, 799]


@pytest.mark.parametrize("damage", ["codes = substr(codes, 1, 999)", "library = 'another'"])
def test_the_cache_rebuilds_itself(database, add_pages, codings, damage):
    added = add_pages(800)
    check(Index(database), added)
    with database.writing() as connection:
        connection.execute(f"UPDATE block_codes SET {damage}")
    check(Index(database), added)
    check(Index(database), added)
    assert codings == [800, 800]


def test_a_read_only_gallery_can_be_searched(database, add_pages, codings):
    added = add_pages(800)
    with database.reading() as connection:
        connection.execute("PRAGMA query_only = ON")
    check(Index(database), added)
    assert stored_codes(database) == []


def test_another_encoders_vector_is_refused(database):
    with pytest.raises(GalleryError, match="encoder"):
        Index(database).nearest(np.ones(31, np.float32), "another", 5)
