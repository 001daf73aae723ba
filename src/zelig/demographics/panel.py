"""The training writers as a panel that new writing is compared with."""

import math
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.demographics.labels import group_means

_RIDGE = 1 / 1300
"""A direction is halved if it has this share of the variance within writers."""
_MOST_PIECES_FOR_DAMPING = 6200


@dataclass(frozen=True, eq=False)
class Panel:
    mean: Floats
    """(length,): the average writer."""
    members: Floats
    """(length, writers): each writer's mean, less what varies from one line to the next."""

    def likeness(self, pieces: Floats) -> Floats:
        """(pieces, writers): about 1 for a member's own writing, and 0 for an average stranger."""
        return np.asarray((pieces - self.mean) @ self.members)


def fit_panel(pieces: Floats, writers: Integers) -> Panel:
    """`writers` numbers each piece's writer from 0. No label is used.

    The words that were written move a vector more than the writer does, so their directions are
    damped (WCCN). Woodbury's identity does that at the size of the sample, not of the vectors.
    """
    from scipy.linalg import cho_factor, cho_solve

    means = group_means(pieces, writers)
    step = math.ceil(len(pieces) / _MOST_PIECES_FOR_DAMPING)
    within = pieces[::step] - means[writers[::step]]
    mean = means.mean(axis=0)
    means -= mean
    overlaps = within @ within.T
    overlaps[np.diag_indices(len(within))] += _RIDGE * overlaps.trace() + 1e-6
    members = means.T - within.T @ cho_solve(cho_factor(overlaps), within @ means.T)
    lengths = np.sqrt(np.abs((members * means.T).sum(axis=0))) + 1e-9
    return Panel(mean, members / (lengths * lengths.mean()))
