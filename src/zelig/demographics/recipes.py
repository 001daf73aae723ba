"""How a network is trained, with the paper's settings as defaults. Needs no PyTorch."""

from dataclasses import dataclass, replace
from typing import Literal

from zelig.errors import UsageError

Architecture = Literal["iam", "hit-mw"]
"""The paper's Figure 2 and Figure 3, named for the set that each was made for."""

_FEWEST_CLIPS_BETWEEN_CHECKS = 256


@dataclass(frozen=True)
class Recipe:
    """Everything that decides which weights a run has after a given number of steps."""

    architecture: Architecture
    learning_rate: float
    batch_size: int
    weight_decay: float
    dropout: float
    width: float = 1.0
    """The share of the paper's channels and hidden units that each layer has."""
    balanced: bool = True
    """Weigh the loss for a balanced test set. Otherwise both weights are 1."""
    trained_layers: int | None = None
    """Train only this many of the last convolutions and dense layers. None trains all."""
    seed: int = 0

    def __post_init__(self) -> None:
        if not (self.learning_rate > 0 and self.weight_decay >= 0 and 0 <= self.dropout < 1):
            raise UsageError(
                "the learning rate must be above 0, weight decay at least 0, "
                "and dropout at least 0 and below 1"
            )
        if not 0 < self.width <= 4:
            raise UsageError("the width must be above 0 and at most 4; the paper's is 1")
        if self.batch_size < 2:
            raise UsageError("batch normalisation needs a batch size of at least 2")


PAPER: dict[Architecture, Recipe] = {
    # The paper states no dropout rate for its first network.
    "iam": Recipe("iam", learning_rate=1e-3, batch_size=256, weight_decay=0.0, dropout=0.1),
    "hit-mw": Recipe("hit-mw", learning_rate=1e-4, batch_size=128, weight_decay=1e-2, dropout=0.3),
}

TRANSFER_LAYERS: dict[Architecture, int] = {"iam": 5, "hit-mw": 4}
"""The paper's final choice: all dense layers and the last convolution."""


@dataclass(frozen=True)
class Budget:
    """When a run stops. Limits count from the run's first start, so raising one carries on."""

    clips: int | None = None
    minutes: float | None = None
    check_every: int = 16_384
    """Clips between two checks of the validation loss."""
    check_clips: int = 2048
    """The most validation clips that one check reads."""
    patience: int = 10
    """The run has levelled off after this many checks without a lower validation loss."""


def budget_for(training_clips: int, epochs: float | None, minutes: float | None = None) -> Budget:
    """With a check every half epoch, within bounds."""
    clips = None if epochs is None else round(epochs * training_clips)
    between = max(training_clips // 2, _FEWEST_CLIPS_BETWEEN_CHECKS)
    return Budget(clips, minutes, min(between, Budget.check_every))


def loss_weights(ratio: float) -> tuple[float, float]:
    """The paper's alpha and beta, for `ratio` positive samples to each negative one."""
    return (ratio + 1) / (2 * ratio), (ratio + 1) / 2


def narrowed(architecture: Architecture, width: float, seed: int = 0) -> Recipe:
    """The paper's recipe at another width. At width 1 it is the paper's own.

    A layer of four channels cannot spare a third of them, and a short run needs many steps, so
    dropout and batches shrink with the width. Adam's best step grows as layers narrow.
    """
    recipe = replace(PAPER[architecture], width=width, seed=seed)
    share = min(width, 1.0)
    return replace(
        recipe,
        dropout=recipe.dropout * share,
        batch_size=max(32, round(recipe.batch_size * share)),
        learning_rate=min(1e-3, recipe.learning_rate / share),
    )


def for_transfer(source: Recipe, seed: int = 0) -> Recipe:
    """Fine-tuning `source`'s network, regularised as the paper regularises for its small set."""
    small_set = narrowed("hit-mw", source.width, seed)
    layers = TRANSFER_LAYERS[source.architecture]
    return replace(small_set, architecture=source.architecture, trained_layers=layers)
