"""`zelig evaluate traits`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from zelig.cli.options import Batch
from zelig.cli.output import Output, counted, note, progress_bar
from zelig.cli.trait_options import Lines, OneTrait, PerWriter, Strokes, read_sets, show_figures
from zelig.demographics.models import BUNDLED_MODEL
from zelig.errors import UsageError
from zelig.experiments.trait_evaluation import cross_validate, evaluate_model, unseen_writers
from zelig.experiments.trait_training import describe_shapes


def evaluate_traits(
    dataset: Annotated[
        str, typer.Argument(metavar="DATASET", help="IAM-OnDB's folder, or a label table.")
    ],
    batch: Batch,
    output: Output,
    model: Annotated[
        str | None, typer.Option(metavar="FILE", help="Measure this model, or `bundled`.")
    ] = None,
    seen_too: Annotated[
        bool, typer.Option("--seen-too", help="Keep the writers that --model was fitted on.")
    ] = False,
    also: Annotated[
        list[str] | None, typer.Option(metavar="DATASET", help="Train each fold on this too.")
    ] = None,
    folds: Annotated[int, typer.Option(min=3, metavar="N", help="For cross-validation.")] = 10,
    split: Annotated[
        Literal["writer", "image"], typer.Option(help="By image, training sees the test writers.")
    ] = "writer",
    trait: OneTrait = None,
    lines: Lines = False,
    strokes: Strokes = False,
    per_writer: PerWriter = None,
    every: Annotated[
        bool, typer.Option("--all", help="Show every figure, as --json and --csv do.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For the folds.")] = 0,
) -> None:
    """Measure gender and handedness per clip, line, page and writer.

    Without --model, the bundled kind of model is cross-validated on the data set.
    """
    if model and (also or split != "writer"):
        raise UsageError("--also and --split are for cross-validation; leave out --model")
    sets = read_sets([dataset, *(also or ())], lines, strokes, per_writer)
    if model:
        file, whole = BUNDLED_MODEL if model == "bundled" else Path(model), sets[0]
        sets = [whole if seen_too else unseen_writers(whole, file)]
        if left_out := len(whole.sources) - len(sets[0].sources):
            note(f"Left out {counted(left_out, 'image')} by writers that the model was fitted on.")
        rows = evaluate_model(sets[0], file, trait, **batch.options)
    else:
        traits = sets[0].require(trait)
        samples = describe_shapes(sets, smaller=True, **batch.options)
        with progress_bar("Folds") as progress:
            rows = cross_validate(
                samples,
                sets[0].lines,
                traits,
                folds=folds,
                by_writer=split == "writer",
                seed=seed,
                progress=progress,
            )
    show_figures(output, sets, rows, every)
