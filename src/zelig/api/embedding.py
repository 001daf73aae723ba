"""Style vectors, for use elsewhere."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Unpack

import numpy as np

from zelig.api.batch import BatchOptions, Failed, Inputs, Progress, map_inks
from zelig.api.encoders import EncoderChoice, choose_encoder, encode
from zelig.api.outputs import OutputGuard
from zelig.api.rows import Failure, PageRow, place_of
from zelig.arrays import Floats
from zelig.files import written_whole
from zelig.ink.ink import Ink
from zelig.store.database import Database
from zelig.store.pages import StoredPage, count_pages, page_groups
from zelig.store.vectors import EncoderRecord, read_vectors, require_encoder


@dataclass(frozen=True, kw_only=True)
class Embedding(PageRow):
    encoder: str
    """Vectors can be compared only if this is the same."""
    letters: float
    """Roughly how much writing the vector comes from."""
    vector: Floats = field(repr=False, compare=False)
    """float32, of length 1. The dot product of two is their score."""


def embed(
    inputs: Inputs,
    *,
    out: str | os.PathLike[str] | None = None,
    encoder: EncoderChoice = None,
    **options: Unpack[BatchOptions],
) -> list[Embedding | Failure]:
    """The style vector of each page. With `out`, they are also saved as a NumPy `.npz` file."""
    return list(iter_embed(inputs, out=out, encoder=encoder, **options))


def iter_embed(
    inputs: Inputs,
    *,
    out: str | os.PathLike[str] | None = None,
    encoder: EncoderChoice = None,
    **options: Unpack[BatchOptions],
) -> Iterator[Embedding | Failure]:
    chosen = choose_encoder(encoder)
    rows = _embeddings(chosen, inputs, options)
    if out is None:
        return rows
    OutputGuard(inputs, chosen.file or []).check(out)
    return _saving_vectors(rows, out)


def _embeddings(
    chosen: EncoderRecord, inputs: Inputs, options: BatchOptions
) -> Iterator[Embedding | Failure]:
    for outcome in map_inks(partial(_vector_and_letters, chosen), inputs, **options):
        if isinstance(outcome, Failed):
            yield outcome.row
        else:
            vector, letters = outcome.value
            yield Embedding(
                **outcome.place, encoder=chosen.identity, letters=letters, vector=vector
            )


def stored_embeddings(
    database: Database, encoder: str, named: bool | None, progress: Progress | None
) -> Iterator[tuple[StoredPage, Embedding]]:
    with database.reading() as connection:
        done, total = 0, count_pages(connection, named=named)
    for group in page_groups(database, None, named):
        by_id = {page.id: page for page in group}
        with database.reading() as connection:
            require_encoder(connection, encoder)
            ids, vectors = read_vectors(connection, by_id)
        for page, vector in zip(map(by_id.__getitem__, ids.tolist()), vectors, strict=True):
            place = place_of(page)
            yield page, Embedding(**place, encoder=encoder, letters=page.letters, vector=vector)
            done += 1
            if progress:
                progress(done, max(done, total))


def _saving_vectors(
    rows: Iterable[Embedding | Failure], out: str | os.PathLike[str]
) -> Iterator[Embedding | Failure]:
    """Pass the rows on, and write `out` after the last, if any has a vector.

    Until then the vectors wait on disk, not in memory.
    """
    paths, pages, encoder = [], [], ""
    with tempfile.TemporaryFile() as spool:
        for row in rows:
            if isinstance(row, Embedding):
                spool.write(row.vector.astype(np.float32).tobytes())
                paths.append(row.path)
                pages.append(row.page)
                encoder = row.encoder
            yield row
        if paths:
            spool.flush()
            vectors = np.memmap(spool, np.float32, "r").reshape(len(paths), -1)
            with written_whole(out) as draft, draft.open("wb") as archive:
                np.savez(archive, vectors=vectors, paths=paths, pages=pages, encoder=encoder)


def _vector_and_letters(encoder: EncoderRecord, ink: Ink) -> tuple[Floats, float]:
    return encode(encoder, ink), ink.letters
