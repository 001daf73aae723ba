"""The usual recipe, which Zelig is measured against: OpenCV's SIFT, pooled by VLAD.

It has the refinements that cost nothing: RootSIFT, whitening, a signed square root, and centring
on the enrolled pages. Its vocabulary comes from the very collection that it is tested on.
"""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from zelig.style.vectors import unit

_CENTRES = 64
_DEPTH = 64
_MOST_FITTED = 50_000
_MOST_PIXELS = 9e6  # A4 at 300 dpi. SIFT's pyramid of a 100-megapixel scan would need over 20 GB.


def root_sift(grey):
    if grey.size > _MOST_PIXELS:
        zoom = math.sqrt(_MOST_PIXELS / grey.size)
        grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    sift = cv2.SIFT_create()
    _, descriptors = sift.detectAndCompute(grey, None)
    return unit(np.sqrt(np.zeros((1, 128), np.float32) if descriptors is None else descriptors))


@dataclass(frozen=True)
class Vocabulary:
    mean: np.ndarray
    basis: np.ndarray
    centres: np.ndarray

    @classmethod
    def fit(cls, descriptors):
        from sklearn.cluster import KMeans
        from sklearn.decomposition import PCA

        descriptors = np.random.default_rng(0).permutation(descriptors)[:_MOST_FITTED]
        pca = PCA(_DEPTH, random_state=0).fit(descriptors)
        basis = pca.components_.T / np.sqrt(pca.explained_variance_)
        points = unit((descriptors - pca.mean_) @ basis)
        clusters = KMeans(_CENTRES, n_init=1, max_iter=30, random_state=0).fit(points)
        return cls(pca.mean_, basis, clusters.cluster_centers_)

    def encode(self, grey):
        points = unit((root_sift(grey) - self.mean) @ self.basis)
        nearest = np.argmax(points @ self.centres.T - (self.centres**2).sum(axis=1) / 2, axis=1)
        members = np.eye(_CENTRES, dtype=np.float32)[nearest].T
        residuals = members @ points - members.sum(axis=1, keepdims=True) * self.centres
        return unit((np.sign(residuals) * np.sqrt(abs(residuals))).ravel())


def nearest_pages(enrolled, queries):
    """For each query's vector, the row of the most similar enrolled one."""
    centre = np.mean(enrolled, axis=0)
    return np.argmax(unit(queries - centre) @ unit(enrolled - centre).T, axis=1)
