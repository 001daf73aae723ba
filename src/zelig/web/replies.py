"""Results as responses, with the fields that `--json` prints."""

import json
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar, get_type_hints

from fastapi import HTTPException, Response
from pydantic import BaseModel, create_model

from zelig.api.batch import Failed, map_pages
from zelig.api.rows import Failure
from zelig.reading.page import Page
from zelig.reading.sources import Source
from zelig.reports.rows import Record, as_record
from zelig.web.site import Site

Row = TypeVar("Row")


def record_reply(row: object) -> Response:
    return _json(as_record(row))


def rows_reply(rows: Sequence[object]) -> Response:
    return _json([as_record(row) for row in some_usable(rows)])


def some_usable(rows: Sequence[Row]) -> Sequence[Row]:
    """A page that cannot be used keeps its place in the list, unless no page can."""
    failures = [row.error for row in rows if isinstance(row, Failure)]
    if failures and len(failures) == len(rows):
        others = f" ({len(rows) - 1:,} more failed too)" if len(rows) > 1 else ""
        raise HTTPException(413 if "past the limit" in failures[0] else 422, failures[0] + others)
    return rows


def page_reply(site: Site, function: Callable[[Page], Record], source: Source) -> Response:
    """`function` of one page, in a worker, and the file's number of `pages`."""
    (outcome,) = map_pages(function, source, jobs=site.jobs)
    if isinstance(outcome, Failed):
        raise outcome.error
    return _json(outcome.value | {"pages": outcome.page_count})


def download(text: str, name: str, media_type: str) -> Response:
    """`name` is ours, never the user's, since it goes into a header."""
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text.encode(errors="replace"), headers=disposition, media_type=media_type)


@cache
def schema_of(row: type) -> type[BaseModel]:
    """For the API's docs: the fields of a result that reach JSON."""
    types = get_type_hints(row)
    shown: Any = {field.name: (types[field.name], ...) for field in fields(row) if field.repr}
    model: type[BaseModel] = create_model(row.__name__, **shown)
    return model


def schema_of_rows(row: type) -> Any:
    either: Any = schema_of(row) | Failure
    return list[either]


def _json(value: object) -> Response:
    return Response(json.dumps(value), media_type="application/json")
