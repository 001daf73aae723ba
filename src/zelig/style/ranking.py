"""From the scores of pages to the scores of writers."""

from collections.abc import Sequence

import numpy as np

from zelig.arrays import Floats


def rank_writers(query: Floats, vectors: Floats, writers: Sequence[str]) -> list[tuple[str, float]]:
    """Writers and their scores, best first, given their pages' `vectors`."""
    best: dict[str, float] = {}
    scores = vectors @ query
    for row in np.argsort(-scores, kind="stable"):
        best.setdefault(writers[row], float(scores[row]))
    return list(best.items())
