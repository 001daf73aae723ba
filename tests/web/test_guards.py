"""Who may use the site, and how much."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from zelig.web.access import choose_token
from zelig.web.routes import describing

_FILE = {"file": ("a.png", b"x" * 3000)}


def test_another_site_can_neither_read_nor_change(site):
    for headers in (
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ):
        assert site.get("/api/gallery/pages/1/ink.png", headers=headers).status_code == 403
        erasing = site.post("/api/gallery/remove", json={"writer": "ada"}, headers=headers)
        assert erasing.status_code == 403
    own = {"Origin": str(site.base_url).rstrip("/")}
    assert site.get("/api/gallery/pages", headers=own).json()["total"] == 6
    assert site.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.1", "office.example"])
def test_any_address_but_loopback_gets_a_token(host):
    assert len(choose_token(host, None)) >= 32
    assert choose_token(host, "mine") == "mine"
    assert choose_token("127.0.0.1", None) is None


def test_a_token_is_asked_of_everyone(start_site):
    site = start_site(token="sesame")
    for path in (
        "/",
        "/?token=wrong",
        "/api/gallery",
        "/openapi.json",
        "/api/gallery?token=sesame",
    ):
        assert site.get(path).status_code == 401
    assert site.get("/api/gallery", headers={"Authorization": "Bearer wrong"}).status_code == 401
    assert site.get("/api/gallery", headers={"Authorization": "Bearer sesame"}).status_code == 200
    assert site.get("/?token=sesame").headers["location"] == "/"
    assert site.get("/api/gallery").status_code == 200


def test_too_many_bytes(start_site):
    site = start_site(upload_bytes=2000)
    form = site.build_request("POST", "/api/measure", files=_FILE)
    kind = {"Content-Type": form.headers["Content-Type"]}
    undeclared = site.post("/api/measure", content=iter([form.read()]), headers=kind)
    for answer in (site.send(form), undeclared):
        assert answer.status_code == 413
        assert "limit of 0.002 MB" in answer.json()["error"]


def test_too_many_pages(start_site, documents):
    site, tiff = start_site(pages=2, sorted_pages=1), (documents / "mixed.tif").read_bytes()
    answer = site.post("/api/enroll", files={"file": tiff})
    assert answer.status_code == 413
    assert "3 pages are past the limit of 2" in answer.json()["error"]
    assert site.post("/api/compare", files={"questioned": b"x", "known": tiff}).status_code == 413
    assert site.post("/api/traits", files=[("file", b"x")] * 1001).status_code == 413
    row = {"path": "a", "page": 1, "encoder": "", "letters": 1, "vector": ""}
    assert site.post("/api/sort/hands", json={"pages": [row, row]}).status_code == 413


def test_a_full_queue_refuses_work_but_not_the_home_page(start_site, monkeypatch):
    begun, released = threading.Event(), threading.Event()

    def slow_traits(*arguments, **options):
        begun.set()
        released.wait(60)
        return []

    monkeypatch.setattr(describing.profiling, "traits", slow_traits)
    site = start_site(queue=1)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(site.post, "/api/traits", files=_FILE)
        begun.wait(60)
        refused, home = site.post("/api/traits", files=_FILE), site.get("/")
        released.set()
    assert (first.result().status_code, refused.status_code, home.status_code) == (200, 429, 200)
    assert "busy" in refused.json()["error"]
    assert site.post("/api/traits", files=_FILE).status_code == 200
