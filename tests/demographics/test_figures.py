import numpy as np
import pytest
from sklearn import metrics

from zelig.demographics.calibration import HeldOut, fit_calibration
from zelig.demographics.heads import fit_candidates
from zelig.experiments.trait_figures import Answers, both_test_sets


def test_figures_agree_with_scikit_learn_and_stand_beside_the_majority():
    random = np.random.default_rng(0)
    truth = np.repeat(np.arange(40) < 8, 5).astype(int)
    log_odds = random.normal(2 * truth - 1, 1.5)
    answers = Answers(truth, log_odds, np.repeat(np.arange(40), 5))
    balanced, skewed = (row.figures for row in both_test_sets(answers, "handedness", "line", False))
    for average in ("macro", "weighted"):
        expected = metrics.precision_recall_fscore_support(truth, log_odds > 0, average=average)
        found = [skewed[f"{name}_{average}"].value for name in ("precision", "recall", "f1")]
        assert found == pytest.approx(expected[:3])
    assert skewed["auc"].value == pytest.approx(metrics.roc_auc_score(truth, log_odds))
    assert skewed["auc"].low < skewed["auc"].value < skewed["auc"].high
    assert (balanced["accuracy"].majority, skewed["accuracy"].majority) == pytest.approx((0.5, 0.8))


def held_out(gap, ones, zeros):
    truth = np.repeat([1, 0], [ones, zeros])
    scores = np.random.default_rng(0).normal(5 + gap * (truth - 0.5))
    return [HeldOut(scores, np.full(len(truth), 300), truth, np.arange(len(truth)))]


def test_calibration_is_for_equal_priors():
    calibration = fit_calibration(held_out(2, 400, 3600))
    assert calibration.log_odds(np.array([5, 6]), np.array(300)) == pytest.approx([0, 2], abs=0.2)
    assert calibration.calls_right > 0.85


@pytest.mark.parametrize(("gap", "ones"), [(0, 200), (3, 11)])
def test_a_model_near_chance_or_with_few_writers_makes_no_calls(gap, ones):
    assert fit_calibration(held_out(gap, ones, 200)).calls_right is None


def test_leaving_a_writer_out_equals_refitting_without_them():
    vectors = np.random.default_rng(0).normal(size=(9, 30)) / 30**0.5
    likeness, truth = vectors @ vectors.T, np.arange(9) % 2
    everyone = fit_candidates(likeness, truth, np.ones(9))[0]
    without = fit_candidates(likeness, truth, (np.arange(9) != 4).astype(float))[0]
    assert everyone.held_out_scores(likeness[[4]], np.array([4])) == pytest.approx(
        without.head.scores(likeness[[4]]), abs=1e-4
    )
