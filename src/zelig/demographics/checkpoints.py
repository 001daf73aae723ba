"""A training run's whole state in one safetensors file."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from zelig.demographics.recipes import Recipe
from zelig.errors import ModelError
from zelig.files import written_whole

Weights = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Check:
    """The losses after so many clips."""

    clips: int
    training_loss: float
    validation_loss: float


@dataclass
class Run:
    """A network in training: its latest and its best weights, and how it got there."""

    recipe: Recipe
    data: str
    """A digest of the clips, labels and starting weights."""
    clips: int = 0
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    checks: list[Check] = field(default_factory=list)
    latest: Weights = field(default_factory=dict, repr=False)
    best: Weights = field(default_factory=dict, repr=False)
    optimiser: Weights = field(default_factory=dict, repr=False)

    @property
    def checks_since_best(self) -> int:
        losses = [check.validation_loss for check in self.checks]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


_GROUPS = ("latest", "best", "optimiser")


def save_run(run: Run, path: Path) -> None:
    tensors = {
        f"{group}/{name}": tensor.detach().cpu().contiguous()
        for group in _GROUPS
        for name, tensor in getattr(run, group).items()
    }
    facts = {name: value for name, value in vars(run).items() if name not in _GROUPS}
    with written_whole(path) as draft:
        save_file(tensors, draft, {"run": json.dumps(facts, default=asdict)})


def load_run(path: Path) -> Run:
    try:
        with safe_open(path, "pt") as file:
            facts = json.loads(file.metadata()["run"])
            facts["recipe"] = Recipe(**facts["recipe"])
            facts["checks"] = [Check(**check) for check in facts["checks"]]
            run = Run(**facts)
            for key in file.keys():  # noqa: SIM118 - not a dict
                group, name = key.split("/")
                getattr(run, group)[name] = file.get_tensor(key).clone()
    except (OSError, SafetensorError, KeyError, TypeError, ValueError) as error:
        raise ModelError(
            f"{path} is not a checkpoint: give the .checkpoint file of `zelig train traits`"
        ) from error
    return run
