"""`zelig embed`."""

from typing import Annotated

import typer

from zelig.api.embedding import iter_embed
from zelig.cli.options import Batch, EncoderPath, Paths
from zelig.cli.output import Output, counted, note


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
    rows = iter_embed(paths, out=out, encoder=encoder, **batch.options)
    output.show(rows, lambda row: [{"letters": round(row.letters)}])
    vectors = output.shown - output.failures
    note(f"Wrote {counted(vectors, 'vector')} to {out}." if vectors else f"Did not write {out}.")
