"""The report of `zelig compare`."""

import os
from collections.abc import Sequence
from typing import Unpack

from zelig.api.batch import WorkerOptions
from zelig.api.comparing import Examination
from zelig.api.exhibits import Exhibit
from zelig.api.outputs import OutputGuard
from zelig.api.rows import Failure
from zelig.api.weighing import Weight
from zelig.errors import UsageError
from zelig.reports.comparison_sections import MOST_SECTIONS, Sections, pictured, shared_context
from zelig.reports.html import render_html, write_page

Results = Examination | Sequence[Examination | Failure]


def write_comparison_report(
    results: Results, out: str | os.PathLike[str], **options: Unpack[WorkerOptions]
) -> None:
    """One self-contained, printable HTML file, from what `examine` or `iter_examine` gave."""
    sources = [page.source for one in _examinations(results) for _, page in _pages(one)]
    OutputGuard(sources).check(out)
    write_page(out, comparison_html(results, **options))


def comparison_html(results: Results, **options: Unpack[WorkerOptions]) -> str:
    examinations = _examinations(results)
    first, shown = examinations[0], examinations[:MOST_SECTIONS]
    pages = (page for one in shown for page in (*pictured(one.questioned), *pictured(one.known)))
    sections = Sections(first.population, pages, options)
    files = (page for one in examinations for page in _pages(one))
    return render_html(
        "comparison.html",
        examinations=examinations,
        failures=[one for one in _listed(results) if isinstance(one, Failure)],
        sections=[sections.of(one.questioned, _weight(one)) for one in shown],
        **shared_context(first.population, first.encoder, files),
    )


def _listed(results: Results) -> Sequence[Examination | Failure]:
    return [results] if isinstance(results, Examination) else results


def _examinations(results: Results) -> list[Examination]:
    if examinations := [one for one in _listed(results) if isinstance(one, Examination)]:
        return examinations
    raise UsageError("there is nothing to report: no comparison could be made")


def _pages(examination: Examination) -> list[tuple[str, Exhibit]]:
    sides = {"questioned": examination.questioned, "known": examination.known}
    return [(role, page) for role, side in sides.items() for page in side]


def _weight(examination: Examination) -> Weight:
    row = examination.comparison
    return Weight(row.score, row.log10_lr, row.conclusion, row.notes, examination.known)
