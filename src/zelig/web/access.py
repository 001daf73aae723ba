"""Who may use the site: the checks of Host, Origin and token, and the headers that back them."""

import hashlib
import ipaddress
import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zelig.web.documents import document
from zelig.web.refusals import refusal, refuse

_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[^:\[\]]+))(?::(?P<port>\d{1,5}))?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Erased handwriting must not live on in a browser's cache.
    "Cache-Control": "no-store",
}


def is_loopback(host: str) -> bool:
    """By its spelling alone: whoever owns a name can make it resolve to this machine."""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def choose_token(host: str, given: str | None) -> str | None:
    return given or (None if is_loopback(host) else secrets.token_urlsafe(24))


@dataclass(frozen=True)
class AccessGuard:
    app: ASGIApp
    token: str | None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if answer := self._turn_away(Request(scope)):
            await refuse(answer, receive, send_with_headers)
        else:
            await self.app(scope, receive, send_with_headers)

    def _turn_away(self, request: Request) -> Response | None:
        host = _HOST.fullmatch(request.headers.get("host", "").lower())
        if not host or not (self.token or is_loopback(host["v6"] or host["name"])):
            return refusal(
                403,
                "this site answers only to localhost and 127.0.0.1; to use another name, "
                "start it with --token",
            )
        if _is_from_another_site(request, host[0]):
            return refusal(403, "another website may not use this one")
        if self.token and not request.scope["path"].startswith("/static/"):
            # A browser sends a cookie to every port of its host.
            return _ask_for_token(request, self.token, f"zelig-{host['port'] or 'token'}")
        return None


def _is_from_another_site(request: Request, host: str) -> bool:
    origin = request.headers.get("origin")
    if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
        return True
    # An image or a script is fetched with no Origin. Only a link to a page may come from outside.
    outside = request.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
    return outside and request.scope["path"].startswith("/api/")


def _ask_for_token(request: Request, token: str, cookie: str) -> Response | None:
    expected, at_home = _digest(token), request.scope["path"] == "/"
    if at_home and "token" in request.query_params:
        if not secrets.compare_digest(_digest(request.query_params["token"].strip()), expected):
            return document("sign-in", 401)
        # The redirect takes the token out of the address bar.
        signed_in = RedirectResponse("/", 303)
        signed_in.set_cookie(cookie, expected, httponly=True, secure=request.url.is_secure)
        return signed_in
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    shown = _digest(bearer) if scheme.lower() == "bearer" else request.cookies.get(cookie, "")
    if secrets.compare_digest(shown.encode(), expected.encode()):
        return None
    if at_home:
        return document("sign-in", 401)
    return refusal(
        401,
        "this site needs its token: reload the page and enter it, or send the header "
        "`Authorization: Bearer TOKEN`",
        {"WWW-Authenticate": "Bearer"},
    )


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
