import dataclasses
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image

import zelig
from zelig.api import identifying
from zelig.errors import GalleryError, ModelError, UsageError
from zelig.store.database import Database
from zelig.store.vectors import stage_vectors
from zelig.style.encoder import load_encoder


@pytest.fixture
def gallery(gallery_file):
    with zelig.Gallery(gallery_file) as opened:
        yield opened


@pytest.fixture
def other_encoder(tmp_path):
    bundled, path = load_encoder(), tmp_path / "own.safetensors"
    dataclasses.replace(bundled, projection=bundled.projection[:, :99]).save(path)
    return path


def test_unseen_pages_are_identified_from_threads(gallery, samples):
    pages = sorted(samples.glob("*/3.png"))
    with ThreadPoolExecutor(3) as threads:
        rows = [row for (row,) in threads.map(gallery.identify, pages)]
    assert [row.match for row in rows] == ["ada", "ben", "cyd"]
    for row in rows:
        scores = [candidate.score for candidate in row.candidates]
        assert len(scores) == 3
        assert scores == sorted(scores, reverse=True)
        assert 0.5 < sum(candidate.probability for candidate in row.candidates) <= 1


def test_search_scores_are_dot_products_of_embeddings(gallery, samples, tmp_path):
    files = [samples / "ben/3.png", samples / "missing.png", samples / "ben/1.png"]
    query, failure, stored = zelig.embed(files, out=tmp_path / "v.npz", jobs=0)
    with Image.open(files[0]) as image:
        (result,) = gallery.search(image, top=2)
    scores = {hit.path: hit.score for hit in result.hits}
    assert [hit.writer for hit in result.hits] == ["ben", "ben"]
    assert scores[stored.path] == pytest.approx(query.vector @ stored.vector, abs=1e-5)
    assert failure.error and not query.error
    with np.load(tmp_path / "v.npz") as saved:
        assert np.array_equal(saved["vectors"], [query.vector, stored.vector])
        assert saved["paths"].tolist() == [query.path, stored.path]


def test_unnamed_pages_are_identified_and_are_no_candidates(gallery, samples):
    gallery.label(None, samples / "cyd/2.png")
    (row,) = gallery.identify(unnamed=True, top=1)
    assert (row.path, row.match) == (str(samples / "cyd/2.png"), "cyd")
    assert row.candidates[0].score < 0.999
    for writer in gallery.writers():
        gallery.label(None, writer=writer)
    with pytest.raises(GalleryError, match="no named writer"):
        gallery.identify(unnamed=True)


def test_a_prolific_writer_does_not_crowd_out_the_candidates(gallery, samples, monkeypatch):
    monkeypatch.setattr(identifying, "_PAGES_RANKED", 1)
    gallery.label(None, samples / "cyd/2.png")
    assert len(gallery.identify(unnamed=True)[0].candidates) == 3


def test_another_programs_writes_show_at_once(gallery, samples):
    page = samples / "ada/3.png"
    before = gallery.revision
    assert gallery.search(page, top=1)[0].hits[0].writer == "ada"
    with zelig.Gallery(gallery.path) as other:
        other.remove(writer="ada")
        other.enroll(page, writer="Ada")
    assert [hit.writer for hit in gallery.search(page)[0].hits if hit.score > 0.7] == ["Ada"]
    assert gallery.revision > before


def test_pages_come_in_pages(gallery):
    assert [page.id for page in gallery.pages(offset=1, limit=2)] == [2, 3]
    assert [page.id for page in gallery.pages(writer="ben", after=3)] == [4]
    assert (gallery.page(4).writer, gallery.page(7), gallery.ink(7)) == ("ben", None, None)


def test_choosing_pages(gallery, samples, tmp_path):
    with pytest.raises(UsageError, match="say which"):
        gallery.remove()
    with pytest.raises(UsageError, match="did you mean ada"):
        gallery.remove(writer="adda")
    assert all(row.error for row in gallery.remove([samples / "ad", ""], ids=[99]))
    assert gallery.remove(samples / "ada", writer="ben")[0].error
    assert gallery.remove(shutil.copy(samples / "ada/1.png", tmp_path))[0].id == 1
    assert [row.was for row in gallery.label("ada", samples / "ben")] == ["ben", "ben"]
    assert gallery.writers() == {"ada": 3, "cyd": 2}


def test_a_new_encoder_needs_no_originals_and_is_remembered(samples, tmp_path, other_encoder):
    path, page = tmp_path / "g.zelig", samples / "ada/1.png"
    with zelig.Gallery(path) as gallery:
        gallery.enroll([page.read_bytes(), (samples / "ben/1.png").read_bytes()], jobs=0)
    with zelig.Gallery(path, encoder=other_encoder) as gallery:
        assert gallery.search(page, jobs=0)[0].hits[0].score == pytest.approx(1, abs=1e-5)
    with zelig.Gallery(path) as gallery:
        assert [len(row.vector) for _, row in gallery.iter_embeddings()] == [99, 99]
        other_encoder.unlink()
        with pytest.raises(ModelError, match="--encoder bundled"):
            gallery.search(page)
    with zelig.Gallery(path, encoder="bundled") as gallery:
        assert {row.encoder for _, row in gallery.iter_embeddings(jobs=0)} == {
            load_encoder().identity
        }


def test_vectors_of_two_encoders_never_mix(gallery, samples, other_encoder):
    half_done = Database(gallery.path)
    with half_done.writing() as connection:
        stage_vectors(connection, "a third encoder", [(1, np.ones(3))])
    half_done.close()
    assert {len(row.vector) for _, row in gallery.iter_embeddings()} == {load_encoder().dimensions}

    under_way = gallery.iter_enroll(samples / "ada/3.png")
    with zelig.Gallery(gallery.path, encoder=other_encoder) as other:
        assert {len(row.vector) for _, row in other.iter_embeddings(jobs=0)} == {99}
    with pytest.raises(GalleryError, match="changed the gallery's encoder"):
        list(under_way)
    assert len(gallery) == 6
