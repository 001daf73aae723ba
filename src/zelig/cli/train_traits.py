"""`zelig train traits`."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from zelig.api.outputs import OutputGuard
from zelig.cli.options import Batch
from zelig.cli.output import OptionGroup, Output, ProgressBar, note
from zelig.cli.trait_options import (
    Lines,
    OneTrait,
    PerWriter,
    Strokes,
    read_sets,
    require_torch,
    show_figures,
)
from zelig.demographics.classes import Trait
from zelig.demographics.recipes import Architecture, Recipe, budget_for, for_transfer, narrowed
from zelig.demographics.shape_model import save_shape_model
from zelig.demographics.splits import FEWEST_GROUPS, SplitBy
from zelig.errors import UsageError
from zelig.experiments.trait_data import TraitSet, cached_corpus
from zelig.experiments.trait_training import train_shape_model


def _number(text: str, lowest: float = 0) -> Any:
    return typer.Option(min=lowest, metavar="N", help=text)


@dataclass
class NetworkOptions(OptionGroup):
    """Any of these asks for one of the paper's networks. What is left open is as in the paper."""

    network: Annotated[
        Architecture | None, typer.Option(help="Train the paper's Figure 2, or its Figure 3.")
    ] = None
    width: Annotated[float | None, _number("The share of each layer's channels.")] = None
    minutes: Annotated[float | None, _number("Stop after this long, counting past runs.")] = None
    epochs: Annotated[float | None, _number("Stop after so many passes.")] = None
    learning_rate: Annotated[float | None, _number("Adam's.")] = None
    batch_size: Annotated[int | None, _number("Clips a step, over all processes.", 2)] = None
    weight_decay: Annotated[float | None, _number("Adam's.")] = None
    dropout: Annotated[float | None, _number("The rate of every dropout layer.")] = None
    skewed: Annotated[
        bool, typer.Option("--skewed", help="Both loss weights 1, for a skewed test set.")
    ] = False
    split: Annotated[
        SplitBy | None, typer.Option(help="What the test shares with no other part: by writer.")
    ] = None
    transfer: Annotated[
        Path | None, typer.Option(metavar="CHECKPOINT", help="Fine-tune this trained network.")
    ] = None
    layers: Annotated[int | None, _number("With --transfer: train only the last N.", 1)] = None
    search: Annotated[
        bool, typer.Option("--search", help="With --transfer: find N as the paper does.")
    ] = False

    def check(self) -> None:
        if not self.transfer and (self.layers or self.search):
            raise UsageError("--layers and --search need --transfer CHECKPOINT")
        if self.transfer and (self.network or self.width):
            raise UsageError("--transfer keeps its checkpoint's network and width; leave them out")
        if self.layers and self.search:
            raise UsageError("choose one of --layers and --search")
        if not all(math.isfinite(n) for n in vars(self).values() if isinstance(n, float)):
            raise UsageError("the network's settings must be finite numbers")

    def recipe(self, source: Recipe | None, seed: int) -> Recipe:
        width = 1.0 if self.width is None else self.width
        usual = (
            for_transfer(source, seed) if source else narrowed(self.network or "iam", width, seed)
        )
        names = ("learning_rate", "batch_size", "weight_decay", "dropout")
        given = {name: value for name in names if (value := getattr(self, name)) is not None}
        layers = self.layers or usual.trained_layers
        return replace(usual, **given, trained_layers=layers, balanced=not self.skewed)


def train_traits(
    datasets: Annotated[
        list[str], typer.Argument(metavar="DATASET", help="IAM-OnDB's folder, or label tables.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the model.")],
    choices: NetworkOptions,
    batch: Batch,
    output: Output,
    trait: OneTrait = None,
    lines: Lines = False,
    strokes: Strokes = False,
    per_writer: PerWriter = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For a network's run.")] = 0,
) -> None:
    """Fit a model for `zelig traits --model`.

    By default it is of the bundled kind: it learns from all the data sets, and is calibrated on
    the first. --network, or any option from there to --search, trains one of the paper's networks
    on one data set. The same command carries on a run that was stopped.
    """
    choices.check()
    sets = read_sets(datasets, lines, strokes, per_writer)
    named = [Path(one, "labels.csv") if Path(one).is_dir() else one for one in datasets]
    guard = OutputGuard(named, choices.transfer or [], *(data.sources for data in sets))
    guard.check(out)
    guard.check(f"{out}.checkpoint")
    if choices != NetworkOptions():
        _train_network(sets, trait, choices, seed, out, batch, output)
        return
    model = train_shape_model(sets, trait, **batch.options)
    save_shape_model(model, out)
    summary = [
        {"file": str(out), "trait": name, "writers": len(model.writers)}
        | {"calls_right": calibration.calls_right}
        for name, calibration in model.calibrations.items()
    ]
    output.show([*(failure for data in sets for failure in data.failures), *summary])
    note(f"Use it with: zelig traits PATH --model {out}")


def _train_network(
    sets: list[TraitSet],
    trait: Trait | None,
    choices: NetworkOptions,
    seed: int,
    out: Path,
    batch: Batch,
    output: Output,
) -> None:
    if len(sets) > 1:
        raise UsageError("a network trains on one data set; join the label tables")
    require_torch()
    from zelig.demographics.checkpoints import load_run
    from zelig.demographics.devices import process_group, rank_and_size
    from zelig.experiments.trait_networks import Job

    start = load_run(choices.transfer) if choices.transfer else None
    if start and not start.best:
        raise UsageError(f"{choices.transfer} is of a run that had no check yet; let it train on")
    recipe, split = choices.recipe(start.recipe if start else None, seed), choices.split or "writer"
    trait = sets[0].require(trait, FEWEST_GROUPS if split == "writer" else 1)[0]
    corpus = cached_corpus(sets[0], Path(f"{out}.clips"), **batch.options)
    parts = corpus.clips(trait).split(split, seed)
    budget = budget_for(len(parts[0]), choices.epochs, choices.minutes)
    bar = ProgressBar("Clips seen")
    with process_group():
        is_first = rank_and_size()[0] == 0
        job = Job(
            trait, *parts, out, budget, lambda at: bar(at.clips, budget.clips) if is_first else None
        )
        attempts = job.search(recipe, start) if start and choices.search else []
        run = attempts[-1].run if attempts else job.train(recipe, start)
    if not is_first:
        return
    show_figures(output, sets, job.finish(run, split == "writer"))
    for attempt in attempts:
        note(f"{attempt.name}: training error {attempt.training_error:.1%}")
    state = "levelled off" if run.checks_since_best >= budget.patience else "not levelled off"
    note(
        f"{run.clips:,} clips in {run.seconds / 60:.1f} minutes ({run.cpu_seconds / 60:.1f} of "
        f"processor time); the validation loss has {state}. The test was split by {split}.\n"
        f"Use it with: zelig traits PATH --model {out}"
    )
