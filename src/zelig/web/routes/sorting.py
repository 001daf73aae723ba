"""Sorting by hand: in one call, or in the steps of the Sort page, which keeps the batch itself."""

import base64
import io
import json
from collections.abc import Iterator
from functools import partial
from typing import Annotated

import numpy as np
from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from pydantic import Base64Bytes, BaseModel, Field

from zelig.api import clustering
from zelig.api.batch import Done, Failed, map_inks
from zelig.api.embedding import Embedding
from zelig.api.encoders import choose_encoder, encode
from zelig.errors import TooLargeError, UsageError
from zelig.ink.ink import Ink
from zelig.reports.html import image_uri
from zelig.reports.rows import Record, as_record, write_csv
from zelig.store.vectors import EncoderRecord
from zelig.style.encoder import load_encoder
from zelig.web.pictures import ink_excerpt
from zelig.web.replies import download, rows_reply, schema_of_rows
from zelig.web.site import ThisSite
from zelig.web.uploads import UploadedPages

router = APIRouter(tags=["Sorting"])


class ReadPage(BaseModel):
    path: str
    page: int
    encoder: str
    letters: Annotated[float, Field(gt=0, allow_inf_nan=False)]
    vector: Base64Bytes


class ReadPages(BaseModel):
    pages: list[ReadPage] = Field(min_length=1, description="Rows from `/api/sort/pages`.")


class TableRow(BaseModel):
    path: str
    page: int = 1
    hand: int | None = None
    writer: str | None = None
    doubtful: bool | None = None
    status: str | None = None
    error: str | None = None


class Table(BaseModel):
    pages: list[TableRow] = Field(min_length=1, description="Sorted pages, as corrected.")


@router.post("/cluster", response_model=schema_of_rows(clustering.SortedPage))
def cluster(site: ThisSite, sources: UploadedPages) -> Response:
    """Sort pages by hand. Each row has its `hand`, a number from 1."""
    return rows_reply(clustering.cluster(sources, jobs=site.jobs))


@router.post("/sort/pages", response_class=StreamingResponse)
def read_pages(site: ThisSite, sources: UploadedPages) -> Response:
    """A line of JSON for each page as it is read, with its style `vector` and a `picture`."""
    outcomes = map_inks(partial(_describe, choose_encoder(None)), sources, jobs=site.jobs)
    return StreamingResponse(_lines(outcomes), media_type="application/x-ndjson")


@router.post("/sort/hands", response_model=schema_of_rows(clustering.SortedPage))
def find_hands(site: ThisSite, batch: ReadPages) -> Response:
    """Sort pages that have been read already."""
    if len(batch.pages) > (most := site.limits.sorted_pages):
        raise TooLargeError(
            f"{len(batch.pages):,} pages are past the limit of {most:,} in a batch; sort fewer "
            "at a time, or use `zelig cluster`"
        )
    return rows_reply(clustering.cluster_embeddings(map(_embedding, batch.pages)))


@router.post("/sort/table", response_class=Response)
def table(sorting: Table) -> Response:
    """Sorted pages as a CSV file, which `zelig enroll --labels` reads."""
    text = io.StringIO()
    text.write("\N{BYTE ORDER MARK}")  # Or Excel garbles every name that is not ASCII.
    write_csv((row.model_dump() for row in sorting.pages), text)
    return download(text.getvalue(), "hands.csv", "text/csv")


def _describe(encoder: EncoderRecord, ink: Ink) -> Record:
    return {
        "encoder": encoder.identity,
        "letters": ink.letters,
        "vector": base64.b64encode(encode(encoder, ink).astype(np.float32).data).decode(),
        "picture": image_uri(ink_excerpt(ink)),
    }


def _lines(outcomes: Iterator[Done[Record] | Failed]) -> Iterator[str]:
    for outcome in outcomes:
        if isinstance(outcome, Done):
            facts = outcome.value
        else:
            facts = {"status": "blank"} if outcome.blank else as_record(outcome.row)
        place = as_record(outcome.place) | {"pages": outcome.page_count or 1}
        yield json.dumps(place | facts) + "\n"


def _embedding(row: ReadPage) -> Embedding:
    encoder = load_encoder(None)
    vector = np.frombuffer(row.vector, np.float32, len(row.vector) // 4)
    fits = row.encoder == encoder.identity and len(vector) == encoder.dimensions
    if not fits or not (np.abs(vector) <= 1).all():
        raise UsageError(f"the vector of {row.path} is not from this site; read the page again")
    return Embedding(**row.model_dump(exclude={"vector"}), vector=vector)
