"""What the commands that train and measure models of gender and handedness share."""

import os
from collections.abc import Iterable
from importlib.util import find_spec
from typing import Annotated

import typer

from zelig.cli.output import Cells, Output, counted, note
from zelig.demographics.classes import Trait
from zelig.errors import MissingExtraError
from zelig.experiments.trait_data import TraitSet, read_trait_set
from zelig.experiments.trait_figures import Figures

Lines = Annotated[
    bool, typer.Option("--lines", help="Each image of a label table is one line, not a page.")
]
Strokes = Annotated[
    bool, typer.Option("--strokes", help="Draw IAM-OnDB's lines from its stroke XML.")
]
OneTrait = Annotated[Trait | None, typer.Option("--trait", help="Only this one.")]
PerWriter = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Read at most this many images a writer.")
]

_HEADLINES = ("accuracy", "balanced_accuracy", "f1_macro", "auc", "calibration_error")


def require_torch() -> None:
    if not find_spec("torch"):
        raise MissingExtraError("training a network needs PyTorch: pip install 'zelig[train]'")
    # Without huge pages, up to a third of a processor's training time goes on page faults.
    os.environ.setdefault("THP_MEM_ALLOC_ENABLE", "1")


def read_sets(
    paths: Iterable[str], lines: bool, strokes: bool, per_writer: int | None
) -> list[TraitSet]:
    sets = [read_trait_set(path, lines=lines, strokes=strokes) for path in paths]
    for data in sets:
        if nameless := sum(not source.writer for source in data.sources):
            note(f"{data.name}: {counted(nameless, 'file')} with no writer, each taken as its own.")
    return [data.limited(per_writer) for data in sets] if per_writer else sets


def show_figures(
    output: Output, sets: Iterable[TraitSet], rows: Iterable[Figures], every: bool = False
) -> None:
    """The pages that could not be used, and then the figures."""

    def cells(row: Figures) -> list[Cells]:
        about = {"trait": row.trait, "per": row.level, "test set": row.test_set, "n": row.samples}
        lines: list[Cells] = [
            {
                "figure": name.replace("_", " "),
                "% (95% interval)": str(one),
                "majority": None if one.majority is None else f"{100 * one.majority:.1f}",
            }
            for name, one in row.figures.items()
            if every or name in _HEADLINES or (name.startswith("call") and one.value > 0)
        ]
        return [{**about, **lines[0]}, *lines[1:]]

    output.show([*(failure for data in sets for failure in data.failures), *rows], cells)
