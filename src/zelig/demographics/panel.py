"""The training writers as a panel that new writing is compared with."""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.demographics.labels import group_means
from zelig.style.vectors import unit

# The share of the variance between writers that each of `shapes.block_lengths` is given.
_BLOCK_SHARES = np.array([3, 2, 0.5, 0.5, 0.5, 0.5, 1])
_DAMPED_DIRECTIONS = 256
_MOST_PIECES_FOR_DAMPING = 6000


@dataclass(frozen=True, eq=False)
class Panel:
    mean: Floats
    """(length,): the average writer."""
    scale: Floats
    """(length,): evens out the kinds of feature."""
    members: Floats
    """(length, writers): each writer's mean, less what varies from one line to the next."""

    def likeness(self, pieces: Floats) -> Floats:
        """(pieces, writers): about 1 for a member's own writing, and 0 for an average stranger."""
        return np.asarray(unit((pieces - self.mean) * self.scale) @ self.members)


def fit_panel(pieces: Floats, writers: Integers, blocks: list[int]) -> Panel:
    """`writers` numbers each piece's writer from 0. No label is used."""
    from sklearn.utils.extmath import randomized_svd

    means = group_means(pieces, writers)
    block = np.repeat(np.arange(len(blocks)), blocks)
    variances = np.bincount(block, means.var(axis=0)) + 1e-9
    mean, scale = means.mean(axis=0), np.sqrt(_BLOCK_SHARES / variances)[block].astype(np.float32)
    standard = unit((pieces - mean) * scale)
    means = members = group_means(standard, writers)

    # The words that were written move a vector more than the writer does: damp their directions.
    directions = min(_DAMPED_DIRECTIONS, (len(pieces) - len(means)) // 4)
    if directions > 1:
        step = 1 + len(pieces) // _MOST_PIECES_FOR_DAMPING
        within = standard[::step] - means[writers[::step]]
        _, spreads, axes = randomized_svd(within, directions, n_iter=1, random_state=0)
        removed = 1 - (spreads[-1] / (spreads + 1e-9)) ** 2
        members = means - (means @ axes.T * removed) @ axes
    lengths = np.sqrt(np.abs((members * means).sum(axis=1))) + 1e-9
    return Panel(mean, scale, np.ascontiguousarray(members.T / (lengths * lengths.mean())))
