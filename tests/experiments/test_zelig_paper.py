import csv

import numpy as np
from PIL import Image

from zelig.experiments.zelig_corpora import Corpus, Sheet
from zelig.experiments.zelig_trials import AT_RANDOM, OTHER_PAGES, Setting, accuracies
from zelig.measurements.features import NAMES, LineTable
from zelig.synthetic.writers import make_writer, write


def save_form(folder, seed, number):
    writer, name = make_writer(seed), f"a0{seed}-00{number}"
    writing = write(writer, number, lines=2, width=1200)
    stated = (
        f'slant="{1000 * writer.slant:.0f}" stroke-width="{1000 * writer.stroke_width:.0f}" '
        f'uby="0" lby="{writer.letter_height:.0f}" ubs="0" lbs="0"'
    )
    lines = "".join(
        f'<line id="{name}" {stated}>'
        + "".join(
            '<word text="{}"><cmp x="{x}" y="{y}" '
            'width="{width}" height="{height}"/></word>'.format(word.text, **vars(word.box))
            for word in line
        )
        + "</line>"
        for line in writing.lines
    )
    (folder / "xml" / f"{name}.xml").write_text(
        f'<form id="{name}" writer-id="&lt;{seed}">'
        f"<handwritten-part>{lines}</handwritten-part></form>"
    )
    Image.fromarray(writing.pixels).save(folder / "forms" / f"{name}.bmp")


def test_the_whole_reproduction(run_zelig, tmp_path):
    for name in ("xml", "forms"):
        (tmp_path / name).mkdir()
    for seed, number in np.ndindex(3, 2):
        save_form(tmp_path, seed, number)
    out = tmp_path / "out"
    run = run_zelig(
        "reproduce", "zelig", tmp_path, "--out", out, "--draws", 1, "--jobs", 0, "--json"
    )
    assert run.status == 0
    pages = [row for row in run.rows if row["query"] == "page" and row["top"] == 1]
    assert {row["accuracy"] for row in pages if row["method"].startswith("naive")} == {1}
    with (out / "agreement.csv").open() as file:
        agreement = {row["feature"]: float(row["correlation"]) for row in csv.DictReader(file)}
    assert agreement["letter_height"] > 0.95
    report = (out / "report.html").read_text(encoding="utf-8")
    assert "Writer &lt;1" in report
    assert "the nine without slant" in report
    (row,) = run_zelig("measure", tmp_path / "xml/a01-000.xml", "--json", "--jobs", 0).rows
    assert row["features"]["slant"] == round(make_writer(1).slant, 3)


def test_only_the_easier_split_shares_pages_between_training_and_test():
    def sheet(mark):
        return Sheet(LineTable(np.full((8, len(NAMES)), float(mark)), np.ones(8)))

    def same_page(known, queries):
        marks = [one.table.values[:, 0] for one in known]
        return {
            "cheat": np.array([[q.table.values[0, 0] in own for own in marks] for q in queries])
        }

    corpus = Corpus("marks", {str(n): [sheet(2 * n), sheet(2 * n + 1)] for n in range(5)})
    for split, expected in ((OTHER_PAGES, 0), (AT_RANDOM, 1)):
        rows = accuracies(corpus, same_page, Setting(5, split=split), [1], draws=2)
        assert {row.accuracy for row in rows} == {expected}
