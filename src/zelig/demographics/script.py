"""Is this the script that a model was fitted for? Learnt without seeing any other script.

A linear classifier learns to tell the training writing from its own mirror images, quarter turns
and flattened copies. That takes knowledge of the script's letters, so it is sure of new hands in
that script, and confused by every other.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from zelig.arrays import Floats, Mask
from zelig.demographics.shapes import describe_pieces
from zelig.ink.ink import PITCH
from zelig.style.codebook import Codebook
from zelig.style.views import cut_passage, find_word_boxes, redraw, wobble

FAMILIAR_MARGIN = 0.45
"""Set between the margins of English pages and those of Arabic ones."""
PASSAGES = 800

_DISGUISES = np.array(
    [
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
_RIDGE = 0.3


def script_margin(weights: Floats, pieces: Floats) -> float:
    """About 0.9 for the training script, and 0 or less for another."""
    scores = pieces.mean(axis=0) @ weights[:-1] + weights[-1]
    return float(scores[0] - scores[1:].max())


def passage_views(codebook: Codebook, mask: Mask, seed: int) -> list[tuple[int, Floats]]:
    """(kind, vector) for a passage as it is (kind 0) and in disguise, in other slants and pens."""
    random = np.random.default_rng(seed)
    passage = cut_passage(mask, find_word_boxes(mask), random)[: 10 * PITCH]
    views = []
    for kind in (0, 0, *random.choice(len(_DISGUISES), 2, replace=False) + 1):
        hand = np.array([[1, random.uniform(-0.4, 0.4)], [0, np.exp(random.uniform(-0.2, 0.2))]])
        shape = hand @ (_DISGUISES[kind - 1] if kind else np.eye(2)) @ wobble(random, 1.5, 0.08)
        pieces = describe_pieces(redraw(passage, shape, random), codebook)
        views += [(int(kind), piece) for piece in pieces[:1]]
    return views


def fit_script(views: Iterator[Sequence[tuple[int, Floats]]]) -> Floats:
    """The weights (length + 1, kinds) that `script_margin` takes."""
    from sklearn.linear_model import Ridge

    kinds, vectors = map(np.array, zip(*(view for own in views for view in own), strict=True))
    targets = np.eye(len(_DISGUISES) + 1, dtype=np.float32)[kinds]
    ridge = Ridge(_RIDGE * float(vectors.var(axis=0).sum())).fit(vectors, targets)
    return np.vstack([ridge.coef_.T, ridge.intercept_]).astype(np.float32)
