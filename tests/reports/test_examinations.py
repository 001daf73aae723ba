import hashlib
import re
import shutil

import pytest

import zelig
from zelig.api.comparing import examine
from zelig.reports.comparison import comparison_html, write_comparison_report
from zelig.reports.identification import identification_html
from zelig.synthetic.writers import make_writer, write, write_page

MARKUP = "<img src=x onerror=alert(1)>"


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def assert_self_contained(report):
    links = re.findall(r'<[^>]*\b(?:src|href)="([^"]*)"', report)
    assert links
    assert all(link.startswith(("data:", "#")) for link in links)
    assert MARKUP not in report


def test_a_comparison_has_all_that_an_examiner_needs(run_zelig, samples, tmp_path):
    questioned = tmp_path / f"{MARKUP}.png"
    shutil.copy(samples / "ada/3.png", questioned)
    known, out = samples / "ada/1.png", tmp_path / "report.html"
    run = run_zelig(
        "compare", questioned, known, "--report", out, "--dpi", 300, "--json", "--jobs", 0
    )
    report, (row,) = out.read_text(encoding="utf-8"), run.rows
    assert_self_contained(report)
    (measured,) = zelig.measure(known, dpi=300, jobs=0)
    for text in (
        row["conclusion"],
        f"{row['log10_lr']:+.2f}",
        f"{measured.millimetres['letter_height']:.2f} mm",
        sha256(questioned),
        sha256(known),
        zelig.embed(known, jobs=0)[0].encoder,
        'alt="The questioned page"',
        'alt="The ink that was used from the known page"',
        'alt="Known stroke 12"',
        "several lines against several lines",
        "Disguise, forgery and signatures are not validated",
    ):
        assert text in report


def test_a_withheld_ratio_of_a_word_in_memory_has_no_error_rates(samples):
    word = write(make_writer(1), 0, text="remember", capitals=True).pixels
    report = comparison_html(examine(word, samples / "ada/1.png", jobs=0), jobs=0)
    assert "block capitals" in report
    assert "not measurable" in report
    assert "no file to hash" in report
    assert "pointed the wrong way" not in report


def test_a_report_never_replaces_a_page(samples, tmp_path):
    page = shutil.copy(samples / "ada/1.png", tmp_path / "page.html")
    with pytest.raises(zelig.ZeligError, match="one of the inputs"):
        write_comparison_report(examine(page, samples / "ben/1.png", jobs=0), page)


@pytest.mark.parametrize("method", ["style", "zelig"])
def test_an_identification(gallery_file, samples, method):
    queries = [samples / "ada/3.png", "missing.png", write_page(make_writer(50), 0, 4)]
    with zelig.Gallery(gallery_file) as gallery:
        gallery.label(MARKUP, writer="ada")
        rows = gallery.identify(queries, method=method, jobs=0)
        report = identification_html(gallery, rows, queries, jobs=0)
    assert_self_contained(report)
    assert "Against the writing of &lt;img" in report
    assert "None of these" in report
    assert "missing.png" in report
    assert sha256(samples / "ada/2.png") in report
    assert ("What each measurement said" in report) == (method == "zelig")


def test_unnamed_pages_need_no_files(run_zelig, gallery_file, samples, tmp_path):
    page, out = shutil.copy(samples / "ben/3.png", tmp_path / "gone.png"), tmp_path / "report.html"
    run_zelig("enroll", gallery_file, page, "--jobs", 0)
    page.unlink()
    assert run_zelig("identify", gallery_file, "--unnamed", "--report", out).status == 0
    report = out.read_text(encoding="utf-8")
    assert "Against the writing of ben" in report
    assert sha256(samples / "ben/3.png") in report
