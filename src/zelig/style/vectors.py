"""Arithmetic on style vectors."""

import numpy as np

from zelig.arrays import Floats


def unit(vectors: Floats) -> Floats:
    """Vectors scaled to length 1 along the last axis. A zero vector stays zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None]
    return np.asarray(vectors / np.maximum(lengths, 1e-12))
