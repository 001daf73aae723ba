"""`zelig reproduce wang`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from zelig.cli.options import Workers
from zelig.cli.output import Output, ProgressBar, note
from zelig.cli.trait_options import Lines, Strokes, require_torch
from zelig.demographics.corpus import Corpus
from zelig.errors import UsageError
from zelig.experiments.trait_data import TraitSet, cached_corpus, read_trait_set
from zelig.files import check_writable

_REPORT = "report.html"


def reproduce_wang(
    iam_ondb: Annotated[Path, typer.Argument(metavar="IAM_ONDB", help="Its official layout.")],
    workers: Workers,
    output: Output,
    second: Annotated[
        Path | None,
        typer.Option(
            metavar="DATASET", help="HIT-MW, or another script. By default hebrew beside IAM_ONDB."
        ),
    ] = None,
    tough: Annotated[
        Path | None,
        typer.Option(
            metavar="DATASET",
            help="TSEH, or other hard samples. By default csafe beside IAM_ONDB, as phone photos.",
        ),
    ] = None,
    lines: Lines = False,
    strokes: Strokes = False,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="For the report, its tables and checkpoints.")
    ] = Path("wang-paper"),
    width: Annotated[
        float, typer.Option(metavar="SHARE", help="Of each layer's channels. The paper's is 1.")
    ] = 0.125,
    epochs: Annotated[
        float, typer.Option(min=0.001, metavar="N", help="A run stops sooner if it levels off.")
    ] = 10,
    test_clips: Annotated[
        int, typer.Option(min=16, metavar="N", help="The most clips that a test reads.")
    ] = 10_000,
    seed: Annotated[int, typer.Option(min=0, metavar="N", help="For splits and weights.")] = 0,
) -> None:
    """Run the experiments of Wang, Li and Cai. A second call carries on from the first."""
    require_torch()
    from zelig.experiments import wang_paper, wang_report

    check_writable(out / _REPORT)
    iam = read_trait_set(iam_ondb, strokes=strokes)
    other = read_trait_set(second or _beside(iam_ondb, "hebrew", "--second"), lines=lines)
    hard = read_trait_set(tough or _beside(iam_ondb, "csafe", "--tough"), lines=lines)
    if tough is None:
        hard = replace(hard.limited(1), name=f"{hard.name} as phone photos")
    for data in (iam, other, hard):
        data.require("gender")
    iam.require("handedness")

    def corpus(data: TraitSet) -> Corpus:
        strips = wang_paper.photographed_strips if data is hard and tough is None else None
        return cached_corpus(data, out / "clips", strips, **workers.options)

    bars: dict[str, ProgressBar] = {}
    result = wang_paper.reproduce(
        wang_paper.Corpora(corpus(iam), corpus(other), lambda: corpus(hard)),
        wang_paper.Settings(width, epochs, test_clips, seed),
        out / "checkpoints",
        lambda title, done, total: bars.setdefault(title, ProgressBar(title))(done, total),
    )
    names = {"iam": iam.name, "second": other.name, "tough": hard.name}
    wang_report.write_report(result, names, out / _REPORT)
    rows = wang_report.summary(result, names) if output.for_people else result.results
    output.show([*iam.failures, *other.failures, *hard.failures, *rows])
    note(f"Wrote {out / _REPORT} and its CSV tables. The networks' width is {width:g}.")


def _beside(iam_ondb: Path, name: str, option: str) -> Path:
    stand_in = iam_ondb.absolute().parent / name
    if not stand_in.exists():
        raise UsageError(f"there is no {stand_in}; name a label table with {option}")
    return stand_in
