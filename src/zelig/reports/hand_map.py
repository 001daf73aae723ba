"""A map on which hands that look alike lie near each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from zelig.api.clustering import SortedPage
from zelig.arrays import Floats
from zelig.cores import one_blas_thread
from zelig.style.vectors import unit

WIDTH, HEIGHT = 900, 520
MOST_HANDS = 300

_FEWEST_FOR_TSNE = 12
_SHARE_COVERED = 0.13
_RADII = 8, 40
_GAP = 3
_ROUNDS_OF_PUSHING = 60


@dataclass(frozen=True)
class Disc:
    hand: int
    x: float
    y: float
    radius: float


@one_blas_thread
def map_hands(hands: Mapping[int, Sequence[SortedPage]]) -> dict[int, Disc]:
    """A disc for each of the `MOST_HANDS` largest hands, whose area grows with its pages."""
    shown = sorted(hands, key=lambda hand: -len(hands[hand]))[:MOST_HANDS]
    if not shown:
        return {}
    styles = unit(np.array([sum(page.vector for page in hands[hand]) for hand in shown]))
    sizes = np.array([len(hands[hand]) for hand in shown])
    radii = np.sqrt(sizes / sizes.sum() * _SHARE_COVERED * WIDTH * HEIGHT / np.pi)
    radii = np.clip(radii * min(1, _RADII[1] / radii.max()), *_RADII)
    centres = _pushed_apart(_framed(_flattened(styles), margin=radii.max() + 4 * _GAP), radii)
    return {
        hand: Disc(hand, *disc)
        for hand, disc in zip(shown, np.c_[centres, radii].round(1).tolist(), strict=True)
    }


def _flattened(styles: Floats) -> Floats:
    """In two dimensions: the principal ones for a few, and t-SNE to keep neighbours among more."""
    directions, lengths, _ = np.linalg.svd(styles - styles.mean(axis=0), full_matrices=False)
    flat = np.pad(directions * lengths, ((0, 0), (0, 1)))[:, :2]
    if len(styles) < _FEWEST_FOR_TSNE:
        return flat
    from sklearn.manifold import TSNE

    layout = TSNE(
        perplexity=min(15, len(styles) / 4),
        init=flat * 1e-4,
        max_iter=400,
        method="exact",
        random_state=0,
    )
    return np.asarray(layout.fit_transform(styles))


def _framed(points: Floats, margin: float) -> Floats:
    size, spread = np.array([WIDTH, HEIGHT]), np.ptp(points, axis=0)
    middle = points.min(axis=0) + spread / 2
    scale = (size - 2 * margin) / np.maximum(spread, spread.max() / 2 + 1e-9)
    return np.asarray(size / 2 + (points - middle) * scale)


def _pushed_apart(centres: Floats, radii: Floats) -> Floats:
    edge = radii[:, None] + _GAP
    for _ in range(_ROUNDS_OF_PUSHING):
        offsets = centres[:, None] - centres
        distances = np.maximum(np.linalg.norm(offsets, axis=-1), 1e-6)
        overlaps = np.maximum(edge + radii - distances, 0)
        centres = centres + (offsets * (overlaps / distances / 2)[..., None]).sum(axis=1)
        centres = np.clip(centres, edge, (WIDTH, HEIGHT) - edge)
    return centres
