"""The modified Gaussian naive Bayes as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from zelig.arrays import Floats
from zelig.measurements.bayes import DRIFT, SHRINKAGE, fit_writers


class ZeligNB(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Rows are lines of writing, classes are equally likely writers, and NaN is a missing value.

    `shrinkage` is how many lines' worth the pooled variance counts for in each writer's own.
    `drift` is the variance between two pages of one writer, as a share of the pooled variance.
    """

    def __init__(self, shrinkage: float = SHRINKAGE, drift: float = DRIFT) -> None:
        self.shrinkage = shrinkage
        self.drift = drift

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        values, labels = validate_data(self, X, y, dtype=float, ensure_all_finite="allow-nan")
        check_classification_targets(labels)
        self.classes_, writers = np.unique(labels, return_inverse=True)
        weights = _check_sample_weight(sample_weight, values)
        self.model_ = fit_writers(
            values, writers, weights, shrinkage=self.shrinkage, drift=self.drift
        )
        return self

    def evidence(self, X: ArrayLike, sample_weight: ArrayLike | None = None) -> Floats:
        """(writers, features): how much each feature speaks for each writer, as a natural log,
        when all the rows are by one person. A row's sum ranks the writer.
        """
        values = self._checked(X)
        return self.model_.evidence(values, _check_sample_weight(sample_weight, values))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        lines = self._checked(X)
        scores = [self.model_.evidence(line[None], np.ones(1)).sum(axis=1) for line in lines]
        return np.asarray(log_softmax(scores, axis=1))

    def predict_proba(self, X: ArrayLike) -> Floats:
        return np.asarray(np.exp(self.predict_log_proba(X)))

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        best = self.predict_log_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[best])

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return np.asarray(
            validate_data(self, X, dtype=float, ensure_all_finite="allow-nan", reset=False)
        )
