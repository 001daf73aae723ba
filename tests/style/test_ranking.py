import numpy as np
import pytest

from zelig.style.ranking import rank_writers
from zelig.style.vectors import unit


def directions(count):
    return unit(np.random.default_rng(0).standard_normal((count, 256), dtype=np.float32))


def test_what_every_writer_shares_counts_for_little():
    script, noise, *hands = directions(32)
    pages = unit(script + np.array(hands))
    query = unit(script + hands[3] + 0.5 * noise)
    (best, score), *others = rank_writers(query, 300, pages, list(map(str, range(30))))
    assert best == "3"
    assert np.median(pages @ query) > 0.4
    assert score > 0.6
    assert np.median([score for _, score in others]) < 0.2


def test_a_stray_page_in_a_folder_does_not_hide_the_writer():
    hand, other_style, *rest = directions(6)
    pages = np.array([hand, *[other_style] * 9, *rest])
    ranked = rank_writers(hand, 300, pages, ["ada"] * 10 + list("wxyz"))
    assert ranked[0] == ("ada", pytest.approx(1, abs=1e-4))
