"""`zelig evaluate writers`."""

from typing import Annotated

import typer

from zelig.cli.options import Batch, EncoderPath
from zelig.cli.output import Cells, Output, counted, note
from zelig.experiments.samples import Sample, Unit, encode_dataset
from zelig.experiments.writers import Protocol, WriterFigures
from zelig.experiments.writers import evaluate_writers as evaluate
from zelig.metrics.intervals import Estimate

Dataset = Annotated[
    str,
    typer.Argument(metavar="DATASET", help="A label table, a folder for each writer, or IAM."),
]
Lines = Annotated[bool, typer.Option("--lines", help="Also query with single lines.")]
Words = Annotated[bool, typer.Option("--words", help="Also query with single words.")]
WholeForms = Annotated[
    bool, typer.Option("--whole-forms", help="Do not crop IAM's forms to the handwriting.")
]

_MISSES_SHOWN = 20


def evaluate_writers(
    dataset: Dataset,
    batch: Batch,
    output: Output,
    protocol: Annotated[
        Protocol, typer.Option(help="Enrol each writer's first page, or all pages but the query.")
    ] = "standard",
    lines: Lines = False,
    words: Words = False,
    whole_forms: WholeForms = False,
    encoder: EncoderPath = None,
) -> None:
    """Measure how often the right writer is named, and list the misses."""
    units = chosen_units(lines, words)
    samples = encode_dataset(
        dataset, units, whole_forms=whole_forms, encoder=encoder, **batch.options
    )
    results = [evaluate(samples, unit, protocol) for unit in units]
    output.show(results, _figure_lines)
    for result in results if output.for_people else ():
        if result.misses:
            note(f"\nMissed {len(result.misses):,} of {result.queries:,} {result.unit}:")
            output.show(result.misses[:_MISSES_SHOWN])
        if len(result.misses) > _MISSES_SHOWN:
            note("--json lists them all.")
    note_refused(samples, output)


def chosen_units(lines: bool, words: bool) -> list[Unit]:
    wanted: dict[Unit, bool] = {"pages": True, "lines": lines, "words": words}
    return [unit for unit, chosen in wanted.items() if chosen]


def note_refused(samples: list[Sample], output: Output) -> None:
    if refused := [one for one in samples if one.unit == "pages" and one.error]:
        output.failures += len(refused)
        note(f"{counted(len(refused), 'page')} could not be used, such as {refused[0].path}.")


def percent(estimate: Estimate) -> str:
    return f"{estimate.value:.1%} ({100 * estimate.low:.1f}-{100 * estimate.high:.1f})"


def _figure_lines(result: WriterFigures) -> list[Cells]:
    figures = {
        "top-1": result.top1,
        "top-5": result.top5,
        "top-10": result.top10,
        "mean average precision": result.mean_average_precision,
        "equal error rate": result.equal_error_rate,
    }
    first, *rest = [
        {"figure": name, "value (95% interval)": percent(one)} for name, one in figures.items()
    ]
    counts = {"queries": f"{result.queries:,} {result.unit}", "writers": result.writers}
    return [{**counts, **first}, *rest]
