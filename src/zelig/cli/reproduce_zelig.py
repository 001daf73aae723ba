"""`zelig reproduce zelig`."""

from pathlib import Path
from typing import Annotated

import typer

from zelig.cli.options import Workers
from zelig.cli.output import Output, note, progress_bar
from zelig.experiments.zelig_corpora import load_corpora
from zelig.experiments.zelig_paper import reproduce
from zelig.experiments.zelig_report import REPORT, pivoted, write_report
from zelig.files import check_writable


def reproduce_zelig(
    iam: Annotated[str, typer.Argument(metavar="IAM_FOLDER", help="Holds xml/, and forms/ too.")],
    workers: Workers,
    output: Output,
    images: Annotated[
        str | None,
        typer.Option(
            metavar="DATASET",
            help="Pages to measure. By default iam-pages beside IAM_FOLDER, or else its forms.",
        ),
    ] = None,
    out: Annotated[
        str, typer.Option(metavar="FOLDER", help="Where to write the report and its tables.")
    ] = "zelig-paper",
    draws: Annotated[
        int, typer.Option(min=1, metavar="N", help="Draws of writers and pages.")
    ] = 10,
) -> None:
    """Run the ZELIG paper's experiments, from IAM's XML and from images."""
    check_writable(Path(out, REPORT))
    corpora = load_corpora(iam, images, **workers.options)
    with progress_bar("Experiments") as progress:
        result = reproduce(corpora, draws, progress)
    write_report(result, out)
    output.show(pivoted(result.classifiers) if output.for_people else result.classifiers)
    note(f"Wrote {Path(out, REPORT)} and its CSV tables.")
