"""Ink to a style vector."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from zelig.arrays import Floats, Mask
from zelig.errors import ModelError
from zelig.files import MODELS, written_whole
from zelig.ink.descriptors import (
    Edges,
    describe_points,
    describe_strokes,
    spread_points,
    trace_edges,
)
from zelig.ink.ink import Ink
from zelig.style.codebook import Codebook
from zelig.style.sizing import Sizer, zoom_mask
from zelig.style.thinning import excess_width, thinned
from zelig.style.vectors import unit

BUNDLED_ENCODER = MODELS / "style.safetensors"
MOST_POINTS = 8000

# Part of the identity: raise it when the same weights would give other vectors.
_METHOD = 1
# The size of a word or a line stays uncertain, so it is pooled at several.
_FEW_POINTS = 1500
_ZOOMS_FOR_FEW_POINTS = (0.89, 1.0, 1.12)
_POINTS_TO_TELL_THE_PEN = 500
_THINNED_SHARE_PER_PIXEL = 0.25


@dataclass(frozen=True, eq=False)
class Encoder:
    """Turns ink into a unit vector. The dot product of two says how alike the hands are."""

    codebook: Codebook
    sizer: Sizer
    mean: Floats
    """(pooled length,): the average writer."""
    projection: Floats
    """(pooled length, dimensions): keeps what tells writers apart, and damps pen and text."""

    @property
    def dimensions(self) -> int:
        return int(self.projection.shape[1])

    @cached_property
    def identity(self) -> str:
        """A name that changes whenever the vectors would."""
        digest = hashlib.sha256()
        for tensor in (*self._small_tensors().values(), self.projection):
            digest.update(np.ascontiguousarray(tensor).data)
        return f"style-{_METHOD}-{digest.hexdigest()[:12]}"

    def encode(self, ink: Ink) -> Floats:
        """The style vector: float32, (dimensions,), of length 1."""
        return unit((self.pool(ink.mask) - self.mean) @ self.projection)

    def pool(self, mask: Mask) -> Floats:
        """The pooled stroke shapes of a standard-size mask, after correcting size and pen."""
        edges = trace_edges(mask)
        few = spread_points(edges, _FEW_POINTS)
        zoom = self.sizer.zoom(self.codebook.pool(describe_points(edges, few)), len(few))
        excess = excess_width(mask, edges, zoom) if len(few) >= _POINTS_TO_TELL_THE_PEN else 0.0
        if not excess:
            return self._pool_at(mask, edges, zoom)
        zoom, thin = thinned(mask, edges, zoom)
        pooled = self._pool_at(mask, edges, zoom)
        # Thinning brings back the strokes, but makes up shapes where they had run together.
        share = min(excess * _THINNED_SHARE_PER_PIXEL, 0.5)
        return np.asarray(pooled + share * (self._pool_at(thin, trace_edges(thin), 1) - pooled))

    def _pool_at(self, mask: Mask, edges: Edges, zoom: float) -> Floats:
        if len(spread_points(edges, _FEW_POINTS)) == _FEW_POINTS:
            many = spread_points(edges, MOST_POINTS, spacing=1)
            return self.codebook.pool(describe_points(edges, many, zoom))
        views = (zoom_mask(mask, zoom * doubt) for doubt in _ZOOMS_FOR_FEW_POINTS)
        return self.codebook.pool(np.vstack([describe_strokes(v, MOST_POINTS)[0] for v in views]))

    def save(self, path: str | os.PathLike[str]) -> None:
        # One byte a weight costs no accuracy, and loads at once.
        steps = np.abs(self.projection).max(axis=1, keepdims=True) / 127 + np.float32(1e-12)
        tensors = self._small_tensors() | {
            "projection": np.round(self.projection / steps).astype(np.int8),
            "projection.steps": steps,
        }
        with written_whole(path) as draft:
            save_file({name: np.ascontiguousarray(one) for name, one in tensors.items()}, draft)

    def _small_tensors(self) -> dict[str, Floats]:
        return {
            **{f"codebook.{name}": tensor for name, tensor in vars(self.codebook).items()},
            **{f"sizer.{name}": tensor for name, tensor in vars(self.sizer).items()},
            "mean": self.mean,
        }


def load_encoder(path: str | os.PathLike[str] | None = None) -> Encoder:
    """The encoder that `zelig train encoder` wrote to `path`, or the bundled one."""
    file = Path(path or BUNDLED_ENCODER).absolute()
    try:
        return _read_encoder(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise ModelError(f"cannot read the encoder {file}: {error.strerror or error}") from error
    except (SafetensorError, KeyError, TypeError) as error:
        raise ModelError(f"{file} is not an encoder; `zelig train encoder` makes one") from error


@lru_cache(maxsize=4)
def _read_encoder(file: Path, _modified: int) -> Encoder:
    tensors = load_file(file)
    return Encoder(
        Codebook(*(tensors[f"codebook.{name}"] for name in ("mean", "basis", "shapes"))),
        Sizer(tensors["sizer.weights"], tensors["sizer.offsets"]),
        tensors["mean"],
        tensors["projection"] * tensors["projection.steps"],
    )
