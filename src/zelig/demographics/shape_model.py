"""The kind of model that is bundled: stroke shapes, a panel of writers and a head per trait."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from safetensors import safe_open
from safetensors.numpy import save_file

from zelig.arrays import Floats
from zelig.demographics.calibration import Calibration
from zelig.demographics.classes import Trait
from zelig.demographics.heads import Head
from zelig.demographics.panel import Panel
from zelig.demographics.script import FAMILIAR_MARGIN, script_margin
from zelig.demographics.shapes import describe_pieces
from zelig.files import written_whole
from zelig.ink.ink import Ink
from zelig.style.codebook import Codebook

_FACTS = "zelig.traits.shapes.1"


@dataclass(frozen=True, eq=False)
class ShapeModel:
    codebook: Codebook
    panel: Panel
    heads: dict[Trait, Head]
    calibrations: dict[Trait, Calibration]
    writers: tuple[str, ...]
    script: Floats | None = None

    def describe(self, ink: Ink) -> Floats:
        return describe_pieces(ink.mask, self.codebook)

    def evidence(self, parts: Floats) -> Floats:
        return self.panel.likeness(parts)

    def scores(self, evidence: Floats, trait: Trait) -> Floats:
        return self.heads[trait].scores(evidence)

    def knows_script(self, parts: Floats) -> bool:
        return self.script is None or script_margin(self.script, parts) >= FAMILIAR_MARGIN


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
        save_file(tensors, draft, {_FACTS: json.dumps(facts, default=asdict)})


def read_shape_model(path: Path) -> ShapeModel:
    with safe_open(path, "np") as file:
        facts = json.loads((file.metadata() or {})[_FACTS])
        names = file.keys()
        tensors = {name: file.get_tensor(name).astype(np.float32) for name in names}
    return ShapeModel(
        Codebook(*(tensors[f"codebook.{name}"] for name in ("mean", "basis", "shapes"))),
        Panel(*(tensors[f"panel.{name}"] for name in ("mean", "scale", "members"))),
        {trait: Head(s, tensors[f"votes.{trait}"]) for trait, s in facts["sharpness"].items()},
        {trait: Calibration(**fields) for trait, fields in facts["calibrations"].items()},
        tuple(facts["writers"]),
        tensors.get("script"),
    )
