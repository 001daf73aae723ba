"""Vectors compressed so that FAISS can scan them far faster than NumPy scans the vectors.

A search scans 128 bytes of every vector, then scores a shortlist again at 4 bits a dimension.
Unlike a tree or a graph, this works as well when the vectors form no clusters, and is quick to
rebuild.
"""

import math
from typing import Any, Self

import numpy as np
import safetensors.numpy

from zelig.arrays import Floats, Integers

_MOST_PARTS = 256  # FAISS adds up a byte for each part in 16 bits, which more could overflow.
_TRAINING_VECTORS_PER_CENTROID = 128
_TRAINING_ROUNDS = 10


def library() -> str:
    """Stored codes are only valid for the library that laid them out."""
    import faiss

    return f"faiss {faiss.__version__}"


class Codes:
    """An approximate index of some vectors, by dot product."""

    def __init__(self, ids: Integers, dimensions: int) -> None:
        import faiss

        self.ids = ids
        part = max(2, math.ceil(dimensions / _MOST_PARTS))
        self._padding = -dimensions % part
        width, metric = dimensions + self._padding, faiss.METRIC_INNER_PRODUCT
        self._rough: Any = faiss.IndexPQFastScan(width, width // part, 4, metric)
        self._fine: Any = faiss.IndexScalarQuantizer(width, faiss.ScalarQuantizer.QT_4bit, metric)
        self._both: Any = faiss.IndexRefine(self._rough, self._fine)

    @classmethod
    def of(cls, ids: Integers, vectors: Floats) -> Self:
        codes = cls(ids, vectors.shape[1])
        codes._rough.pq.cp.niter = _TRAINING_ROUNDS
        codes._rough.pq.cp.max_points_per_centroid = _TRAINING_VECTORS_PER_CENTROID
        vectors = codes._padded(vectors)
        codes._both.train(vectors)
        codes._both.add(vectors)
        return codes

    def nearest(self, query: Floats, count: int, shortlist: int) -> tuple[Integers, Floats]:
        """The ids of about the `count` nearest vectors, and estimates of their scores."""
        import faiss

        count = min(count, len(self.ids))
        effort: Any = faiss.IndexRefineSearchParameters()
        effort.k_factor = max(1, shortlist / count)
        (scores,), (rows,) = self._both.search(self._padded(query[None]), count, params=effort)
        return self.ids[rows[rows >= 0]], scores[rows >= 0]

    def to_bytes(self) -> bytes:
        """Plain arrays: FAISS's own format is not safe to read from someone else's gallery."""
        import faiss

        return safetensors.numpy.save(
            {
                "ids": self.ids,
                "centroids": faiss.vector_to_array(self._rough.pq.centroids),
                "rough": faiss.AlignedTable_to_array(self._rough.codes),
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
            codes = cls(arrays["ids"].ravel(), dimensions)
            rough, fine, count = codes._rough, codes._fine, len(codes.ids)
            rough.ntotal2 = math.ceil(count / rough.bbs) * rough.bbs
            rough.codes.resize(rough.ntotal2 * rough.M2 // 2)
            faiss.rev_swig_ptr(rough.codes.get(), rough.codes.size())[:] = arrays["rough"]
            centroids = arrays["centroids"].reshape(rough.d * rough.ksub)
            faiss.copy_array_to_vector(centroids, rough.pq.centroids)
            faiss.copy_array_to_vector(arrays["ranges"].reshape(2 * fine.d), fine.sq.trained)
            faiss.copy_array_to_vector(arrays["fine"].reshape(count * fine.code_size), fine.codes)
        except (safetensors.SafetensorError, KeyError, ValueError, AssertionError):
            return None
        for index in (rough, fine, codes._both):
            index.ntotal, index.is_trained = count, True
        return codes if count else None

    def _padded(self, vectors: Floats) -> Floats:
        return np.pad(vectors, ((0, 0), (0, self._padding))) if self._padding else vectors
