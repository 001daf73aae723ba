"""`zelig embed`."""

from contextlib import closing
from typing import Annotated

import typer

from zelig.api.embedding import iter_embed, saving_vectors
from zelig.cli.options import Batch, EncoderPath, Paths
from zelig.cli.output import Output, note


def embed(
    paths: Paths,
    out: Annotated[str, typer.Option(metavar="F.npz", help="Where to write the vectors.")],
    batch: Batch,
    output: Output,
    encoder: EncoderPath = None,
) -> None:
    """Write style vectors, for use elsewhere.

    The file holds `vectors` (a row for each page that could be used), `paths`, `pages` and
    `encoder`. The dot product of two vectors is their score.
    """
    with closing(saving_vectors(iter_embed(paths, encoder=encoder, **batch.options), out)) as rows:
        output.show(rows, lambda row: [{"letters": round(row.letters)}])
    note(f"Wrote {out}.")
