"""Choosing the style encoder, and keeping a gallery's vectors in step with it."""

import os
from functools import partial
from itertools import islice
from pathlib import Path

from zelig.api.batch import WorkerOptions
from zelig.api.workers import map_items
from zelig.arrays import Floats
from zelig.errors import ModelError
from zelig.ink.ink import Ink
from zelig.store.database import Database
from zelig.store.inks import PackedInk, stored_inks
from zelig.store.vectors import (
    EncoderRecord,
    ids_to_encode,
    read_encoder,
    stage_vectors,
    switch_encoder,
)
from zelig.style.encoder import load_encoder

EncoderChoice = str | os.PathLike[str] | None

BUNDLED = "bundled"
_VECTORS_PER_COMMIT = 64


def choose_encoder(choice: EncoderChoice) -> EncoderRecord:
    file = None if choice in (None, BUNDLED) else str(Path(choice or "").absolute())
    return EncoderRecord(load_encoder(file).identity, file)


def encode(encoder: EncoderRecord, ink: Ink) -> Floats:
    """The style vector. Safe in a worker, which might find another model under the same name."""
    loaded = load_encoder(encoder.file)
    if loaded.identity != encoder.identity:
        raise ModelError(
            f"a worker's copy of the encoder {encoder.file or BUNDLED} differs from this "
            "program's; give every machine the same file and release of Zelig"
        )
    return loaded.encode(ink)


def encoder_of(database: Database, choice: EncoderChoice, options: WorkerOptions) -> EncoderRecord:
    """The chosen encoder, or else the gallery's own, once all stored vectors come from it."""
    with database.reading() as connection:
        current = read_encoder(connection)
    if choice is None and current and current.file:
        if not Path(current.file).exists():
            raise ModelError(
                f"the gallery was encoded with {current.file}, which is gone; say where it is now "
                f"with --encoder, or go back to Zelig's own with --encoder {BUNDLED}"
            )
        choice = current.file
    wanted = choose_encoder(choice)
    switched = wanted == current
    # Another program may add pages meanwhile, so go round until none is left.
    while not switched:
        with database.writing() as connection:
            switched = switch_encoder(connection, wanted)
        if not switched:
            _reencode(database, wanted, options)
    return wanted


def _reencode(database: Database, encoder: EncoderRecord, options: WorkerOptions) -> None:
    with database.reading() as connection:
        ids = ids_to_encode(connection, encoder.identity)
    vectors = map_items(
        partial(_encode_stored, encoder),
        stored_inks(database, ids),
        options.get("jobs"),
        options.get("scheduler"),
    )
    done = 0
    while group := list(islice(vectors, _VECTORS_PER_COMMIT)):
        with database.writing() as connection:
            stage_vectors(connection, encoder.identity, group)
        done += len(group)
        if progress := options.get("progress"):
            progress(done, len(ids))


def _encode_stored(encoder: EncoderRecord, stored: tuple[int, PackedInk]) -> tuple[int, Floats]:
    page_id, ink = stored
    return page_id, encode(encoder, ink.unpack())
