"""Every flow of the site, in headless Chromium."""

import csv
import math
import re
import shutil

from playwright.sync_api import expect

from zelig import Gallery

PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
MARKUP = '<img src=x onerror="throw 1"> & Zoë'
_HAND_OVER = """async ([kind, name]) => {
  const transfer = new DataTransfer();
  transfer.items.add(new File([await (await fetch("/api/samples/1/1.png")).blob()], name));
  document.querySelector(".dropzone").dispatchEvent(kind === "paste"
    ? new ClipboardEvent(kind, { clipboardData: transfer, bubbles: true })
    : new DragEvent(kind, { dataTransfer: transfer, bubbles: true }));
}"""


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def choose(page, button, files, scope=None):
    with page.expect_file_chooser() as chooser:
        press(scope or page, button)
    chooser.value.set_files(files)


def downloaded(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path().read_text("utf-8-sig")


def name_writer(page, name):
    page.get_by_role("dialog").get_by_label("Writer", exact=True).fill(name)
    page.keyboard.press("Enter")


def test_your_handwriting(visit, start_site, documents):
    page = visit(start_site())
    page.get_by_role("button", name="Try Ada").press("Enter")
    expect(page.get_by_role("img", name="The ink that was found")).to_be_visible()
    expect(page.get_by_role("img", name="What was measured")).to_be_visible()
    expect(page.locator(".readings li").first).to_contain_text(re.compile(r"Slant.*°.*than \d+%"))
    expect(page.locator(".traits")).to_contain_text(re.compile("Female.*%.*Left-handed.*tendency"))
    expect(page.get_by_text("Toy input")).to_have_count(0)

    press(page, "Try another sample")
    choose(page, "Choose a file", documents / "notes.png")
    expect(page.get_by_role("alert")).to_contain_text("notes.png")

    press(page, "Try another sample")
    choose(page, "Choose a file", documents / "mixed.tif")
    press(page, "Next page")
    expect(page.locator(".notice.warning")).to_contain_text(re.compile("no handwriting", re.I))


def test_drawing_photographing_pasting_and_dropping(visit, start_site):
    page = visit(start_site())
    press(page, "Draw")
    pad = page.get_by_label("Drawing area").bounding_box()
    page.mouse.move(pad["x"] + 50, pad["y"] + 100)
    page.mouse.down()
    for step in range(20):
        page.mouse.move(pad["x"] + 50 + 9 * step, pad["y"] + 100 + 25 * math.sin(2 * step))
    page.mouse.up()
    press(page, "Use this drawing")
    expect(page.get_by_text("Toy input")).to_be_visible()
    expect(page.get_by_role("img", name="The ink that was found")).to_be_visible()

    page.get_by_role("link", name="Compare").click()
    for way in ("paste", "drop"):
        page.evaluate(_HAND_OVER, [way, f"{way}.png"])
    questioned = page.get_by_role("region", name="Questioned")
    expect(questioned.get_by_role("img", name="paste.png")).to_be_visible()
    expect(page.get_by_role("region", name="Known").get_by_role("img")).to_be_visible()

    press(page, "Remove paste.png")
    press(questioned, "Take a photo")
    press(page, "Take the photo")
    expect(questioned.get_by_role("img", name="photo.png")).to_be_visible()


def test_compare(visit, start_site):
    page = visit(start_site(), "#/compare", viewport={"width": 1280, "height": 1400})
    press(page, "Different writers")
    expect(page.locator(".comparison h2")).to_contain_text("support for different writers")
    press(page, "Same writer")
    expect(page.locator(".comparison h2")).to_contain_text("support for one writer")
    needle, scale = page.locator(".needle").bounding_box(), page.locator(".bands").bounding_box()
    assert needle["x"] > scale["x"] + scale["width"] / 2

    questioned = page.get_by_role("region", name="Questioned")
    sheet = questioned.get_by_role("img").bounding_box()
    page.mouse.move(sheet["x"] + 1, sheet["y"] + 1)
    page.mouse.down()
    page.mouse.move(sheet["x"] + sheet["width"] + 30, sheet["y"] + sheet["height"] / 2)
    page.mouse.up()
    expect(page.locator(".comparison")).to_have_count(0)
    with page.expect_response("**/api/compare") as answer:
        press(page, "Compare")
    region = answer.value.json()["region"]
    size = questioned.get_by_role("img").evaluate("img => [img.naturalWidth, img.naturalHeight]")
    assert abs(region["width"] / size[0] - 1) + abs(region["height"] / size[1] - 0.5) < 0.02
    assert "synthetic-ada-3.png" in downloaded(page, "Download the report")

    press(questioned, "Zoom in")
    assert math.isclose(
        questioned.get_by_role("img").bounding_box()["width"], 1.5 * sheet["width"], rel_tol=0.05
    )
    known = page.get_by_role("region", name="Known")
    known.get_by_role("button", name="Use a part").press("Enter")
    before = known.locator(".region").bounding_box()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Shift+ArrowLeft")
    after = known.locator(".region").bounding_box()
    assert after["y"] > before["y"]
    assert after["width"] < before["width"]


def test_gallery(visit, start_site, samples, documents, tmp_path):
    page = visit(start_site(), "#/gallery")
    expect(page.get_by_text("The gallery is empty")).to_be_visible()
    files = [samples / "ada/1.png", documents / "blank.png", documents / "notes.png"]
    choose(page, "Choose files", files)
    name_writer(page, MARKUP)
    expect(page.get_by_text("1 page added to the gallery. 1 with no handwriting")).to_be_visible()
    expect(page.get_by_text("1 page could not be used")).to_be_visible()
    expect(page.locator("figcaption")).to_contain_text(MARKUP)

    choose(page, "Choose a folder", samples / "ben")
    page.get_by_label("Name the writers by their folders").check()
    press(page, "Add to the gallery")
    page.get_by_role("button", name="ben 3").click()
    press(page, "Rename…")
    name_writer(page, "Benjamin")
    expect(page.locator("figcaption").first).to_contain_text("Benjamin")
    page.get_by_label("Select 1.png").check()
    press(page, "Name…")
    name_writer(page, "Bea")
    expect(page.get_by_role("button", name="Benjamin 2")).to_be_visible()
    page.get_by_label("Select 2.png").check()
    press(page, "Erase…")
    press(page, "Cancel")
    press(page, "Erase…")
    press(page, "Erase")
    expect(page.get_by_role("button", name="Benjamin 1")).to_be_visible()
    press(page, "Erase writer…")
    press(page, "Erase")
    expect(page.locator(".page-card")).to_have_count(2)
    with Gallery(tmp_path / "new.zelig") as gallery:
        assert gallery.writers() == {MARKUP: 1, "Bea": 1}


def test_pages_from_the_command_line_appear_with_paging(
    visit, start_site, gallery_file, samples, run_zelig, tmp_path
):
    page = visit(start_site(gallery_file), "#/gallery")
    expect(page.locator(".page-card")).to_have_count(6)
    rows = [(samples / "cyd/3.png", f"0,0,{900 + step},400", "Dora") for step in range(20)]
    with (tmp_path / "labels.csv").open("w", newline="") as table:
        csv.writer(table).writerows([("path", "region", "writer"), *rows])
    run_zelig("enroll", gallery_file, "--labels", table.name, "--jobs", 2)
    expect(page.get_by_role("button", name="Dora 20")).to_be_visible()
    expect(page.locator(".page-card")).to_have_count(24)
    press(page, "Next screen")
    expect(page.locator(".page-card")).to_have_count(2)
    page.get_by_role("button", name="Open 3.png").first.click()
    expect(page.get_by_role("dialog").get_by_role("img")).not_to_have_js_property("naturalWidth", 0)


def test_identify_and_search(visit, start_site):
    page = visit(start_site(), "#/identify")
    page.get_by_role("link", name="Go to the gallery").click()
    press(page, "Add made-up writers")
    expect(page.get_by_text("8 pages added")).to_be_visible()
    page.get_by_role("link", name="Identify").click()
    press(page, "By a stranger")
    expect(page.locator(".answer h2")).to_have_text("None of these writers")
    press(page, "Remove synthetic-eli-3.png")
    press(page, "By Ada")
    expect(page.locator(".answer h2")).to_have_text("Ada (synthetic)")
    expect(page.locator(".candidate").first.locator("img")).to_have_count(2)
    assert "Ada (synthetic)" in downloaded(page, "Download the report")
    page.get_by_text("Similar pages").click()
    expect(page.locator(".page-card")).to_have_count(8)
    expect(page.locator(".page-card").first).to_contain_text("Ada (synthetic)")


def test_sort(visit, start_site, samples, documents, tmp_path):
    box = tmp_path / "box"
    for writer in ("ada", "ben"):
        shutil.copytree(samples / writer, box / writer, ignore=shutil.ignore_patterns("3.png"))
    shutil.copytree(documents, box / "loose")
    page = visit(start_site(), "#/sort", viewport={"width": 1280, "height": 1400})
    choose(page, "Choose a folder", box)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("6 pages in 2 hands")).to_be_visible()
    expect(page.get_by_text("2 pages with no handwriting")).to_be_visible()
    expect(page.get_by_text("1 page could not be used")).to_be_visible()

    first, second = (page.get_by_role("region", name=f"Hand {hand}") for hand in (1, 2))
    first.get_by_label("Select 1.png").check()
    press(page, "Move")
    expect(page.get_by_text("6 pages in 3 hands")).to_be_visible()
    second.locator(".page-card").first.drag_to(page.get_by_role("region", name="Hand 3"))
    page.get_by_label("Name of hand 1").fill("=Ada")
    page.get_by_label("Name of hand 2").fill(MARKUP)
    table = csv.DictReader(downloaded(page, "Export CSV").splitlines())
    assert [(r["path"], r["page"], r["hand"], r["writer"]) for r in table if r["hand"]] == [
        ("box/ada/1.png", "1", "3", ""),
        ("box/ada/2.png", "1", "1", "'=Ada"),
        ("box/ben/1.png", "1", "3", ""),
        ("box/ben/2.png", "1", "2", MARKUP),
        ("box/loose/mixed.tif", "1", "1", "'=Ada"),
        ("box/loose/mixed.tif", "3", "2", MARKUP),
    ]
    press(page, "Add named hands to the gallery")
    expect(page.get_by_text("4 pages added")).to_be_visible()
    with Gallery(tmp_path / "new.zelig") as gallery:
        assert gallery.writers() == {"=Ada": 2, MARKUP: 2}
        assert {stored.page for stored in gallery.pages(writer=MARKUP)} == {1, 3}


