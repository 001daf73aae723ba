"""Is this the script that a model was fitted for? Learnt without seeing any other script.

A linear classifier learns to tell the training writing from its own mirror images, quarter turns
and flattened copies. That takes knowledge of the script's letters, so it is sure of new hands in
that script, and confused by every other.
"""

import numpy as np

from zelig.arrays import Floats, Integers, Mask
from zelig.ink.ink import PITCH
from zelig.style.views import cut_passage, find_word_boxes, redraw, wobble

_DISGUISES = np.array(
    [
        [[1, 0], [0, 1]],
        [[-1, 0], [0, 1]],
        [[1, 0], [0, -1]],
        [[-1, 0], [0, -1]],
        [[0, 1], [1, 0]],
        [[0, -1], [1, 0]],
        [[0, 1], [-1, 0]],
        [[-1.5, 0], [0, 0.6]],
        [[1.5, 0], [0, -0.6]],
    ]
)


def script_views(mask: Mask, rng: np.random.Generator, each: int = 2) -> list[tuple[int, Mask]]:
    """`each` passages as they are (kind 0) and as many in disguise, in other slants and pens."""
    boxes, views = find_word_boxes(mask), []
    for kind in [0] * each + rng.choice(range(1, len(_DISGUISES)), each, replace=False).tolist():
        hand = np.array([[1, rng.uniform(-0.4, 0.4)], [0, np.exp(rng.uniform(-0.2, 0.2))]])
        shape = hand @ _DISGUISES[kind] @ wobble(rng, 1.5, 0.08)
        views.append((kind, redraw(cut_passage(mask, boxes, rng)[: 12 * PITCH], shape, rng)))
    return views


def fit_script(kinds: Integers, vectors: Floats, ridge: float) -> Floats:
    """Weights (length + 1, kinds), from vectors of `script_views`. `ridge` is a share of their
    total variance."""
    from sklearn.linear_model import Ridge

    targets = np.eye(len(_DISGUISES), dtype=np.float32)[kinds]
    fitted = Ridge(ridge * float(vectors.var(axis=0).sum())).fit(vectors, targets)
    return np.vstack([fitted.coef_.T, fitted.intercept_]).astype(np.float32)


def script_scores(weights: Floats, vectors: Floats) -> Floats:
    """(..., kinds): how much each vector looks like the script as it is, and like each disguise."""
    return np.asarray(vectors @ weights[:-1] + weights[-1])


def script_margin(weights: Floats, vectors: Floats) -> Floats:
    """For each vector, up to about 1 in the training script, and about 0 or less in another."""
    scores = script_scores(weights, vectors)
    return np.asarray(scores[..., 0] - scores[..., 1:].max(axis=-1))
