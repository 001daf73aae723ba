"""A vocabulary of stroke shapes, and how one sample of writing departs from it."""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.style.vectors import unit

_SHARPNESS = np.float32(16)
# A shape that was seen only once or twice says little, so its residual is damped.
_RARE_SHAPE_SHARE = 0.3


@dataclass(frozen=True, eq=False)
class Codebook:
    """Projects local descriptors and pools them as soft-assigned VLAD (Jegou and others, 2010)."""

    mean: Floats
    """(descriptor length,)"""
    basis: Floats
    """(descriptor length, depth): half-whitened principal components."""
    shapes: Floats
    """(shapes, depth): the centres of the common stroke shapes."""

    def project(self, descriptors: Floats) -> Floats:
        """Unit vectors (n, depth), whose dot products say how alike two strokes are."""
        return unit(descriptors @ self.basis - self.mean @ self.basis)

    def pool(self, descriptors: Floats) -> Floats:
        """One unit vector (shapes * depth,) for any number of descriptors."""
        points = self.project(descriptors)
        nearness = self.shapes @ points.T - (self.shapes**2).sum(axis=1, keepdims=True) / 2
        shares = np.exp(_SHARPNESS * nearness)
        shares /= shares.sum(axis=0) * max(len(points), 1)
        use = shares.sum(axis=1, keepdims=True)
        residuals = shares @ points - use * self.shapes
        return unit((residuals / np.sqrt(use + _RARE_SHAPE_SHARE / len(self.shapes))).ravel())


def fit_codebook(descriptors: Floats, shapes: int, depth: int, seed: int = 0) -> Codebook:
    """Find the common shapes among `descriptors` (n, descriptor length)."""
    from sklearn.cluster import KMeans

    mean = descriptors.mean(axis=0)
    variances, directions = np.linalg.eigh(np.cov(descriptors.T))
    basis = (directions[:, -depth:] / variances[-depth:] ** 0.25).astype(np.float32)
    clusters = KMeans(shapes, n_init=1, max_iter=30, random_state=seed)
    return Codebook(mean, basis, clusters.fit(unit((descriptors - mean) @ basis)).cluster_centers_)
