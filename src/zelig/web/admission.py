"""How much the site takes on: the size of a request, and the queue for the workers."""

import asyncio
from contextlib import AsyncExitStack

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zelig.web.refusals import refusal, refuse
from zelig.web.site import MEGABYTE, Limits


class AdmissionGuard:
    """Lets a few requests with a body work at a time. The others hold no thread as they wait."""

    def __init__(self, app: ASGIApp, limits: Limits, at_once: int) -> None:
        self._app = app
        self._limits = limits
        self._turns = asyncio.Semaphore(at_once)
        self._admitted = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "POST":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        is_upload = headers.get("content-type", "").lower().startswith("multipart/form-data")
        most = self._limits.upload_bytes if is_upload else self._limits.json_bytes
        if int(headers.get("content-length", 0)) > most:
            await refuse(refusal(413, _too_large(most)), receive, send)
        elif self._admitted >= self._limits.queue:
            busy = f"the site is busy with {self._admitted} other requests; try again in a moment"
            await refuse(refusal(429, busy, {"Retry-After": "2"}), receive, send)
        else:
            self._admitted += 1
            try:
                await self._serve(scope, receive, send, most)
            finally:
                self._admitted -= 1

    async def _serve(self, scope: Scope, receive: Receive, send: Send, most: int) -> None:
        received, complete = 0, False

        async def receive_then_wait() -> Message:
            """The turn is taken after the last byte, so a slow upload delays nobody."""
            nonlocal received, complete
            if complete:
                return await receive()
            message = await self._next_part(receive)
            received += len(message.get("body", b""))
            if received > most:
                raise HTTPException(413, _too_large(most))
            complete = not message.get("more_body")
            if complete:
                await turn.enter_async_context(self._turns)
            return message

        async with AsyncExitStack() as turn:
            await self._app(scope, receive_then_wait, send)

    async def _next_part(self, receive: Receive) -> Message:
        try:
            async with asyncio.timeout(self._limits.silent_seconds):
                return await receive()
        except TimeoutError:
            raise HTTPException(408, "the upload stalled; send it again") from None


def _too_large(most: int) -> str:
    return (
        f"the request is past the limit of {most / MEGABYTE:g} MB; send fewer or smaller files "
        "at a time"
    )
