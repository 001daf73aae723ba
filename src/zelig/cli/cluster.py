"""`zelig cluster`."""

import os
from collections.abc import Sequence
from typing import Annotated

import typer

from zelig.api import clustering
from zelig.api.clustering import SortedPage, in_hands, passages
from zelig.api.hand_folders import check_hand_folder, copy_by_hand
from zelig.api.outputs import OutputGuard
from zelig.api.rows import Failure
from zelig.cli.evidence_options import PopulationPath
from zelig.cli.options import Batch, EncoderPath
from zelig.cli.output import Cells, Output, counted, note, progress_bar
from zelig.errors import UsageError
from zelig.reports.hand_labels import write_labels


def cluster(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH", help="Files or folders, or one gallery.")
    ],
    batch: Batch,
    output: Output,
    labels_out: Annotated[
        str | None, typer.Option(metavar="F.csv", help="Write a label table, which `enroll` reads.")
    ] = None,
    copy_to: Annotated[
        str | None, typer.Option(metavar="FOLDER", help="Copy the pages into a folder per hand.")
    ] = None,
    report: Annotated[
        str | None, typer.Option(metavar="F.html", help="Write a contact sheet with a map.")
    ] = None,
    unnamed: Annotated[
        bool, typer.Option("--unnamed", help="Only a gallery's pages with no writer.")
    ] = False,
    encoder: EncoderPath = None,
    population: PopulationPath = None,
) -> None:
    """Sort pages by hand.

    It finds the number of hands itself, and leaves alone a page that matches no other. Your files
    are never moved or changed.
    """
    outputs = [out for out in (labels_out, report, copy_to) if out is not None]
    if len(set(map(os.path.realpath, outputs))) < len(outputs):
        raise UsageError("give --labels-out, --report and --copy-to a name each")
    guard = OutputGuard(paths, encoder or [], population or [])
    for out in filter(None, (labels_out, report)):
        guard.check(out)
    if copy_to:
        check_hand_folder(copy_to)

    rows = clustering.cluster(
        paths, unnamed=unnamed, encoder=encoder, population=population, **batch.options
    )
    output.show(rows, _cells)
    _summarise(rows)
    if not in_hands(rows):
        for out in outputs:
            note(f"Did not write {out}.")
        return
    if labels_out:
        write_labels(rows, labels_out)
        note(f"Wrote {labels_out}. Put names in its writer column, for `zelig enroll --labels`.")
    if report:
        from zelig.reports.contact_sheet import write_contact_sheet

        write_contact_sheet(rows, report)
        note(f"Wrote {report}.")
    if copy_to:
        with progress_bar("Copying") as progress:
            failures = copy_by_hand(rows, copy_to, jobs=batch.jobs, progress=progress)
        for message in dict.fromkeys(failure.error for failure in failures):
            note(message)
        output.failures += len(failures)
        note(f"Copied the {'other ' if failures else ''}pages to {copy_to}.")


def _cells(row: SortedPage) -> list[Cells]:
    remarks = {
        "blank": not row.hand,
        "alone": row.hand_pages == 1,
        "the hand changes": row.hand_changes,
        f"doubtful, close to hand {row.rival}" if row.rival else "doubtful": row.doubtful,
    }
    named = {"writer": row.writer} if row.writer else {}
    return [{"hand": row.hand, **named, "note": "; ".join(r for r in remarks if remarks[r])}]


def _summarise(rows: Sequence[SortedPage | Failure]) -> None:
    for path, runs in passages(rows).items():
        parts = "; ".join(f"{run.pages}, hand {run.hand}" for run in runs)
        note(f"The hand changes in {path}: {parts}.")
    hands = in_hands(rows).values()
    pages, failed = sum(map(len, hands)), sum(isinstance(row, Failure) for row in rows)
    tally = {
        "alone": sum(len(hand) == 1 for hand in hands),
        "doubtful": sum(page.doubtful for hand in hands for page in hand),
        "blank": len(rows) - pages - failed,
        "failed": failed,
    }
    rest = ", ".join(f"{number:,} {name}" for name, number in tally.items() if number)
    note(f"{counted(pages, 'page')} in {counted(len(hands), 'hand')}{rest and '; '}{rest}.")
