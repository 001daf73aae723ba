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
from zelig.style.script import script_margin

_FACTS = "zelig.traits.shapes.1"
_FAMILIAR_MARGIN = 0.45
"""Between the margins of English pages and those of Arabic ones."""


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

    def knows_script(self, parts: Floats) -> bool:
        if self.script is None:
            return True
        return bool(script_margin(self.script, parts.mean(axis=0)) >= _FAMILIAR_MARGIN)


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
