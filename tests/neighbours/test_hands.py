from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from zelig.evidence.crowd import usual_standing
from zelig.neighbours.hands import find_hands
from zelig.style.vectors import unit


def directions(count, seed):
    return unit(np.random.default_rng(seed).standard_normal((count, 512), np.float32))


def pages_of(writers, same=0.72, different=0.05, seed=0):
    """Vectors with about these scores within and between the `writers`, given for each page."""
    writers, same = np.asarray(writers), np.reshape(same, (-1, 1))
    hands = directions(writers.max() + 1, (seed, 1))[writers]
    noise = directions(len(writers), (seed, 2))
    shared = different**0.5 * directions(1, (seed, 3))
    return unit(shared + (same - different) ** 0.5 * hands + (1 - same) ** 0.5 * noise)


def sort(vectors, letters=250, foreign=False):
    standing = usual_standing(np.full(len(vectors), letters))
    return find_hands(vectors, replace(standing, familiarity=standing.familiarity * (not foreign)))


@pytest.mark.parametrize("pages", [1, 2, 3, 10, 30])
def test_one_writer_is_one_hand(pages):
    assert sort(pages_of([0] * pages, same=0.58)).numbers.tolist() == [1] * pages


@pytest.mark.parametrize("writers", [2, 20])
def test_lone_pages_stay_alone(writers):
    assert sort(pages_of(range(writers))).numbers.tolist() == list(range(1, writers + 1))


def test_a_score_that_joins_familiar_writing_does_not_join_a_foreign_script():
    vectors = pages_of([0, 0], same=0.56)
    assert sort(vectors).numbers.tolist() == [1, 1]
    assert sort(vectors, foreign=True).numbers.tolist() == [1, 2]


def test_little_writing_needs_a_lower_score():
    vectors = pages_of([0, 0], same=0.37)
    assert sort(vectors, letters=25).numbers.tolist() == [1, 1]
    assert sort(vectors, letters=400).numbers.tolist() == [1, 2]


def test_a_crowded_school_and_a_loose_hand_in_one_box():
    school = np.arange(120) // 3
    vectors = np.r_[pages_of(school, 0.8, 0.42), pages_of([0] * 6, same=0.52, seed=1)]
    assert adjusted_rand_score([*school, *[-1] * 6], sort(vectors).numbers) == 1


def test_odd_pages_do_not_break_up_a_prolific_writer():
    same = np.random.default_rng(0).uniform(0.45, 0.75, 500)
    same[:10] = 0.25
    assert np.bincount(sort(pages_of([0] * 500, same)).numbers).max() >= 490


def test_volumes_that_fill_their_own_neighbour_lists_still_join():
    volumes = pages_of(np.arange(120) // 40, same=0.85, different=0.6)
    assert sort(volumes).numbers.max() == 1


def test_neither_order_nor_copies_matter():
    writers = np.arange(90) // 3
    vectors = pages_of(writers, np.random.default_rng(0).uniform(0.35, 0.7, 90), 0.25)
    hands = sort(vectors)
    assert 30 < hands.numbers.max() < 90  # Many decisions are close.
    rows = np.random.default_rng(1).permutation([*range(90), *[7] * 40, 8, 9])
    again = sort(vectors[rows])
    assert adjusted_rand_score(hands.numbers[rows], again.numbers) == 1
    assert (hands.doubtful[rows] == again.doubtful).all()


def test_a_page_between_two_hands_is_doubtful_and_names_the_other():
    vectors = pages_of([0, 0, 0, 1, 1, 1])
    between = unit(1.05 * vectors[:3].mean(axis=0) + vectors[3:].mean(axis=0))
    hands = sort(np.r_[vectors, between[None]])
    assert hands.numbers.tolist() == [1, 1, 1, 2, 2, 2, 1]
    assert hands.doubtful.tolist() == [False] * 6 + [True]
    assert hands.rivals.tolist() == [0] * 6 + [2]


def test_a_stray_page_is_doubtful_but_not_the_hand_beside_it():
    vectors = pages_of([0] * 20)
    centre = vectors.mean(axis=0)
    strays = unit(np.linspace(1, 0.3, 30)[:, None] * centre + directions(1, 9))
    hands = next(h for stray in strays if (h := sort(np.r_[vectors, [stray]])).numbers.max() > 1)
    assert hands.numbers.tolist() == [1] * 20 + [2]
    assert hands.rivals.tolist() == [0] * 20 + [1]
