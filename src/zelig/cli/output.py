"""Rows on stdout as a table, JSON lines or CSV; messages and progress on stderr."""

import io
import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeVar

import typer

from zelig.cli.tables import print_table, printable
from zelig.errors import UsageError
from zelig.reports.rows import as_record, flatten, write_csv

if TYPE_CHECKING:
    import rich.progress

Row = TypeVar("Row")
Cells = Mapping[str, object]

_QUIET_SECONDS = 0.5
_SECONDS_BETWEEN_LOG_LINES = 30


@dataclass
class OptionGroup:
    """Options that a command receives as one argument. Its fields are Typer's parameters."""

    def close(self) -> None:
        """Called when the command has ended."""


@dataclass
class Output(OptionGroup):
    """How rows are shown. Once a row with an `error` has been, the exit status is 1."""

    json: Annotated[bool, typer.Option("--json", help="Print one JSON object per line.")] = False
    csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False

    def __post_init__(self) -> None:
        if self.json and self.csv:
            raise UsageError("choose one of --json and --csv")
        self.shown = self.failures = 0

    @property
    def for_people(self) -> bool:
        return not (self.json or self.csv)

    def show(
        self, rows: Iterable[Row], cells: Callable[[Any], Iterable[Cells]] | None = None
    ) -> None:
        """Print dataclasses or mappings. `cells` gives a good row's lines in a table."""
        rows = self._counting(rows)
        if self.json:
            for row in rows:
                if sys.stdout.isatty():
                    ProgressBar.clear()
                print(json.dumps(as_record(row)), flush=True)
        elif self.csv:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors, newline="")
            write_csv(rows, sys.stdout, printable if sys.stdout.isatty() else str)
        else:
            print_table(_table_lines(rows, cells), before_printing=ProgressBar.clear)
        sys.stdout.flush()

    def _counting(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            self.shown += 1
            self.failures += bool(_field(row, "error"))
            yield row
        ProgressBar.clear()


class ProgressBar:
    """Call it with the work done and the total. It shows itself only once work proves long."""

    _shown: ClassVar["rich.progress.Progress | None"] = None

    def __init__(self, title: str) -> None:
        self._title = title
        self._started = self._logged = time.monotonic()

    def __call__(self, done: float, total: float | None = None) -> None:
        now = time.monotonic()
        if not sys.stderr.isatty():
            if now - self._logged > _SECONDS_BETWEEN_LOG_LINES:
                self._logged = now
                note(f"{self._title}: {done:.0f}" + (f" of {total:.0f}" if total else ""))
        elif now - self._started > _QUIET_SECONDS:
            bar = ProgressBar._shown = ProgressBar._shown or self._start(done)
            bar.update(bar.task_ids[0], completed=done, total=total, description=self._title)

    @classmethod
    def clear(cls) -> None:
        """Take the bar off the screen, until there is more progress to show."""
        if ProgressBar._shown:
            ProgressBar._shown.stop()
            ProgressBar._shown = None

    def _start(self, done: float) -> "rich.progress.Progress":
        from rich import console, progress

        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            refresh_per_second=4,
        )
        bar.add_task(self._title, total=None, completed=int(done))
        bar.start()
        return bar


@contextmanager
def progress_bar(title: str) -> Iterator[ProgressBar]:
    try:
        yield ProgressBar(title)
    finally:
        ProgressBar.clear()


def note(message: str) -> None:
    """Tell the user something, on stderr."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _field(row: object, name: str) -> Any:
    return row.get(name) if isinstance(row, Mapping) else getattr(row, name, None)


def _table_lines(
    rows: Iterable[object], cells: Callable[[Any], Iterable[Cells]] | None
) -> Iterator[list[Cells]]:
    for row in rows:
        if error := _field(row, "error"):
            note(printable(_with_place(error, _field(row, "path"), _field(row, "page"))))
            continue
        place = {name: _field(row, name) for name in ("path", "page", "region")}
        place = {name: value for name, value in place.items() if value is not None}
        layout = {"layout": _field(row, "layout")} if _field(row, "layout") else {}
        if cells is None:
            rest = {k: v for k, v in as_record(row).items() if k not in ("region", "layout")}
            yield [{**place, **flatten(rest), **layout}]
        else:
            first, *others = list(cells(row)) or [{}]
            yield [{**place, **first, **layout}, *others]


def _with_place(error: str, path: str | None, page: int | None) -> str:
    if path is None:
        return error
    where = f"{path}, page {page}" if page and page > 1 else path
    return f"{where}: {error.removeprefix(f'{path}: ')}"
