"""Training a network on clips: seeded, resumable and within a budget."""

import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import torch
from torch import nn

from zelig.arrays import Floats, Integers
from zelig.demographics.augmentation import augment
from zelig.demographics.checkpoints import Check, Run, Weights, load_run, save_run
from zelig.demographics.clips import MOST_LOG_ODDS, normalise
from zelig.demographics.corpus import ClipSet
from zelig.demographics.devices import (
    agreed,
    mixed_precision,
    on_device,
    rank_and_size,
    training_device,
)
from zelig.demographics.networks import build_network, frozen_modules
from zelig.demographics.recipes import Budget, Recipe, loss_weights
from zelig.errors import UsageError

_SECONDS_BETWEEN_SAVES = 120
_SCORING_BATCH = 64


@dataclass(frozen=True)
class Task:
    """What to learn from, what to judge progress on, and where the run is kept."""

    training: ClipSet
    validation: ClipSet
    checkpoint: Path
    start: Weights | None = None


def train_network(
    task: Task, recipe: Recipe, budget: Budget, progress: Callable[[Run], None] = lambda _: None
) -> Run:
    """Train until the budget is spent or the validation loss levels off.

    A checkpoint of the same run is carried on from, and gives the same steps as an unbroken run.
    """
    run = _resume(task, recipe)
    if run.best and _spent(run, budget):
        return run
    trainer = _Trainer(task, run)
    wall, cpu = time.monotonic() - run.seconds, time.process_time() - run.cpu_seconds

    def spent_now() -> bool:
        run.seconds, run.cpu_seconds = agreed(time.monotonic() - wall), time.process_time() - cpu
        return _spent(run, budget)

    saved_at, done = run.seconds, False
    while not done:
        checks_before = run.clips // budget.check_every
        trainer.step()
        if spent_now() or run.clips // budget.check_every > checks_before:
            trainer.check(budget.check_clips)
            done = spent_now()
        if done or run.seconds - saved_at > _SECONDS_BETWEEN_SAVES:
            trainer.save()
            saved_at = run.seconds
        progress(run)
    return run


def best_network(run: Run) -> nn.Sequential:
    """The run's network at its lowest validation loss, ready to score clips."""
    return _placed_network(run.recipe, run.best).eval()


def score_clips(network: nn.Sequential, clips: ClipSet) -> Floats:
    """The log odds of class 1 for each clip."""
    network.eval()
    log_odds = _score_batches(network, clips, np.arange(len(clips)))
    return log_odds.clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS).cpu().numpy()


def weighted_loss(
    log_odds: torch.Tensor, truth: torch.Tensor, weights: tuple[float, float]
) -> torch.Tensor:
    """The paper's cost J, with `weights` as alpha and beta."""
    each = torch.where(truth > 0, weights[0], weights[1])
    return nn.functional.binary_cross_entropy_with_logits(log_odds, truth.float(), weight=each)


