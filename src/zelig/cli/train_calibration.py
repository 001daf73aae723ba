"""`zelig train calibration`."""

from pathlib import Path
from typing import Annotated

import typer

from zelig.api.outputs import OutputGuard
from zelig.cli.options import Batch, EncoderPath
from zelig.cli.output import Cells, Output, note
from zelig.cli.train_encoder import HoldOut
from zelig.evidence.performance import Performance
from zelig.experiments import calibration


def train_calibration(
    datasets: Annotated[
        list[str],
        typer.Argument(metavar="DATASET", help="Label tables, or folders for each writer."),
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the population.")],
    batch: Batch,
    output: Output,
    description: Annotated[
        str | None, typer.Option(metavar="TEXT", help="What reports call this population.")
    ] = None,
    pairs_from: Annotated[
        list[str] | None,
        typer.Option(metavar="DATASET", help="Also fit on these pairs, but keep no writer."),
    ] = None,
    made_up: Annotated[
        int, typer.Option(min=0, max=200, metavar="N", help="Add this many synthetic writers.")
    ] = 0,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Do not lean on the bundled calibration.")
    ] = False,
    hold_out: HoldOut = None,
    encoder: EncoderPath = None,
) -> None:
    """Fit likelihood ratios to your own population, and measure them by writer."""
    OutputGuard([*datasets, *(pairs_from or ())]).check(out)
    fitted = calibration.train_calibration(
        datasets,
        pairs_from=pairs_from or (),
        made_up=made_up,
        from_scratch=from_scratch,
        hold_out=hold_out or (),
        description=description,
        encoder=encoder,
        **batch.options,
    )
    population = fitted.population
    population.save(out)
    summary = {"file": str(out), "population": population.identity, "writers": fitted.writers}
    output.show([*fitted.failures, {**summary, "pages": fitted.pages}])
    if output.for_people:
        note("\nCross-validated by writer:")
        output.show([one for one in population.performances if one], _performance_lines)
    note(f"Use it with --population {out}" + (f" --encoder {encoder}" if encoder else ""))


def _performance_lines(one: Performance) -> list[Cells]:
    return [
        {
            "amounts": one.amounts,
            "true pairs": one.same_pairs,
            "false pairs": one.different_pairs,
            "Cllr": one.cllr,
            "log10 bounds": "{:+.1f} to {:+.1f}".format(*one.bounds),
        }
    ]
