"""The HTTP API gives what the Python calls give."""

import csv
import io
import json

import pytest

import zelig
from zelig.reports.rows import as_record


def upload(path, field="file", name=None):
    return field, (name or path.name, path.read_bytes())


def source(path, **choices):
    return zelig.Source(path.name, path.read_bytes(), **choices)


@pytest.mark.parametrize("question", ["identify", "search", "measure", "traits", "cluster"])
def test_rows_are_those_of_the_python_call(site, gallery_file, documents, question):
    files = documents / "mixed.tif", documents / "notes.png"
    answer = site.post(f"/api/{question}", files=[upload(file) for file in files])
    with zelig.Gallery(gallery_file) as gallery:
        call = getattr(gallery, question, None) or getattr(zelig, question)
        expected = call([source(file) for file in files], jobs=2)
    assert answer.json() == [as_record(row) for row in expected]
    assert [row["page"] for row in answer.json()] == [1, 2, 3, 1]
    assert "notes.png" in answer.json()[-1]["error"]


def test_compare_takes_regions_and_several_known_files(site, samples):
    questioned, *known = (samples / f"ada/{number}.png" for number in (1, 2, 3))
    files = [upload(questioned, "questioned"), *(upload(file, "known") for file in known)]
    answer = site.post("/api/compare", files=files, data={"questioned_region": "0,0,1500,400"})
    part = source(questioned, region=zelig.Region(0, 0, 1500, 400))
    assert answer.json() == as_record(zelig.compare(part, list(map(source, known)), jobs=2))


def test_analysis_agrees_with_the_separate_calls(site, samples):
    files = [upload(samples / "ada/1.png")]
    analysis = site.post("/api/analyse", files=files).json()
    assert analysis["measurement"].pop("picture").startswith("data:image/")
    assert [analysis["measurement"]] == site.post("/api/measure", files=files).json()
    assert [analysis["traits"]] == site.post("/api/traits", files=files).json()
    assert analysis["inspection"]["lines"] == 5


def test_sorting_in_steps_agrees_with_one_call(site, samples, documents):
    files = [upload(file) for file in (*samples.glob("[ab]*/1.png"), documents / "mixed.tif")]
    rows = list(map(json.loads, site.post("/api/sort/pages", files=files).text.splitlines()))
    assert rows.pop(3)["status"] == "blank"
    hands = [row["hand"] for row in site.post("/api/sort/hands", json={"pages": rows}).json()]
    whole = site.post("/api/cluster", files=files).json()
    assert hands == [row["hand"] for row in whole if row["hand"]]
    rows[0]["vector"] = "AAAA"
    assert site.post("/api/sort/hands", json={"pages": rows}).status_code == 400


def test_names_stay_text_in_the_table(site):
    row = {"path": "=1+1.png", "hand": 1, "writer": '@Zoë, "Z"'}
    answer = site.post("/api/sort/table", json={"pages": [row]})
    (cells,) = csv.DictReader(io.StringIO(answer.content.decode("utf-8-sig")))
    assert (cells["path"], cells["writer"]) == ("'=1+1.png", '\'@Zoë, "Z"')


@pytest.mark.parametrize("question", ["identify", "measure", "traits", "enroll", "preview"])
def test_bad_input_gets_a_message(site, documents, samples, question):
    def refusal(**request):
        answer = site.post(f"/api/{question}", **request)
        assert 400 <= answer.status_code < 500
        return answer.json()["error"]

    page = [upload(samples / "ada/1.png")]
    assert "notes.png" in refusal(files=[upload(documents / "notes.png")])
    assert "empty" in refusal(files=[("file", ("a.png", b""))])
    assert "file" in refusal()
    assert "region" in refusal(files=page, data={"region": "1,2"})
    assert "no page 4" in refusal(files=page, data={"page": "4"})
    assert "dpi" in refusal(files=page, data={"dpi": "nan"})


def test_a_blank_side_cannot_be_compared(site, documents, samples):
    files = [upload(documents / "blank.png", "questioned"), upload(samples / "ada/1.png", "known")]
    answer = site.post("/api/compare", files=files)
    assert answer.status_code == 422
    assert "blank.png" in answer.json()["error"]


def test_a_path_on_the_server_is_never_read(start_site, samples):
    site, path = start_site(), samples / "ada/3.png"
    assert site.post("/api/measure", data={"file": str(path)}).status_code == 422
    assert site.post("/api/measure", files=[("file", (str(path), b""))]).status_code == 422
    assert site.post("/api/gallery/remove", json={"paths": [str(samples)]}).status_code == 422
    site.post("/api/enroll", files=[upload(path, name="/etc/../scan.png")])
    assert site.get("/api/gallery/pages?named=false").json()["pages"][0]["path"] == "etc/scan.png"


def test_only_enrolling_keeps_an_upload(start_site, samples, tmp_path):
    site, files = start_site(), [upload(samples / "ada/1.png")]
    for question in ("measure", "preview", "sort/pages"):
        assert site.post(f"/api/{question}", files=files).status_code == 200
    assert site.post("/api/identify", files=files).status_code == 409
    assert not list(tmp_path.iterdir())
    assert site.post("/api/enroll", files=files).json()[0]["status"] == "enrolled"
    assert [file.name for file in tmp_path.iterdir()] == ["new.zelig"]


def test_a_page_keeps_its_file_name_and_its_first_writer(start_site, samples):
    site, files = start_site(), [upload(samples / "ada/3.png", name='Zoë "Z".png')]
    (row,) = site.post("/api/enroll", files=files, data={"writer": "007"}).json()
    assert (row["path"], row["writer"]) == ('Zoë "Z".png', "007")
    refused = site.post("/api/enroll", files=files, data={"writer": "7"})
    assert refused.status_code == 422
    assert "already, as 007" in refused.json()["error"]
