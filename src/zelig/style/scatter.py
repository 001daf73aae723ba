"""Sums of products, gathered writer by writer so that memory does not grow with a collection."""

import numpy as np

from zelig.arrays import Floats

_ROWS_PER_PRODUCT = 4096


class Scatter:
    """The sum of the outer products of rows with themselves."""

    def __init__(self, length: int) -> None:
        self.freedom = 0
        self._sum = np.zeros((length, length), dtype=np.float32)
        self._waiting: list[Floats] = []

    def add(self, rows: Floats) -> None:
        self._waiting.append(rows)
        self.freedom += len(rows)
        if sum(map(len, self._waiting)) >= _ROWS_PER_PRODUCT:
            self._settle()

    def add_spread(self, groups: Floats) -> None:
        """Add how the rows of each of (groups, rows, length) stray from their group's mean."""
        self.add((groups - groups.mean(axis=1, keepdims=True)).reshape(-1, groups.shape[-1]))
        self.freedom -= len(groups)

    def mean(self) -> Floats:
        self._settle()
        return np.asarray(self._sum / max(self.freedom, 1))

    def _settle(self) -> None:
        if self._waiting:
            rows = np.vstack(self._waiting)
            self._sum += rows.T @ rows
            self._waiting = []


def with_ridge(covariance: Floats, share: float) -> Floats:
    """Adds `share` of the mean variance to the diagonal, in place."""
    covariance[np.diag_indices(len(covariance))] += share * covariance.diagonal().mean() + 1e-12
    return covariance
