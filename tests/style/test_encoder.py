import numpy as np
import pytest

from zelig.errors import ModelError
from zelig.ink.finding import find_ink
from zelig.style.encoder import load_encoder
from zelig.synthetic import cameras, pens
from zelig.synthetic.writers import make_writer, write_page


def vector(pixels):
    return load_encoder().encode(find_ink(pixels))


@pytest.fixture(scope="module")
def known():
    return np.array([vector(write_page(make_writer(seed), 0, lines=4)) for seed in range(8)])


@pytest.mark.parametrize(
    "capture",
    [
        lambda page: page,
        lambda page: cameras.resized(page, 0.4),
        lambda page: cameras.resized(page, 1.8),
        lambda page: cameras.rotated(page, 14),
        lambda page: pens.felt_tip(page, 0),
        lambda page: pens.pencil(page, 0),
    ],
    ids=["unchanged", "coarse", "fine", "tilted", "felt tip", "pencil"],
)
def test_the_hand_is_known_whatever_the_capture(known, capture):
    query = vector(capture(write_page(make_writer(5), 1, lines=4)))
    assert np.linalg.norm(query) == pytest.approx(1, abs=1e-5)
    assert np.argmax(known @ query) == 5


def test_a_saved_encoder_gives_the_same_vectors(tmp_path):
    load_encoder().save(tmp_path / "copy")
    ink = find_ink(write_page(make_writer(1), 0, lines=2))
    assert load_encoder(tmp_path / "copy").encode(ink) @ load_encoder().encode(ink) > 0.9999


def test_another_file_is_not_taken_for_an_encoder(tmp_path):
    (tmp_path / "notes").write_text("not a model")
    with pytest.raises(ModelError, match="not an encoder"):
        load_encoder(tmp_path / "notes")
