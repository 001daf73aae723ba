"""The HTML pages. They come from memory, so that they never wait for a thread."""

from functools import cache
from pathlib import Path

from starlette.responses import HTMLResponse

STATIC = Path(__file__).parent / "static"


def document(name: str, status: int = 200) -> HTMLResponse:
    return HTMLResponse(_read(name), status)


@cache
def _read(name: str) -> bytes:
    return (STATIC / f"{name}.html").read_bytes()
