"""The paper's search for how much of a trained network to fine-tune."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from zelig.demographics.checkpoints import Run
from zelig.demographics.corpus import ClipSet
from zelig.demographics.devices import agreed
from zelig.demographics.networks import build_network, weighted_layers
from zelig.demographics.recipes import Recipe
from zelig.demographics.training import best_network, score_clips
from zelig.metrics.classification import equal_class_weights

_LAYERS_AT_A_TIME = 2


@dataclass(frozen=True)
class Attempt:
    name: str
    run: Run
    training_error: float


def search_transfer(
    recipe: Recipe,
    error_to_beat: float,
    train: Callable[[str, Recipe], Run],
    training: ClipSet,
) -> list[Attempt]:
    """Section 4.4. The last attempt is the result.

    Without regularisation, unfreeze two more layers at a time until the error on `training` is
    below `error_to_beat` or no layer is left. Then train that many with weight decay and dropout.
    `train` takes a name for the run and its recipe, and starts from the trained network.
    """

    def attempt(name: str, recipe: Recipe) -> Attempt:
        run = train(name, recipe)
        return Attempt(name, run, training_error(run, training))

    every = len(weighted_layers(build_network(recipe)))
    attempts = []
    for layers in range(_LAYERS_AT_A_TIME, every + _LAYERS_AT_A_TIME, _LAYERS_AT_A_TIME):
        plain = replace(recipe, trained_layers=min(layers, every), weight_decay=0.0, dropout=0.0)
        attempts.append(attempt(f"last-{plain.trained_layers}", plain))
        if attempts[-1].training_error < error_to_beat:
            break
    chosen = replace(recipe, trained_layers=plain.trained_layers)
    return [*attempts, attempt(f"last-{chosen.trained_layers}-regularised", chosen)]


def training_error(run: Run, training: ClipSet) -> float:
    """The share of clips that the run's network gets wrong, with the classes weighted equally."""
    wrong = (score_clips(best_network(run), training) > 0) != training.truth
    return agreed(float(np.average(wrong, weights=equal_class_weights(training.truth))))
