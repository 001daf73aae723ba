"""What both kinds of model can do, and loading either."""

import os
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from safetensors import SafetensorError

from zelig.arrays import Floats, Pixels
from zelig.demographics.calibration import Calibration
from zelig.demographics.classes import Trait
from zelig.demographics.network_model import read_network_model
from zelig.demographics.shape_model import read_shape_model
from zelig.errors import ModelError
from zelig.files import MODELS
from zelig.ink.ink import Ink

BUNDLED_MODEL = MODELS / "traits.safetensors"


class Reader(Protocol):
    def describe(self, ink: Ink) -> Floats:
        """A row for each part of the writing, and none for a speck."""

    def describe_clip(self, clip: Pixels) -> Floats:
        """The same for one of the paper's clips."""


class TraitModel(Reader, Protocol):
    @property
    def calibrations(self) -> dict[Trait, Calibration]:
        """One for each trait that the model was fitted for."""

    @property
    def writers(self) -> tuple[str, ...]:
        """The keys of the writers that it was fitted on."""

    def scores(self, parts: Floats) -> dict[Trait, float]:
        """For all the parts together: the higher, the more like class 1."""

    def familiarity(self, parts: Floats, letters: float) -> float:
        """1 for the script that it was fitted for, 0 for another, and between if in doubt."""


def load_model(path: str | os.PathLike[str] | None = None) -> TraitModel:
    """The model that `zelig train traits` wrote to `path`, or the bundled one."""
    file = Path(path or BUNDLED_MODEL).absolute()
    try:
        return _read_model(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise ModelError(f"cannot read the model {file}: {error.strerror or error}") from error
    except (SafetensorError, ModelError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{file} is not a model of gender or handedness; `zelig train traits` makes one"
        ) from error


@lru_cache(maxsize=4)
def _read_model(file: Path, _modified: int) -> TraitModel:
    with file.open("rb") as content:
        is_safetensors = content.read(10)[8:] == b'{"'
    return read_shape_model(file) if is_safetensors else read_network_model(file)