class _Trainer:
    def __init__(self, task: Task, run: Run) -> None:
        self.task, self.run, recipe = task, run, run.recipe
        self.rank, self.size = rank_and_size()
        if recipe.batch_size < 2 * self.size:
            raise UsageError(f"{self.size} processes need a batch size of {2 * self.size} or more")
        torch.backends.cudnn.deterministic = True
        self.network = _placed_network(recipe, run.latest or task.start)
        self.trained = self.network[frozen_modules(self.network, recipe.trained_layers) :]
        self.shared: nn.Module = self.network
        if self.size > 1:
            self.shared = nn.parallel.DistributedDataParallel(self.network)
        self.optimiser = torch.optim.Adam(
            self.trained.parameters(),
            recipe.learning_rate,
            weight_decay=recipe.weight_decay,
            fused=True,
        )
        state = self.optimiser.state_dict()
        for key, tensor in run.optimiser.items():
            number, name = key.split(".")
            parameter = self.optimiser.param_groups[0]["params"][int(number)]
            # The fused step reads moments in their parameter's memory layout.
            laid_out = torch.empty_like(parameter).copy_(tensor) if tensor.ndim else tensor
            state["state"].setdefault(int(number), {})[name] = laid_out
        self.optimiser.load_state_dict(state)
        self.weights = self._weights_for(task.training)
        self.losses: list[torch.Tensor] = []

    def step(self) -> None:
        recipe, training = self.run.recipe, self.task.training
        random = np.random.default_rng((recipe.seed, self.run.clips, self.rank))
        torch.manual_seed(int(random.integers(2**31)))
        places = range(self.run.clips + self.rank, self.run.clips + recipe.batch_size, self.size)
        count = len(training)
        rows = np.array([_shuffled(count, recipe.seed, at // count)[at % count] for at in places])
        clips = augment(_pixels(training, rows))
        self.network.eval()  # Frozen layers keep their batch statistics too.
        self.trained.train()
        truth = on_device(training.truth[rows])
        loss = weighted_loss(_forward(self.shared, clips), truth, self.weights)
        self.optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        self.optimiser.step()
        self.losses.append(loss.detach())
        self.run.clips += recipe.batch_size

    def check(self, most_clips: int) -> None:
        self._settle_batch_statistics(most_clips)
        clips = self.task.validation.sample(most_clips)
        log_odds = torch.from_numpy(score_clips(self.network, clips))
        loss = weighted_loss(log_odds, torch.from_numpy(clips.truth), self._weights_for(clips))
        check = Check(self.run.clips, torch.stack(self.losses).mean().item(), agreed(loss.item()))
        if not math.isfinite(check.validation_loss):
            raise UsageError("training diverged: start again with a lower learning rate")
        self.run.checks.append(check)
        self.losses.clear()
        if self.run.checks_since_best == 0:
            self.run.best = {name: t.clone() for name, t in self.network.state_dict().items()}

    def save(self) -> None:
        self.run.latest = self.network.state_dict()
        self.run.optimiser = {
            f"{number}.{name}": tensor
            for number, state in self.optimiser.state_dict()["state"].items()
            for name, tensor in state.items()
        }
        if self.rank == 0:
            save_run(self.run, self.task.checkpoint)

    def _settle_batch_statistics(self, most_clips: int) -> None:
        """Measure them afresh without dropout and augmentation, as the network will be used."""
        self.network.eval()
        for layer in self.trained.children():
            if isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
                layer.reset_running_stats()
                layer.momentum = None
                layer.train()
        training = self.task.training
        _score_batches(self.network, training, _shuffled(len(training), 0, 0)[:most_clips])

    def _weights_for(self, clips: ClipSet) -> tuple[float, float]:
        positives = int(clips.truth.sum())
        if self.run.recipe.balanced and 0 < positives < len(clips):
            return loss_weights(positives / (len(clips) - positives))
        return 1.0, 1.0


def _resume(task: Task, recipe: Recipe) -> Run:
    digest = hashlib.sha256((task.training.digest() + task.validation.digest()).encode())
    for _, tensor in sorted((task.start or {}).items()):
        digest.update(tensor.cpu().numpy().tobytes())
    if not task.checkpoint.exists():
        return Run(recipe, digest.hexdigest())
    run = load_run(task.checkpoint)
    if (run.recipe, run.data) != (recipe, digest.hexdigest()):
        raise UsageError(
            f"{task.checkpoint} is a run with other "
            f"{'settings' if run.recipe != recipe else 'data'}: delete it, or write elsewhere"
        )
    return run


def _spent(run: Run, budget: Budget) -> bool:
    return (
        (budget.clips is not None and run.clips >= budget.clips)
        or (budget.minutes is not None and run.seconds >= 60 * budget.minutes)
        or run.checks_since_best >= budget.patience
    )


@lru_cache(maxsize=4)
def _shuffled(count: int, seed: int, epoch: int) -> Integers:
    return np.random.default_rng((seed, epoch)).permutation(count)


def _placed_network(recipe: Recipe, weights: Weights | None) -> nn.Sequential:
    # Initialising 55 million weights only to overwrite them takes longer than testing on a GPU.
    with torch.device("meta" if weights else "cpu"):
        network = build_network(recipe)
    if weights:
        network.to_empty(device=training_device()).load_state_dict(weights)
    network.to(training_device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
    return network


@torch.no_grad()
def _score_batches(network: nn.Module, clips: ClipSet, rows: Integers) -> torch.Tensor:
    batches = np.array_split(rows, math.ceil(len(rows) / _SCORING_BATCH))
    return torch.cat([_forward(network, _pixels(clips, batch)) for batch in batches])


def _pixels(clips: ClipSet, rows: Integers) -> torch.Tensor:
    return on_device(clips.pixels(rows)).contiguous().float()


def _forward(network: nn.Module, clips: torch.Tensor) -> torch.Tensor:
    batch = normalise(clips).to(memory_format=torch.channels_last)
    with mixed_precision(clips.device):
        log_odds: torch.Tensor = network(batch)
    return log_odds.float()[:, 0]
