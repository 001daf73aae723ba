import pytest
from PIL import Image

from zelig.synthetic.writers import make_writer, write_page


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    """Twenty writers with two short pages each."""
    folder = tmp_path_factory.mktemp("archive")
    for seed in range(100, 120):
        (folder / str(seed)).mkdir()
        for page in (1, 2):
            pixels = write_page(make_writer(seed), 2 * seed + page, lines=2)
            Image.fromarray(pixels).save(folder / str(seed) / f"{page}.png", compress_level=1)
    return folder


def test_compare_gives_a_row_for_each_questioned_page_whatever_the_batch(run_zelig, samples):
    known = samples / "ada/1.png"
    batch = run_zelig("compare", samples / "ben", known, "--json", "--jobs", 0)
    alone = run_zelig("compare", samples / "ben/2.png", known, "--json", "--jobs", 0)
    assert (batch.status, len(batch.rows)) == (0, 3)
    assert batch.rows[1] == alone.rows[0]
    assert {"questioned", "known", "score", "log10_lr", "conclusion"} <= alone.rows[0].keys()


def test_a_missing_known_page_fails_and_the_rest_is_used(run_zelig, samples):
    pages = samples / "ada/1.png", "gone.png", samples / "ada/2.png"
    run = run_zelig("compare", *pages, "--json", "--jobs", 0)
    assert run.status == 1
    assert run.rows[0]["path"] == "gone.png"
    assert run.rows[1]["log10_lr"] > 2


def test_pairs_give_a_row_for_each_of_the_tables(run_zelig, samples, tmp_path):
    table = tmp_path / "pairs.csv"
    pairs = [("ada/1.png", "ada/2.png"), ("gone.png", "ada/2.png"), ("ada/1.png", "ben")]
    lines = [f"{samples / one};{samples / other}" for one, other in pairs]
    table.write_text("\n".join(["Questioned;Known", *lines]), encoding="utf-8-sig")
    run = run_zelig("compare", "--pairs", table, "--json", "--jobs", 0)
    same, failed, different = run.rows
    assert run.status == 1
    assert same["log10_lr"] > 2 > 0 > different["log10_lr"]
    assert "no such file" in failed["error"]
    assert [row["known"] for row in run.rows] == [str(samples / known) for _, known in pairs]


def test_identify_leaves_room_for_a_stranger(run_zelig, gallery_file, samples, archive):
    pages = samples / "ben/3.png", archive / "100/1.png"
    known, stranger = run_zelig("identify", gallery_file, *pages, "--json", "--jobs", 0).rows
    assert (known["match"], stranger["match"]) == ("ben", None)
    assert 0.9 < known["candidates"][0]["probability"] < 1
    assert sum(one["probability"] for one in stranger["candidates"]) < 0.5


def test_a_users_own_population_is_fitted_used_and_measured(run_zelig, archive, tmp_path):
    out, report, quiet = tmp_path / "ours", tmp_path / "pairs.html", ("--json", "--jobs", 0)
    assert run_zelig("train", "calibration", archive, "--out", out, *quiet).rows[0]["writers"] == 20
    run = run_zelig("evaluate", "pairs", archive, "--population", out, "--report", report, *quiet)
    (figures,) = run.rows
    assert (figures["same_pairs"], figures["different_pairs"]) == (20, 760)
    assert figures["minimum_cllr"] <= figures["cllr"]["value"] < 0.5
    assert "data:image/png" in report.read_text()
    pages = archive / "100/1.png", archive / "100/2.png"
    (row,) = run_zelig("compare", *pages, "--population", out, *quiet).rows
    assert 0 < row["log10_lr"] < 3  # No more than 760 false pairs can support.


def test_too_few_writers_make_no_population(run_zelig, samples, tmp_path):
    run = run_zelig("train", "calibration", samples / "ada", "--out", tmp_path / "x", "--jobs", 0)
    assert run.status == 2
    assert "at least 20 writers" in run.err


def test_an_adapted_encoder_names_writers_but_needs_its_own_population(
    run_zelig, archive, tmp_path
):
    table, out, quiet = tmp_path / "labels.csv", tmp_path / "ours", ("--json", "--jobs", 0)
    pages = sorted(archive.glob("*/*.png"))[:12]
    table.write_text("path,writer\n" + "\n".join(f"{p},{p.parent.name}" for p in pages))
    assert run_zelig("train", "encoder", table, "--out", out, *quiet).rows[0]["writers"] == 6
    (figures,) = run_zelig("evaluate", "writers", table, "--encoder", out, *quiet).rows
    assert (figures["queries"], figures["top1"]["value"], figures["misses"]) == (6, 1, [])
    (row,) = run_zelig("compare", *pages[:2], "--encoder", out, *quiet).rows
    assert row["log10_lr"] is None
    assert "another encoder" in row["conclusion"]
