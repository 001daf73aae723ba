"""`zelig train cleanup`."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from zelig.cli.output import note, progress_bar
from zelig.errors import MissingExtraError


def train_cleanup(
    data: Annotated[Path, typer.Argument(help="The folder that holds csafe, copiste and wills.")],
    out: Annotated[Path, typer.Option(help="The folder to write the two networks into.")],
    fonts: Annotated[Path, typer.Option(help="A folder with the model card's fonts.")] = Path(
        "/usr/share/fonts"
    ),
    steps: Annotated[int, typer.Option(min=1, help="Batches for each network.")] = 4500,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Rebuild the networks that tell handwriting from other marks, and which way up it is."""
    if not find_spec("torch"):
        raise MissingExtraError("training needs PyTorch: pip install 'zelig[train]'")
    from zelig.ink.training.fitting import fit_cleanup

    with progress_bar("Training") as progress:
        fit_cleanup(data, fonts, out, steps, seed, progress)
    note(f"Wrote the networks into {out}")
