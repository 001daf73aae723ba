import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB
from sklearn.utils.estimator_checks import check_estimator

from zelig.measurements.estimator import ZeligNB


def lines_of(means, count, seed):
    writers = np.repeat(np.arange(len(means)), count)
    return means[writers] + np.random.default_rng(seed).normal(size=means[writers].shape), writers


@pytest.fixture(scope="module")
def means():
    return np.random.default_rng(9).normal(0, 2, (30, 8))


def test_it_is_a_scikit_learn_estimator():
    results = check_estimator(ZeligNB(), on_skip=None, on_fail=None)
    assert [one["check_name"] for one in results if one["status"] == "failed"] == []


def test_shrinking_beats_the_textbook_on_few_lines(means):
    training, test = lines_of(means, 3, 0), lines_of(means, 5, 1)
    assert ZeligNB().fit(*training).score(*test) > GaussianNB().fit(*training).score(*test) + 0.15


def test_evidence_names_the_feature_that_is_wrong_and_ignores_a_missing_one(means):
    fitted = ZeligNB().fit(*lines_of(means, 8, 0))
    page = np.tile(means[4], (8, 1))
    page[:, 0], page[:, 1] = np.nan, means[4, 1] + 6
    evidence = fitted.evidence(page)
    assert evidence.sum(axis=1).argmax() == 4
    assert not evidence[:, 0].any()
    assert evidence[4, 1] < 0 < evidence[4, 2:].min()
