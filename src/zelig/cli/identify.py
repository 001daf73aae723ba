"""`zelig identify`."""

from typing import TYPE_CHECKING, Annotated

import typer

from zelig.api.gallery import Gallery, Method
from zelig.api.identifying import Identification
from zelig.api.outputs import OutputGuard
from zelig.cli.evidence_options import PopulationPath, ReportPath
from zelig.cli.options import Batch, GalleryEncoder, GalleryPath, OptionalPaths
from zelig.cli.output import Cells, Output, note

if TYPE_CHECKING:
    from zelig.api.identifying_by_measurements import WeighedIdentification


def identify(
    gallery: GalleryPath,
    batch: Batch,
    output: Output,
    paths: OptionalPaths = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="Candidates to show.")] = 5,
    unnamed: Annotated[
        bool, typer.Option("--unnamed", help="Ask it of the gallery's own unnamed pages.")
    ] = False,
    method: Annotated[
        Method, typer.Option(help="zelig weighs measurements that you can check, less accurately.")
    ] = "style",
    report: ReportPath = None,
    population: PopulationPath = None,
    encoder: GalleryEncoder = None,
) -> None:
    """Who wrote this? Names the writer of each page, or says that it is none of the gallery's."""
    if report:
        OutputGuard([one for one in (*(paths or ()), population, encoder) if one]).check(report)
    with Gallery(gallery, encoder=encoder) as opened:
        inputs, options = paths or None, batch.options
        rows = opened.iter_identify(
            inputs, top=top, unnamed=unnamed, method=method, population=population, **options
        )
        kept = list(rows) if report else []
        output.show(kept or rows, candidate_lines if method == "style" else _lines_with_reasons)
        if report and not all(row.error for row in kept):
            from zelig.reports.identification import write_identification_report

            write_identification_report(
                opened, kept, inputs, report, population=population, **options
            )
            note(f"Wrote {report}")


def candidate_lines(row: Identification) -> list[Cells]:
    lines: list[Cells] = [
        {"candidate": one.writer, "score": one.score, "probability": one.probability}
        for one in row.candidates
    ]
    return [{"match": row.match or "(none of these)", **lines[0]}, *lines[1:]]


def _lines_with_reasons(row: "WeighedIdentification") -> list[Cells]:
    if row.note:
        note(f"{row.path}: {row.note}")
    return [
        {**line, "for": _strongest(one.evidence, 1), "against": _strongest(one.evidence, -1)}
        for line, one in zip(candidate_lines(row), row.candidates, strict=True)
    ]


def _strongest(evidence: dict[str, float], sign: int) -> str:
    names = sorted(evidence, key=lambda name: -sign * evidence[name])[:2]
    return ", ".join(f"{name} {evidence[name]:+.1f}" for name in names if sign * evidence[name] > 0)
