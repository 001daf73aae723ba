"""Ink to a style vector."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import cv2
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from zelig.arrays import Floats, Mask
from zelig.errors import ModelError
from zelig.files import written_whole
from zelig.ink.descriptors import describe_strokes
from zelig.ink.ink import Ink
from zelig.style.codebook import Codebook
from zelig.style.vectors import unit

BUNDLED_ENCODER = Path(__file__).parent.parent / "models" / "style.safetensors"
MOST_POINTS = 4000

# Part of the identity: raise it when the same weights would give other vectors.
_METHOD = 1
_WORD_POINTS = 400


@dataclass(frozen=True, eq=False)
class Encoder:
    """Turns ink into a unit vector. The dot product of two says how alike the hands are."""

    codebook: Codebook
    size_weights: Floats
    """(pooled length,): predicts the logarithm of how much too small a word was drawn."""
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
        for tensor in self._tensors().values():
            digest.update(tensor)
        return f"style-{_METHOD}-{digest.hexdigest()[:12]}"

    def encode(self, ink: Ink) -> Floats:
        """The style vector: float32, (dimensions,), of length 1."""
        return unit((self.pool(ink.mask) - self.mean) @ self.projection)

    def pool(self, mask: Mask) -> Floats:
        """The pooled stroke shapes of a standard-size mask."""
        descriptors, _ = describe_strokes(mask, MOST_POINTS)
        pooled = self.codebook.pool(descriptors)
        if len(descriptors) == MOST_POINTS:
            return pooled
        # The size of a word or two depends on their letters, so ask the shapes what it should be.
        trust = min(1.0, _WORD_POINTS / max(len(descriptors), 1))
        factor = float(np.exp(trust * ((pooled - self.mean) @ self.size_weights)))
        return self.codebook.pool(describe_strokes(resize_mask(mask, factor), MOST_POINTS)[0])

    def save(self, path: str | os.PathLike[str]) -> None:
        with written_whole(path) as draft:
            save_file(self._tensors(), draft)

    def _tensors(self) -> dict[str, Floats]:
        tensors = {
            "codebook.mean": self.codebook.mean,
            "codebook.basis": self.codebook.basis,
            "codebook.shapes": self.codebook.shapes,
            "size_weights": self.size_weights,
            "mean": self.mean,
            "projection": self.projection.astype(np.float16),
        }
        return {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}


def resize_mask(mask: Mask, factor: float) -> Mask:
    width, height = (max(1, round(side * factor)) for side in mask.shape[::-1])
    return cv2.threshold(cv2.resize(mask, (width, height)), 112, 255, cv2.THRESH_BINARY)[1]


def load_encoder(path: str | os.PathLike[str] | None = None) -> Encoder:
    """The encoder that `zelig train encoder` wrote to `path`, or the bundled one."""
    file = Path(path or BUNDLED_ENCODER).absolute()
    try:
        return _read_encoder(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise ModelError(f"cannot read the encoder {file}: {error.strerror or error}") from error
    except (SafetensorError, KeyError) as error:
        raise ModelError(f"{file} is not an encoder; `zelig train encoder` makes one") from error


@lru_cache(maxsize=4)
def _read_encoder(file: Path, _modified: int) -> Encoder:
    tensors = {name: tensor.astype(np.float32) for name, tensor in load_file(file).items()}
    codebook = Codebook(*(tensors[f"codebook.{name}"] for name in ("mean", "basis", "shapes")))
    return Encoder(codebook, tensors["size_weights"], tensors["mean"], tensors["projection"])
