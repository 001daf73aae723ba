import numpy as np
import pytest

from zelig.metrics.intervals import interval_over_writers
from zelig.metrics.retrieval import average_precision, equal_error_rate


def test_average_precision_of_hits_at_ranks_one_and_three():
    relevant = np.array([True, False, True, False])
    assert average_precision(np.array([4, 3, 2, 1]), relevant) == pytest.approx((1 + 2 / 3) / 2)


def test_a_tie_counts_against_the_right_answer():
    assert average_precision(np.ones(2), np.array([True, False])) == 0.5


def test_equal_error_rate_of_two_normals_two_deviations_apart():
    same, different = np.random.default_rng(0).normal([[2], [0]], 1, (2, 50_000))
    assert equal_error_rate(same, different) == pytest.approx(0.1587, abs=0.005)


def test_more_pages_by_the_same_writers_do_not_narrow_an_interval():
    right = np.arange(20) % 2
    few = interval_over_writers(lambda rows: right[rows].mean(), np.arange(20))
    many = interval_over_writers(lambda rows: right[rows // 10].mean(), np.arange(200) // 10)
    assert few == many
    assert few.low < 0.4 < 0.6 < few.high
