"""`zelig traits`."""

from pathlib import Path
from typing import Annotated

import typer

from zelig.api.profiling import Profile, iter_traits
from zelig.cli.options import Batch, Paths
from zelig.cli.output import Cells, Output, note
from zelig.demographics.classes import CLASSES


def traits(
    paths: Paths,
    batch: Batch,
    output: Output,
    model: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A model from `zelig train traits`.")
    ] = None,
) -> None:
    """Estimate gender and handedness, or say why the writing does not show them.

    The probabilities suppose that both classes are equally common. The bundled model knows Latin
    script only, and is for non-commercial research.
    """
    notes = set()

    def cells(row: Profile) -> list[Cells]:
        notes.add(row.note)
        lines: list[Cells] = []
        for trait, names in CLASSES.items():
            found = getattr(row, trait)
            chances = ", ".join(f"{name} {getattr(found, name):.0%}" for name in names)
            call = found.call or f"inconclusive: {found.reason}"
            lines.append({"trait": trait, "probabilities": chances, "call": call})
        return lines

    output.show(iter_traits(paths, model=model, **batch.options), cells)
    if notes:
        note(max(notes, key=len))
