import numpy as np
import pytest

from zelig.synthetic import cameras, papers, pens
from zelig.synthetic.writers import make_writer, write


@pytest.fixture(scope="module")
def page():
    return write(make_writer(1), 1, lines=2, width=600).pixels


@pytest.mark.parametrize(
    "capture",
    [
        *(pens.felt_tip, pens.pencil, papers.ruled, papers.squared, papers.highlighted),
        *(papers.show_through, papers.stained, cameras.rescanned, cameras.faxed, cameras.tilted),
        *(cameras.negative, cameras.phone_photo),
    ],
)
def test_a_capture_follows_its_seed_and_takes_grey_or_colour(capture, page):
    assert np.array_equal(capture(page, 1), capture(page, 1))
    assert not np.array_equal(capture(page, 1), capture(page, 2))
    assert capture(np.dstack([page] * 3), 1).dtype == np.uint8


def test_a_felt_tip_is_broader_and_a_pencil_fainter(page):
    assert np.sum(pens.felt_tip(page, 1) < 128) > 1.4 * np.sum(page < 128)
    assert np.median(pens.pencil(page, 1)[page < 100]) > 120
