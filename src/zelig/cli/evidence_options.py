"""Options of the commands that weigh evidence."""

from pathlib import Path
from typing import Annotated

import typer

PopulationPath = Annotated[
    Path | None,
    typer.Option("--population", metavar="FILE", help="From `zelig train calibration`."),
]
ReportPath = Annotated[
    Path | None, typer.Option("--report", metavar="FILE", help="Also write an HTML report.")
]
