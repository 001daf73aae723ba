"""Dividing samples into training, validation and test parts."""

from typing import Literal

import numpy as np

from zelig.arrays import Integers
from zelig.errors import UsageError

SplitBy = Literal["writer", "line", "clip"]
"""What is kept whole. Only a split by writer tests on people that training never saw."""

FEWEST_GROUPS = 3


def deal_folds(groups: Integers, truth: Integers, folds: int, seed: int) -> Integers:
    """Each row's fold. A group stays together, and each class is dealt evenly over the folds."""
    _, first, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    shuffled = np.random.default_rng(seed).permutation(len(first))
    order = shuffled[np.argsort(truth[first][shuffled], kind="stable")]
    return np.asarray(np.argsort(order)[group_of_row] % folds)


def hold_out(groups: Integers, truth: Integers, seed: int) -> tuple[Integers, Integers, Integers]:
    """Rows for training, validation and test: 70, 10 and 20% of each class's groups."""
    require_both_classes(groups, truth)
    _, first, group_of_row = np.unique(groups, return_index=True, return_inverse=True)
    random, part = np.random.default_rng(seed), np.zeros(len(first), np.int64)
    for value in (0, 1):
        members = random.permutation(np.flatnonzero(truth[first] == value))
        tested, validated = (max(1, round(share * len(members))) for share in (0.2, 0.1))
        part[members[:tested]] = 2
        part[members[tested : tested + validated]] = 1
    training, validation, test = (np.flatnonzero(part[group_of_row] == n) for n in range(3))
    return training, validation, test


def require_both_classes(groups: Integers, truth: Integers) -> None:
    counts = [len(np.unique(groups[truth == value])) for value in (0, 1)]
    if min(counts) < FEWEST_GROUPS:
        raise UsageError(
            f"each class needs at least {FEWEST_GROUPS} labelled writers, and these data have "
            f"{counts[0]} and {counts[1]}: add writers, or choose the other trait"
        )
