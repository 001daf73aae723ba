import numpy as np
import pytest

from zelig.metrics.ratios import cllr, minimum_cllr, supported_bounds


def calibrated_ratios(count, separation, seed=0):
    """Natural log ratios with mean +-m and variance 2m are exactly calibrated."""
    rng = np.random.default_rng(seed)
    draw = rng.normal([[separation], [-separation]], np.sqrt(2 * separation), (2, count))
    return draw / np.log(10)


def test_ratios_of_one_cost_one_bit():
    assert cllr(np.zeros(3), np.zeros(5)) == pytest.approx(1)


def test_cllr_is_the_mean_of_the_two_costs():
    same, different = np.log10([3, 1]), np.log10([1 / 7])
    expected = ((np.log2(4 / 3) + 1) / 2 + np.log2(8 / 7)) / 2
    assert cllr(same, different) == pytest.approx(expected)


def test_calibrated_ratios_cannot_be_improved_and_shifted_ones_can():
    same, different = calibrated_ratios(20_000, 3)
    assert minimum_cllr(same, different) == pytest.approx(cllr(same, different), abs=0.005)
    assert minimum_cllr(same + 2, different + 2) == pytest.approx(minimum_cllr(same, different))
    assert cllr(same + 2, different + 2) > 2 * cllr(same, different)


def test_bounds_are_no_wider_than_the_number_of_pairs_allows():
    lower, upper = supported_bounds(np.full(99, 8.0), np.full(9999, -8.0))
    assert (lower, upper) == pytest.approx((-2, 4), abs=0.02)


def test_useless_ratios_support_nothing():
    ratios = np.linspace(-3, 3, 200)
    assert supported_bounds(ratios, ratios) == (0, 0)


def test_the_metrics_agree_with_the_lir_package():
    """The expected values are those of lir 1.3.1 for the same ratios."""
    rng = np.random.default_rng(0)
    same, different = rng.normal(1.5, 1.2, 300), rng.normal(-2, 1.3, 3000)
    assert cllr(same, different) == pytest.approx(0.29982162)
    assert minimum_cllr(same, different) == pytest.approx(0.26344544)
    assert supported_bounds(same, different) == (-1.76, 2.69)
