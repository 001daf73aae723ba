"""A real server on loopback, and a real browser."""

import shutil
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from PIL import Image

from zelig import Gallery
from zelig.web.server import address_of, listen, new_server
from zelig.web.site import Limits, Site

_BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--use-fake-device-for-media-stream=fps=5",
    "--use-fake-ui-for-media-stream",
]
_PATIENCE_SECONDS = 60


@contextmanager
def _running(gallery, token=None, **limits):
    with listen("127.0.0.1", 0) as listener, Gallery(gallery) as opened:
        server = new_server(Site(opened, Limits(**limits), token, jobs=2))
        home = address_of(listener, None)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=home, timeout=_PATIENCE_SECONDS, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def start_site(tmp_path):
    """Starts a site, by default with no gallery file yet, and returns a client for it."""
    with ExitStack() as running:
        yield lambda gallery=tmp_path / "new.zelig", **choices: running.enter_context(
            _running(gallery, **choices)
        )


@pytest.fixture(scope="module")
def site(_enrolled_once, tmp_path_factory):
    """A site whose gallery is like `gallery_file`. Tests share it, so do not change it."""
    with _running(shutil.copy(_enrolled_once, tmp_path_factory.mktemp("site"))) as client:
        yield client


@pytest.fixture(scope="session")
def documents(samples, tmp_path_factory):
    """A folder with `mixed.tif` (ada's page, a blank one, ben's), `blank.png` and `notes.png`."""
    folder = tmp_path_factory.mktemp("documents")
    blank = Image.new("L", (900, 600), 250)
    with Image.open(samples / "ada/3.png") as ada, Image.open(samples / "ben/3.png") as ben:
        ada.save(folder / "mixed.tif", save_all=True, append_images=[blank, ben])
    blank.save(folder / "blank.png")
    (folder / "notes.png").write_text("This is no picture.")
    return folder


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    expect.set_options(timeout=1000 * _PATIENCE_SECONDS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=_BROWSER_FLAGS)


@pytest.fixture
def visit(browser, start_site):
    """Opens a view. The test fails if a script throws, or the page asks another host."""
    faults = []
    with ExitStack() as opened:

        def open_page(site, view="", **device):
            home = str(site.base_url)
            page = opened.enter_context(browser.new_context(**device)).new_page()
            page.on("pageerror", faults.append)
            page.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
            own = (home, f"blob:{home}", "data:")
            page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked))
            page.goto(home + view)
            return page

        yield open_page
    assert not faults