def test_a_batch_past_the_limit_keeps_what_fits(visit, start_site, samples, documents):
    page = visit(start_site(sorted_pages=2), "#/sort")
    choose(page, "Choose files", [documents / "mixed.tif", samples / "ada/1.png"])
    expect(page.get_by_text("1 page in 1 hand")).to_be_visible()
    expect(page.get_by_text("mixed.tif: it would take the batch past the limit")).to_be_visible()


def test_on_a_phone_behind_a_token(visit, start_site, gallery_file):
    page = visit(start_site(gallery_file, token="sesame"), **PHONE)
    page.get_by_label("Token").fill("sesame")
    page.keyboard.press("Enter")
    for view, example, result in (
        ("Compare", "Same writer", ".comparison"),
        ("Identify", "By Ada", ".candidate"),
        ("Gallery", "ada 2", ".page-card"),
        ("Your handwriting", "Try Ben", ".readings"),
    ):
        page.get_by_role("navigation").get_by_role("link", name=view).tap()
        page.get_by_role("button", name=example).tap()
        expect(page.locator(result).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_lost_connection_can_be_tried_again(visit, start_site):
    page = visit(start_site())
    page.route("**/api/analyse", lambda request: request.abort(), times=1)
    page.get_by_role("button", name="Try Ada").click()
    expect(page.get_by_role("alert")).to_contain_text("Zelig does not answer")
    press(page, "Try again")
    expect(page.locator(".traits")).to_be_visible()


def test_the_api_docs_list_every_call(visit, start_site):
    site = start_site()
    page = visit(site, "docs")
    expect(page.locator(".operation")).to_have_count(len(site.get("/openapi.json").json()["paths"]))
    expect(page.locator(".operation").first).to_contain_text("-F questioned=@questioned.png")
