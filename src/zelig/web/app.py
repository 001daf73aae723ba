"""The application: routes, pages and guards put together."""

import mimetypes
from importlib.metadata import version

from fastapi import FastAPI, Response
from fastapi.staticfiles import StaticFiles

from zelig.web.access import AccessGuard
from zelig.web.admission import AdmissionGuard
from zelig.web.documents import STATIC, document
from zelig.web.refusals import Refusal, explain_errors
from zelig.web.routes import comparing, describing, gallery, identifying, samples, sorting
from zelig.web.site import Site

_SUBJECTS = (comparing, identifying, describing, sorting, gallery, samples)
_TURNS_PER_WORKER = 2
_MOST_TURNS = 16


def create_app(site: Site) -> FastAPI:
    # FastAPI's own docs pages load their scripts from the internet.
    app = FastAPI(
        title="Zelig",
        version=version("zelig"),
        summary="Tells who wrote a piece of handwriting, and how sure that is.",
        docs_url=None,
        redoc_url=None,
        responses={"4XX": {"model": Refusal, "description": "The cause and the remedy."}},
    )
    app.state.site = site
    for subject in _SUBJECTS:
        app.include_router(subject.router, prefix="/api")
    app.add_api_route("/", _home, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/docs", _docs, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # Windows's registry may call it plain text.
    app.mount("/static", StaticFiles(directory=STATIC))
    explain_errors(app)
    at_once = min(_TURNS_PER_WORKER * (site.jobs + 1), _MOST_TURNS)
    app.add_middleware(AdmissionGuard, limits=site.limits, at_once=at_once)
    app.add_middleware(AccessGuard, token=site.token)
    return app


async def _home() -> Response:
    return document("index")


async def _docs() -> Response:
    return document("docs")
