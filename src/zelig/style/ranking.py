"""From the vectors of pages to the scores of writers."""

from collections.abc import Sequence

import numpy as np

from zelig.arrays import Floats
from zelig.style.vectors import unit

RIVALS = 128
"""How many of the nearest writers say what is common, and so counts for little."""

# In a short sample, the rare traits that damping brings out are mostly noise.
_LETTERS_FOR_HALF_DAMPING = 15


def rank_writers(
    query: Floats, letters: float, vectors: Floats, writers: Sequence[str], damping: float = 0.25
) -> list[tuple[str, float]]:
    """Writers and their scores, best first, given their pages' `vectors`.

    A score is a cosine, taken after damping what the nearest writers share, such as a script or a
    school hand. It is that of the writer's pages together, or of the best one if that is higher:
    people have more than one style, and a folder may hold a stray page.
    """
    numbers: dict[str, int] = {}
    owners = np.array([numbers.setdefault(writer, len(numbers)) for writer in writers])
    pages = np.bincount(owners)
    starts = np.cumsum(pages) - pages
    templates = unit(np.add.reduceat(vectors[np.argsort(owners, kind="stable")], starts))
    rivals = templates[np.argsort(-(templates @ query), kind="stable")[:RIVALS]]
    strength = damping * letters / (letters + _LETTERS_FOR_HALF_DAMPING)
    several = pages[owners] > 1
    cosines = _damped_cosines(query, np.vstack([templates, vectors[several]]), rivals, strength)
    scores = cosines[: len(templates)]
    np.maximum.at(scores, owners[several], cosines[len(templates) :])
    return sorted(zip(numbers, scores.tolist(), strict=True), key=lambda pair: -pair[1])


def _damped_cosines(query: Floats, vectors: Floats, common: Floats, strength: float) -> Floats:
    """Cosines in the metric (I + strength * common.T @ common)^-1, by Woodbury's identity."""
    along = common @ np.vstack([query, vectors]).T
    gram = np.eye(len(common), dtype=np.float32) + np.float32(strength) * (common @ common.T)
    shared = strength * np.linalg.solve(gram, along)
    lengths = np.sqrt(np.maximum(1 - np.einsum("ij,ij->j", along, shared), 1e-12))
    return np.asarray((vectors @ query - along[:, 0] @ shared[:, 1:]) / (lengths[0] * lengths[1:]))
