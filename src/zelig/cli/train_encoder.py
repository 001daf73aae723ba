"""`zelig train encoder`."""

from pathlib import Path
from typing import Annotated

import typer

from zelig.api.outputs import OutputGuard
from zelig.cli.options import Batch, EncoderPath
from zelig.cli.output import Output, note
from zelig.experiments import encoder_training
from zelig.style.encoder import load_encoder

HoldOut = Annotated[
    list[str] | None,
    typer.Option(metavar="DATASET", help="Leave out the writers that this data set queries."),
]


def train_encoder(
    datasets: Annotated[
        list[str],
        typer.Argument(
            metavar="DATASET", help="Label tables, folders for each writer, or folders of pages."
        ),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the encoder.")],
    batch: Batch,
    output: Output,
    from_scratch: Annotated[
        bool,
        typer.Option("--from-scratch", help="Fit a new encoder. Best with 200 writers or more."),
    ] = False,
    unnamed: Annotated[
        bool, typer.Option("--unnamed", help="Folders and labels do not name writers.")
    ] = False,
    hold_out: HoldOut = None,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For the training views.")] = 0,
    encoder: EncoderPath = None,
) -> None:
    """Adapt the style encoder to your own collection, with or without writer names."""
    OutputGuard(datasets).check(out)
    trained = encoder_training.train_encoder(
        datasets,
        from_scratch=from_scratch,
        start=encoder,
        named=not unnamed,
        hold_out=hold_out or (),
        seed=seed,
        **batch.options,
    )
    trained.encoder.save(out)
    summary = {"file": str(out), "encoder": load_encoder(out).identity}
    output.show(
        [*trained.failures, {**summary, "writers": trained.writers, "pages": trained.pages}]
    )
    note(f"Use it with --encoder {out}")
