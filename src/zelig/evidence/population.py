"""A reference population: its writers, and the calibration that turns scores into evidence."""

import hashlib
import json
import os
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save_file

from zelig.arrays import Floats
from zelig.errors import ModelError
from zelig.evidence.crowd import Crowd, Standing, usual_standing
from zelig.evidence.identification import Shortlist
from zelig.evidence.performance import Performance, amount_class
from zelig.evidence.regression import shares
from zelig.evidence.terms import candidate_terms, pair_terms
from zelig.files import MODELS, written_whole

PopulationChoice = str | os.PathLike[str] | None

BUNDLED_POPULATION = MODELS / "population.safetensors"
_FORMAT = 1
# A few thousand trials cannot show that an answer is surer than this.
_MOST_SURE = 0.999


@dataclass(frozen=True, eq=False)
class Population:
    description: str
    encoder: str
    """The identity of the encoder that the crowd's vectors come from."""
    crowd: Crowd
    pair_weights: Floats
    candidate_weights: Floats
    performances: tuple[Performance | None, ...]
    """For each class of amounts; None where there were too few pairs."""

    @cached_property
    def identity(self) -> str:
        digest = hashlib.sha256(repr(self.performances).encode())
        for tensor in self._tensors().values():
            digest.update(tensor.data)
        return f"population-{_FORMAT}-{digest.hexdigest()[:12]}"

    @property
    def bounds(self) -> tuple[float, float]:
        """The lowest and the highest log10 ratio that it ever gives."""
        return float(np.nanmin(self._class_bounds)), float(np.nanmax(self._class_bounds))

    def performance(self, letters: float, other_letters: float) -> Performance | None:
        return self.performances[int(amount_class(letters, other_letters))]

    def standing(self, vectors: Floats, letters: Floats | float, encoder: str) -> Standing:
        if encoder != self.encoder:
            return usual_standing(np.asarray(letters))
        return self.crowd.standing(vectors, np.asarray(letters))

    def unbounded_ratios(self, scores: Floats, questioned: Standing, known: Standing) -> Floats:
        """log10 ratios as the model has them, also where no data bears them out."""
        return np.asarray(pair_terms(scores, questioned, known) @ self.pair_weights)

    def log10_ratios(self, scores: Floats, questioned: Standing, known: Standing) -> Floats:
        """Bounded; NaN for foreign writing, and for amounts that were not calibrated."""
        lower, upper = self._class_bounds[amount_class(questioned.letters, known.letters)].T
        ratios = np.clip(self.unbounded_ratios(scores, questioned, known), lower, upper)
        return np.where(questioned.foreign | known.foreign, np.nan, ratios)

    def probabilities(self, found: Shortlist, writers: int, encoder: str) -> Floats:
        """For the best of a gallery's `writers`, if a stranger is as likely as all of them."""
        asked, best = (self.standing(*side, encoder) for side in (found.query, found.best))
        terms = candidate_terms(found, asked, best, writers)
        return _MOST_SURE * shares(terms @ self.candidate_weights - np.log10(writers))

    def save(self, path: str | os.PathLike[str]) -> None:
        performances = [one and asdict(one) for one in self.performances]
        facts = [_FORMAT, self.description, self.encoder, performances]
        with written_whole(path) as draft:
            save_file(self._tensors(), draft, {"population": json.dumps(facts)})

    @cached_property
    def _class_bounds(self) -> Floats:
        return np.array([one.bounds if one else (np.nan, np.nan) for one in self.performances])

    def _tensors(self) -> dict[str, Floats]:
        tensors = {
            "crowd": self.crowd.vectors.astype(np.float16),
            "script": self.crowd.script,
            "pair_weights": self.pair_weights,
            "candidate_weights": self.candidate_weights,
        }
        return {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}


def load_population(path: PopulationChoice = None) -> Population:
    """The population that `zelig train calibration` wrote to `path`, or the bundled one."""
    file = Path(path or BUNDLED_POPULATION).absolute()
    try:
        return _read_population(file, file.stat().st_mtime_ns)
    except OSError as error:
        raise ModelError(f"cannot read the population {file}: {error.strerror or error}") from error
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{file} is not a population; `zelig train calibration` makes one"
        ) from error


@lru_cache(maxsize=4)
def _read_population(file: Path, _modified: int) -> Population:
    with safe_open(file, "numpy") as opened:
        version, *facts = json.loads(opened.metadata()["population"])
        if version > _FORMAT:
            raise ModelError(f"{file} is from a newer release of Zelig; upgrade to use it")
        description, encoder, performances = facts
        tensor = opened.get_tensor
        return Population(
            description,
            encoder,
            Crowd(tensor("crowd").astype(np.float32), tensor("script")),
            tensor("pair_weights"),
            tensor("candidate_weights"),
            tuple(one and _performance(one) for one in performances),
        )


def _performance(fields: dict[str, object]) -> Performance:
    frozen = {k: tuple(v) if isinstance(v, list) else v for k, v in fields.items()}
    return Performance(**frozen)  # type: ignore[arg-type]
