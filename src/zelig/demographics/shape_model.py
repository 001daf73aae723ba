"""The kind of model that is bundled: stroke shapes, a panel of writers and a head per trait."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save

from zelig.arrays import Floats
from zelig.demographics.calibration import Calibration
from zelig.demographics.classes import Trait
from zelig.demographics.heads import Head
from zelig.demographics.panel import Panel
from zelig.demographics.shapes import ShapeReader
from zelig.files import written_whole
from zelig.style.codebook import Codebook
from zelig.style.script import script_scores

_FACTS = "zelig.traits.shapes.1"
# English pages are about 0.18 from the ideal, Arabic 0.6 and Hebrew 0.9. A few lines stray
# further by chance than a page, so they must come closer to earn a call. One line gets none anyway.
_LETTERS = (15, 40, 100, 250)
_MOST_STRANGENESS = (0.45, 0.3, 0.3, 0.38)
_FADING = 0.15


@dataclass(frozen=True, eq=False)
class ShapeModel(ShapeReader):
    panel: Panel
    heads: dict[Trait, Head]
    calibrations: dict[Trait, Calibration]
    writers: tuple[str, ...]
    script: Floats | None = None

    def scores(self, parts: Floats) -> dict[Trait, float]:
        likeness = self.panel.likeness(parts.mean(axis=0))
        return {trait: float(head.scores(likeness)) for trait, head in self.heads.items()}

    def familiarity(self, parts: Floats, letters: float) -> float:
        """From how far the script check is from saying "as it is, and in no disguise"."""
        if self.script is None:
            return 1.0
        kinds = script_scores(self.script, parts.mean(axis=0))
        strangeness = np.linalg.norm(kinds - np.eye(len(kinds))[0])
        limit = np.interp(letters, _LETTERS, _MOST_STRANGENESS)
        return float(np.exp(-(np.maximum(strangeness - limit, 0) ** 2) / _FADING**2))


def save_shape_model(model: ShapeModel, path: Path) -> None:
    tensors = {f"codebook.{name}": tensor for name, tensor in vars(model.codebook).items()}
    tensors |= {f"panel.{name}": tensor for name, tensor in vars(model.panel).items()}
    tensors |= {f"votes.{trait}": head.votes for trait, head in model.heads.items()}
    tensors["panel.members"] = model.panel.members.astype(np.float16)
    if model.script is not None:
        tensors["script"] = model.script
    facts = {
        "sharpness": {trait: head.sharpness for trait, head in model.heads.items()},
        "calibrations": model.calibrations,
        "writers": model.writers,
    }
    with written_whole(path) as draft:
        tensors = {name: np.ascontiguousarray(tensor) for name, tensor in tensors.items()}
        draft.write_bytes(save(tensors, {_FACTS: json.dumps(facts, default=asdict)}))


def read_shape_model(path: Path) -> ShapeModel:
    with safe_open(path, "np") as file:
        facts = json.loads((file.metadata() or {})[_FACTS])
        names = file.keys()
        tensors = {name: file.get_tensor(name).astype(np.float32) for name in names}
    return ShapeModel(
        Codebook(*(tensors[f"codebook.{name}"] for name in ("mean", "basis", "shapes"))),
        Panel(*(tensors[f"panel.{name}"] for name in ("mean", "members"))),
        {trait: Head(s, tensors[f"votes.{trait}"]) for trait, s in facts["sharpness"].items()},
        {trait: Calibration(**fields) for trait, fields in facts["calibrations"].items()},
        tuple(facts["writers"]),
        tensors.get("script"),
    )
