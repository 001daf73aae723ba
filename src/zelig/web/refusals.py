"""Every refusal is a status and `{"error": message}`."""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Send

from zelig.errors import GalleryError, ModelError, TooLargeError, UsageError, ZeligError

_STATUSES = {TooLargeError: 413, UsageError: 400, GalleryError: 409, ModelError: 500}
_LINGER_SECONDS = 10


class Refusal(BaseModel):
    error: str


def refusal(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps({"error": message}), status, headers, "application/json")


async def refuse(answer: Response, receive: Receive, send: Send) -> None:
    """Answer at once, then let the body pass: a client that is cut off never sees the answer."""
    status, headers = answer.status_code, answer.raw_headers
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": answer.body, "more_body": True})
    with suppress(TimeoutError):
        async with asyncio.timeout(_LINGER_SECONDS):
            while (await receive()).get("more_body"):
                pass
    await send({"type": "http.response.body"})


def explain_errors(app: FastAPI) -> None:
    for kind in (ZeligError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _explain)


async def _explain(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        # The form parser has its own limit on the number of files, and calls that a 400.
        status = 413 if error.detail.startswith("Too many") else error.status_code
        return refusal(status, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        problems = (f"{'.'.join(map(str, one['loc'][1:]))}: {one['msg']}" for one in error.errors())
        return refusal(422, f"{next(problems).lstrip(': ')}; see /docs")
    if isinstance(error, ZeligError):
        status = next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)
        return refusal(status, str(error))
    return refusal(500, "a fault in Zelig; the window where the site was started has the details")
