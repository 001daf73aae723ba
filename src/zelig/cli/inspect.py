"""`zelig inspect`."""

from typing import Annotated

import typer

from zelig.api.inspecting import iter_inspect
from zelig.cli.options import Batch, Paths
from zelig.cli.output import Output


def inspect(
    paths: Paths,
    out: Annotated[str, typer.Option(metavar="F.png", help="Where to write the picture.")],
    batch: Batch,
    output: Output,
) -> None:
    """Draw what was taken as handwriting, what was left out, and the lines and words.

    Several pages give F-1.png, F-2.png and so on.
    """
    output.show(iter_inspect(paths, out=out, **batch.options))
