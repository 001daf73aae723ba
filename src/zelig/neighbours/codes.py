"""Vectors compressed so that FAISS scans them far faster than NumPy scans the vectors.

A search scans 64 bytes of every vector, then scores a shortlist again at 4 bits a dimension. Unlike
a tree or a graph, that does not need the vectors to form clusters, and is quick to rebuild.
"""

import math
from typing import Any, Self

import numpy as np
import safetensors.numpy

from zelig.arrays import Floats, Integers

_PARTS = 128
_BITS_PER_PART = 4
_TRAINING_VECTORS = 2048
_TRAINING_ROUNDS = 10
_VECTORS_PER_STEP = 4096
_LEAST_SPREAD = 0.001


def library() -> str:
    """Stored codes are only valid for the library that laid them out."""
    import faiss

    return f"faiss {faiss.__version__}"


class Codes:
    """An approximate index of some vectors, by dot product."""

    def __init__(self, ids: Integers, spreads: Floats) -> None:
        """Each dimension is coded as finely as it counts in a score, which its spread tells."""
        import faiss

        self.ids = ids
        self._spreads = spreads
        self._order = _dealt_out(spreads)
        part = math.ceil(len(spreads) / _PARTS)
        self._padding = -len(spreads) % part
        width = len(spreads) + self._padding
        metric = faiss.METRIC_INNER_PRODUCT
        self._rough: Any = faiss.IndexPQFastScan(width, width // part, _BITS_PER_PART, metric)
        self._fine: Any = faiss.IndexScalarQuantizer(width, faiss.ScalarQuantizer.QT_4bit, metric)
        self._both: Any = faiss.IndexRefine(self._rough, self._fine)

    @classmethod
    def of(cls, ids: Integers, vectors: Floats) -> Self:
        sample = vectors[:: max(1, len(vectors) // _TRAINING_VECTORS)]
        codes = cls(ids, sample.std(axis=0) + _LEAST_SPREAD)
        codes._rough.pq.cp.niter = _TRAINING_ROUNDS
        codes._both.train(codes._arranged(sample * codes._spreads))
        for start in range(0, len(vectors), _VECTORS_PER_STEP):
            step = vectors[start : start + _VECTORS_PER_STEP]
            codes._both.add(codes._arranged(step * codes._spreads))
        return codes

    def nearest(self, query: Floats, count: int, shortlist: int) -> tuple[Integers, Floats]:
        """The ids of the `count` highest estimates of the score, and those estimates."""
        import faiss

        count = min(count, len(self.ids))
        effort: Any = faiss.IndexRefineSearchParameters()
        effort.k_factor = max(1, shortlist / count)
        weighted = self._arranged(query[None] / self._spreads)
        (scores,), (rows,) = self._both.search(weighted, count, params=effort)
        return self.ids[rows[rows >= 0]], scores[rows >= 0]

    def to_bytes(self) -> bytes:
        """Plain arrays: FAISS's own format is not safe to read from someone else's gallery."""
        import faiss

        return safetensors.numpy.save(
            {
                "ids": self.ids,
                "spreads": self._spreads,
                "centroids": faiss.vector_to_array(self._rough.pq.centroids),
                "codes": faiss.AlignedTable_to_array(self._rough.codes),
                "ranges": faiss.vector_to_array(self._fine.sq.trained),
                "fine": faiss.vector_to_array(self._fine.codes),
            }
        )

    @classmethod
    def from_bytes(cls, data: bytes, dimensions: int) -> Self | None:
        """None if the data is damaged."""
        import faiss

        try:
            arrays = safetensors.numpy.load(data)
            codes = cls(arrays["ids"].ravel(), arrays["spreads"].reshape(dimensions))
            index, count = codes._rough, len(codes.ids)
            index.ntotal2 = math.ceil(count / index.bbs) * index.bbs
            index.codes.resize(index.ntotal2 * index.M2 * _BITS_PER_PART // 8)
            faiss.rev_swig_ptr(index.codes.get(), index.codes.size())[:] = arrays["codes"]
            centroids = arrays["centroids"].reshape(index.d * index.ksub)
            faiss.copy_array_to_vector(centroids, index.pq.centroids)
            fine = codes._fine
            faiss.copy_array_to_vector(arrays["ranges"].reshape(2 * fine.d), fine.sq.trained)
            faiss.copy_array_to_vector(arrays["fine"].reshape(count * fine.code_size), fine.codes)
        except (safetensors.SafetensorError, LookupError, ValueError, AssertionError):
            return None
        for part in (index, fine, codes._both):
            part.ntotal, part.is_trained = count, True
        return codes if count and (codes._spreads > 0).all() else None

    def _arranged(self, vectors: Floats) -> Floats:
        arranged = vectors.take(self._order, axis=1)
        return np.pad(arranged, ((0, 0), (0, self._padding))) if self._padding else arranged


def _dealt_out(spreads: Floats) -> Integers:
    """An order of the dimensions that gives each part one of the most telling.

    A style vector's first dimensions carry most of the score. Side by side they would share a few
    parts' bits; dealt out, each has nearly a whole part's.
    """
    parts = math.ceil(len(spreads) / math.ceil(len(spreads) / _PARTS))
    part_of_rank = np.arange(len(spreads)) % parts
    return np.argsort(-spreads, kind="stable")[np.argsort(part_of_rank, kind="stable")]
