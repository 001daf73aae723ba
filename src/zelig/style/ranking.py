"""From the vectors of pages to the scores of writers."""

from collections.abc import Sequence

import numpy as np

from zelig.arrays import Floats
from zelig.style.vectors import unit

RIVALS = 128
"""How many of the nearest writers say what is common, and so counts for little."""
DAMPING = 0.25

# In a short sample, the rare traits that damping brings out are mostly noise.
_LETTERS_FOR_HALF_DAMPING = 15


class Contest:
    """A query, and the writers of the pages that have these `vectors`.

    A writer's score is a cosine, taken after damping what the nearest writers share, such as a
    script or a school hand. It is that of their pages together, or of the best one if that is
    higher: people have more than one style, and a folder may hold a stray page.
    """

    def __init__(
        self, query: Floats, letters: float, vectors: Floats, writers: Sequence[str]
    ) -> None:
        self.pages: dict[str, list[int]] = {}
        for row, writer in enumerate(writers):
            self.pages.setdefault(writer, []).append(row)
        sums = [vectors[own].sum(axis=0) for own in self.pages.values() if len(own) > 1]
        vectors = np.vstack([vectors, unit(np.array(sums))]) if sums else vectors
        # Each writer's rows of `vectors`, the last being that of all their pages together.
        together = iter(range(len(writers), len(vectors)))
        self._rows = {
            w: [*own, next(together)] if own[1:] else own for w, own in self.pages.items()
        }
        self._plain = vectors @ query
        templates = np.array([rows[-1] for rows in self._rows.values()])
        rivals = templates[np.argsort(-self._plain[templates], kind="stable")[:RIVALS]]
        self._along = vectors @ vectors[rivals].T
        self._query_along, self._gram = self._plain[rivals], self._along[rivals]
        self._trust = letters / (letters + _LETTERS_FOR_HALF_DAMPING)

    def ranking(self) -> list[tuple[str, float]]:
        """Writers and their scores, best first."""
        cosines = self._cosines(slice(None), DAMPING).tolist()
        scores = [(name, max(cosines[row] for row in rows)) for name, rows in self._rows.items()]
        return sorted(scores, key=lambda pair: -pair[1])

    def score(self, writer: str, damping: float) -> float:
        return float(self._cosines(self._rows[writer], damping).max())

    def _cosines(self, rows: list[int] | slice, damping: float) -> Floats:
        """In the metric (I + strength * rivals.T @ rivals)^-1, by Woodbury's identity."""
        if not damping:
            return self._plain[rows]
        strength = np.float32(damping * self._trust)
        identity = np.eye(len(self._gram), dtype=np.float32)
        along = np.vstack([self._query_along, self._along[rows]])
        shared = along @ (strength * np.linalg.inv(identity + strength * self._gram))
        lengths = np.sqrt(np.maximum(1 - np.vecdot(along, shared), 1e-12))
        return np.asarray((self._plain[rows] - shared[1:] @ along[0]) / (lengths[0] * lengths[1:]))


def rank_writers(
    query: Floats, letters: float, vectors: Floats, writers: Sequence[str]
) -> list[tuple[str, float]]:
    return Contest(query, letters, vectors, writers).ranking()
