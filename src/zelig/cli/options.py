"""Arguments and options that several commands share."""

import inspect
import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zelig.cli.output import OptionGroup, Output, ProgressBar
from zelig.errors import UsageError

if TYPE_CHECKING:
    from zelig.api.batch import BatchOptions, ReadingOptions, WorkerOptions
    from zelig.api.editing import Choice

# Paths stay strings, so that rows give them back as they were typed.
Paths = Annotated[list[str], typer.Argument(metavar="PATH", help="Files or folders.")]
OptionalPaths = Annotated[
    list[str] | None, typer.Argument(metavar="PATH", help="Files or folders.")
]
GalleryPath = Annotated[str, typer.Argument(metavar="GALLERY", help="The gallery file.")]
EncoderPath = Annotated[
    Path | None,
    typer.Option("--encoder", metavar="FILE", help="An encoder from `zelig train encoder`."),
]
GalleryEncoder = Annotated[
    str | None,
    typer.Option(
        "--encoder",
        metavar="FILE",
        help="Switch the gallery to this encoder, or to `bundled`, and re-encode its pages.",
    ),
]


@dataclass
class _ReadingFields(OptionGroup):
    region: Annotated[
        str | None, typer.Option(metavar="X,Y,W,H", help="Use only this part, in pixels.")
    ] = None
    dpi: Annotated[
        float | None, typer.Option(metavar="N", help="The resolution, if the file does not say.")
    ] = None
    layout: Annotated[bool, typer.Option(help="Use ALTO or PAGE XML found by an image.")] = True
    layout_file: Annotated[
        str | None, typer.Option(metavar="PATH", help="ALTO or PAGE XML, or a folder of it.")
    ] = None
    zones: Annotated[
        str | None,
        typer.Option(metavar="TYPE,...", help="Zone types of the layout to use, or `all`."),
    ] = None

    def _reading(self) -> "ReadingOptions":
        if not self.layout and (self.layout_file or self.zones):
            raise UsageError("--no-layout cannot go with --layout-file or --zones")
        zones = [zone.strip() for zone in (self.zones or "").split(",") if zone.strip()]
        layout = self.layout_file or self.layout
        return {"region": self.region, "dpi": self.dpi, "layout": layout, "zones": zones}


@dataclass
class _WorkerFields(OptionGroup):
    jobs: Annotated[
        int | None,
        typer.Option(min=0, metavar="N", help="Worker processes; by default one for each core."),
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")
    ] = None

    def _workers(self) -> "WorkerOptions":
        if self.scheduler:  # Dask's tracebacks would bury the message that a lost cluster gets.
            logging.disable(logging.ERROR)
        return {"jobs": self.jobs, "scheduler": self.scheduler, "progress": ProgressBar("Pages")}

    def close(self) -> None:
        logging.disable(logging.NOTSET)
        ProgressBar.clear()


@dataclass
class Reading(_ReadingFields):
    """How pages are read."""

    @property
    def options(self) -> "ReadingOptions":
        return self._reading()


@dataclass
class Workers(_WorkerFields):
    """Where the work is done."""

    @property
    def options(self) -> "WorkerOptions":
        return self._workers()


@dataclass
class Batch(_WorkerFields, _ReadingFields):
    """Both `Reading` and `Workers`."""

    @property
    def options(self) -> "BatchOptions":
        return {**self._reading(), **self._workers()}


@dataclass
class StoredChoice(OptionGroup):
    """Which of a gallery's pages are meant."""

    id: Annotated[
        list[int] | None,
        typer.Option("--id", metavar="N", help="A page's id in `zelig list`. May be repeated."),
    ] = None
    page: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Only this page of a file.")
    ] = None
    region: Annotated[
        str | None, typer.Option(metavar="X,Y,W,H", help="Only what was enrolled with this region.")
    ] = None
    unnamed: Annotated[bool, typer.Option("--unnamed", help="Only pages with no writer.")] = False

    @property
    def options(self) -> "Choice":
        ids = self.id or ()
        return {"ids": ids, "page": self.page, "region": self.region, "unnamed": self.unnamed}


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """`command` as Typer must see it: each `OptionGroup` parameter replaced by its fields."""
    own = dict(inspect.signature(command, eval_str=True).parameters)
    groups = {
        name: own.pop(name).annotation
        for name, parameter in list(own.items())
        if isinstance(parameter.annotation, type) and issubclass(parameter.annotation, OptionGroup)
    }
    if Output not in groups.values() and not {"json", "csv"} & own.keys():
        groups["_"] = Output  # Every command accepts --json.

    def run(**arguments: Any) -> None:
        with ExitStack() as stack:
            for name, group in groups.items():
                arguments[name] = group(**{f.name: arguments.pop(f.name) for f in fields(group)})
                stack.callback(arguments[name].close)
            arguments.pop("_", None)
            command(**arguments)
        if any(isinstance(value, Output) and value.failures for value in arguments.values()):
            raise typer.Exit(1)

    shared = [p for group in groups.values() for p in inspect.signature(group).parameters.values()]
    parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in [*own.values(), *shared]]
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    run.__doc__ = command.__doc__
    return run
