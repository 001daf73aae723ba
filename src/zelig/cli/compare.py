"""`zelig compare`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from zelig.api.comparing import (
    CompareOptions,
    Comparison,
    Examination,
    iter_examine,
    iter_examine_pairs,
)
from zelig.api.outputs import OutputGuard
from zelig.api.rows import Failure
from zelig.cli.evidence_options import PopulationPath, ReportPath
from zelig.cli.options import Batch, EncoderPath
from zelig.cli.output import Output, note
from zelig.cli.tables import printable
from zelig.errors import UsageError

_Region = Annotated[str | None, typer.Option(metavar="X,Y,W,H", help="Use only this part of it.")]


def compare(
    batch: Batch,
    output: Output,
    questioned: Annotated[
        str | None, typer.Argument(metavar="QUESTIONED", help="A file or a folder.")
    ] = None,
    known: Annotated[
        list[str] | None, typer.Argument(metavar="KNOWN", help="Pages by one person.")
    ] = None,
    pairs: Annotated[
        Path | None, typer.Option(metavar="CSV", help="A table with columns questioned and known.")
    ] = None,
    questioned_region: _Region = None,
    known_region: _Region = None,
    report: ReportPath = None,
    population: PopulationPath = None,
    encoder: EncoderPath = None,
) -> None:
    """Are these by the same writer? Gives a likelihood ratio for each questioned page."""
    options: CompareOptions = {
        **batch.options,
        "questioned_region": questioned_region,
        "known_region": known_region,
        "population": population,
        "encoder": encoder,
    }
    if pairs and questioned is None:
        results = iter_examine_pairs(pairs, **options)
    elif questioned is not None and known and not pairs:
        results = iter_examine(questioned, known, **options)
    else:
        raise UsageError("give either a questioned file and at least one known, or --pairs")
    if report:
        OutputGuard(
            [one for one in (questioned, *(known or ()), pairs, population, encoder) if one]
        ).check(report)
    kept: list[Examination | Failure] = []

    def rows() -> Iterator[Comparison | Failure]:
        for result in results:
            if report:
                kept.append(result)
            yield result.comparison if isinstance(result, Examination) else result

    if output.for_people:
        for row in rows():
            output.show([row]) if isinstance(row, Failure) else print(_paragraph(row))
    else:
        output.show(rows())
    if report and any(isinstance(one, Examination) for one in kept):
        from zelig.reports.comparison import write_comparison_report

        write_comparison_report(kept, report, jobs=batch.jobs, scheduler=batch.scheduler)
        note(f"Wrote {report}")


def _paragraph(row: Comparison) -> str:
    """A conclusion is a sentence, which no table has room for."""
    known = [row.known] if isinstance(row.known, str) else row.known
    more = f" and {len(known) - 3} more" if len(known) > 3 else ""
    ratio = "withheld" if row.log10_lr is None else f"{row.log10_lr:+.2f}"
    lines = [
        f"{row.questioned}, page {row.page}, against {', '.join(known[:3])}{more}",
        f"  log10 likelihood ratio {ratio}, score {row.score:.3f}",
        f"  {row.conclusion}",
        *(f"  Note: {remark}" for remark in row.notes),
    ]
    return "\n".join(map(printable, lines))
