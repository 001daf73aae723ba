"""The classifiers that the ZELIG paper compares, and the style encoder, behind one signature."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from zelig.arrays import Floats, Integers
from zelig.experiments.zelig_corpora import Sheet
from zelig.measurements.bayes import fit_writers
from zelig.measurements.features import ADDED, PAPER, LineTable, columns
from zelig.measurements.units import for_bayes, line_weights
from zelig.style.vectors import unit

Classifier = Callable[[Sequence[Sheet], Sequence[Sheet]], Floats]
"""From one sheet for each writer, and queries, to (queries, writers) scores."""

NINE = "naive Bayes, the paper's nine"
EXTENDED = "naive Bayes, with added features"
STYLE = "style encoder"


def evidence(known: Sequence[Sheet], queries: Sequence[Sheet]) -> Floats:
    """(queries, writers, features). Features add, so one fit serves any choice of them."""
    values, writers, weights = _lines(known)
    fitted = fit_writers(values, writers, weights)
    found = np.zeros((len(queries), len(known), values.shape[1]))
    for row, query in zip(found, queries, strict=True):
        lines = for_bayes(query.table.values), line_weights(query.table.letters)
        row[: len(fitted.means)] = fitted.evidence(*lines)
    return found


def style(known: Sequence[Sheet], queries: Sequence[Sheet]) -> Floats:
    return np.asarray(np.array([*map(_vector, queries)]) @ np.array([*map(_vector, known)]).T)


def rivals(from_images: bool) -> dict[str, Classifier]:
    """With scikit-learn's usual settings on standardised features, but a firmer SVM."""
    models = {
        "plain Gaussian naive Bayes": GaussianNB(),
        "softmax regression": LogisticRegression(max_iter=500),
        "SVM": SVC(C=10),
    }
    sets = {"the paper's nine": PAPER} | (
        {"with added features": PAPER + ADDED} if from_images else {}
    )
    return {
        f"{name}, {label}": partial(_scikit_learn, model, features)
        for label, features in sets.items()
        for name, model in models.items()
    }


def _scikit_learn(
    model: Any, features: tuple[str, ...], known: Sequence[Sheet], queries: Sequence[Sheet]
) -> Floats:
    """A page is classified by the mean of its lines, as in naive Bayes."""
    values, writers, _ = _lines(known)
    used = columns(features)
    fitted = make_pipeline(SimpleImputer(keep_empty_features=True), StandardScaler(), model)
    fitted.fit(values[:, used], writers)
    means = [LineTable(for_bayes(q.table.values), q.table.letters).page_row() for q in queries]
    score = getattr(fitted, "decision_function", None) or fitted.predict_log_proba
    scores = np.full((len(queries), len(known)), -np.inf)
    scores[:, fitted.classes_] = score(np.array(means)[:, used])
    return scores


def _lines(known: Sequence[Sheet]) -> tuple[Floats, Integers, Floats]:
    values = for_bayes(np.vstack([sheet.table.values for sheet in known]))
    weights = line_weights(np.concatenate([sheet.table.letters for sheet in known]))
    return values, np.repeat(np.arange(len(known)), [len(sheet) for sheet in known]), weights


def _vector(sheet: Sheet) -> Floats:
    if sheet.page_vector is not None:
        return sheet.page_vector
    return unit(sheet.table.letters @ np.asarray(sheet.line_vectors))
