"""From the scores of pages to the scores of writers."""

from collections.abc import Sequence

from zelig.arrays import Floats
from zelig.style.vectors import unit


def rank_writers(query: Floats, vectors: Floats, writers: Sequence[str]) -> list[tuple[str, float]]:
    """Writers and their scores, best first, given their pages' `vectors`.

    A writer's score is that of their pages together, or of the best one if that is higher: people
    have more than one style, and a folder may hold a stray page.
    """
    rows: dict[str, list[int]] = {}
    for row, writer in enumerate(writers):
        rows.setdefault(writer, []).append(row)
    scores = (vectors @ query).tolist()
    ranked = [
        (writer, max(*(scores[row] for row in own), float(unit(vectors[own].sum(axis=0)) @ query)))
        if len(own) > 1
        else (writer, scores[own[0]])
        for writer, own in rows.items()
    ]
    return sorted(ranked, key=lambda pair: -pair[1])
