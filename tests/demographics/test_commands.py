import shutil

import numpy as np
import pytest
from PIL import Image

import zelig
from zelig.reading.iam_ondb import draw_strokes, read_iam_ondb


def test_rows_have_probabilities_a_reason_and_a_note(samples, tmp_path, run_zelig):
    Image.new("L", (600, 400), 255).save(tmp_path / "blank.png")
    run = run_zelig("traits", samples / "ada/1.png", tmp_path / "blank.png", "--jobs", 0, "--json")
    row, blank = run.rows
    assert run.status == 1
    assert "no handwriting" in blank["error"]
    assert row["gender"]["male"] + row["gender"]["female"] == pytest.approx(1)
    assert row["handedness"]["left"] + row["handedness"]["right"] == pytest.approx(1)
    assert row["handedness"]["call"] is None
    assert "not a fact about a person" in row["note"]


def test_one_line_is_too_little_for_a_call(labelled):
    pixels = np.asarray(Image.open(labelled.with_name("0-0.png")))
    (row,) = zelig.traits(pixels[:, : pixels.shape[1] // 2], jobs=0)
    assert (row.gender.call, row.gender.reason) == (None, "too little writing")


@pytest.mark.parametrize("script", ["arabic", "hebrew"])
def test_other_scripts_get_no_call(script, real_data):
    rows = zelig.traits(sorted((real_data / script).rglob("*.webp"))[::60], jobs=0)
    assert {row.gender.call for row in rows} == {None}
    assert "unfamiliar script or hand" in {row.gender.reason for row in rows}


def test_a_call_says_how_often_it_is_right(real_data):
    (row,) = zelig.traits(real_data / "csafe/pages/w0001_s01_pLND_r01.webp", jobs=0)
    assert row.gender.call == "female"
    assert f"{row.gender.calls_right:.0%}" in row.note


def test_a_file_that_is_no_model_is_refused(samples, run_zelig):
    run = run_zelig("traits", samples / "ada/1.png", "--model", samples / "ada/2.png")
    assert run.status == 2
    assert "not a model" in run.err


def test_cross_validation_finds_a_plain_difference(labelled, run_zelig):
    run = run_zelig("evaluate", "traits", labelled, "--lines", "--folds", 3, "--jobs", 0, "--json")
    rows = {(row["level"], row["test_set"]): row for row in run.rows}
    assert {level for level, _ in rows} == {"clip", "line", "writer"}
    assert rows["writer", "balanced"]["samples"] == 12
    assert rows["writer", "balanced"]["figures"]["auc"]["value"] > 0.8


def test_a_trained_model_is_not_measured_on_its_own_writers(labelled, tmp_path, run_zelig):
    out = tmp_path / "model.safetensors"
    options = ("--per-writer", 1, "--jobs", 0, "--json")
    (row,) = run_zelig("train", "traits", labelled, "--out", out, *options).rows
    assert (row["trait"], row["writers"], row["calls_right"]) == ("gender", 12, None)
    man, woman = zelig.traits([labelled.with_name(f"{n}-1.png") for n in (2, 3)], model=out, jobs=0)
    assert man.gender.female < woman.gender.female
    refused = run_zelig("evaluate", "traits", labelled, "--model", out)
    assert refused.status == 2
    assert "every writer" in refused.err


@pytest.mark.parametrize(
    ("table", "out", "message"),
    [
        ("path,writer\na.png,a\n", "model", "has no labels"),
        ("path,writer,gender\na.png,a,f\nb.png,a,m\n", "model", "labelled both"),
        ("path,writer,gender\na.png,a,f\nb.png,b,m\n", "model", "1 male, 1 female"),
        ("path,writer,gender\na.png,a,f\nb.png,b,m\n", "labels.csv", "one of the inputs"),
    ],
)
def test_unusable_training_data_is_explained(table, out, message, tmp_path, run_zelig):
    (tmp_path / "labels.csv").write_text(table)
    run = run_zelig("train", "traits", tmp_path, "--out", tmp_path / out)
    assert run.status == 2
    assert message in run.err
    assert (tmp_path / "labels.csv").read_text() == table


@pytest.fixture
def board(labelled, tmp_path):
    """The same lines in IAM-OnDB's layout."""
    images = tmp_path / "board/lineImages-all/lineImages/a01"
    images.mkdir(parents=True)
    people = []
    for seed in range(12):
        shutil.copy(labelled.with_name(f"{seed}-0.png"), images / f"a01-{seed:03}-01.png")
        gender, hand = ("Male", "Female")[seed % 2], ("Right", "Left")[seed // 6]
        people.append(f'<Writer name="{seed}" Gender="{gender}" WritingType="{hand}-handed"/>')
    (tmp_path / "board/writers.xml").write_text(f"<All>{''.join(people)}</All>")
    (tmp_path / "board/forms.txt").write_text("".join(f"a01-{n:03} {n}\n" for n in range(12)))
    return tmp_path / "board"


def test_iam_ondb_is_read_from_images_or_strokes(board):
    last = read_iam_ondb(board)[-1]
    assert (last.writer, last.gender, last.handedness) == ("11", "female", "left")
    (board / "lineStrokes").mkdir()
    stroke = '<Stroke><Point x="100" y="50"/><Point x="1100" y="550"/></Stroke>'
    (board / "lineStrokes/a01-003-01.xml").write_text(f"<Set>{stroke}</Set>")
    (line,) = read_iam_ondb(board, strokes=True)
    pixels = draw_strokes(board / line.path)
    assert (line.writer, pixels.shape, pixels[56, 106], pixels[10, 200]) == (
        "3",
        (113, 213),
        0,
        255,
    )


def test_the_papers_experiments_run(board, labelled, tmp_path, run_zelig, monkeypatch):
    pytest.importorskip("torch")
    monkeypatch.setattr("zelig.experiments.wang_paper.SPLITS", ("writer",))
    monkeypatch.setattr("zelig.experiments.trait_figures._DRAWS", 10)
    run = run_zelig(
        *("reproduce", "wang", board, "--second", board, "--tough", labelled, "--lines"),
        *("--width", 0.06, "--epochs", 0.01, "--test-clips", 16, "--out", tmp_path / "out"),
        *("--jobs", 0, "--json"),
    )
    assert run.status == 0, run.err
    assert {row["experiment"] for row in run.rows} == {
        "table 1",
        "table 2",
        "cross-test",
        "transfer",
    }
    assert any(row["network"].endswith("regularised") for row in run.rows)
    report = (tmp_path / "out/report.html").read_text()
    assert all(words in report for words in ("narrow", "humans", "71.4", "had not levelled off"))
