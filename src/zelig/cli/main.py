"""The `zelig` command. Only the module of the chosen command is imported."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import typer

from zelig.errors import ZeligError

# The command `train encoder` is the function `train_encoder` of the module `cli/train_encoder.py`.
COMMANDS = {
    "demo": "Enrol and identify made-up writers, offline.",
    "enroll": "Store pages in a gallery.",
    "list": "Show what a gallery holds.",
    "label": "Name or rename stored pages and writers.",
    "remove": "Erase stored pages or writers.",
    "identify": "Who wrote this?",
    "search": "Which stored pages look like this?",
    "compare": "Are these by the same writer?",
    "cluster": "Sort pages by hand.",
    "measure": "Measure slant, sizes, gaps and fractal dimensions.",
    "traits": "Estimate gender and handedness.",
    "inspect": "Draw what was taken as handwriting.",
    "embed": "Write style vectors, for use elsewhere.",
    "serve": "Run the website.",
    "train encoder": "Fit the style encoder to your own pages.",
    "train cleanup": "Fit the network that tells handwriting from other marks.",
    "train traits": "Fit a gender and handedness model.",
    "train calibration": "Fit likelihood ratios to your own population.",
    "evaluate writers": "Measure writer identification.",
    "evaluate traits": "Measure gender and handedness.",
    "evaluate pairs": "Measure likelihood ratios.",
    "reproduce zelig": "The experiments of the ZELIG paper.",
    "reproduce wang": "The experiments of Wang et al.",
}
GROUPS = {
    "train": "Fit a model on your own data.",
    "evaluate": "Measure a model on your own data.",
    "reproduce": "Run a paper's experiments.",
}
_INTERRUPTED = 130


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """The application, with the command that `arguments` choose and the names of the others."""
    app = _group("Tells who wrote a piece of handwriting, and how sure that is.")
    app.callback()(_global_options)
    groups = {name: _group(summary) for name, summary in GROUPS.items()}
    for name, group in groups.items():
        app.add_typer(group, name=name)
    chosen = [argument for argument in arguments if argument != "--"]
    for name, summary in COMMANDS.items():
        words = name.split()
        register = groups.get(words[0], app).command(words[-1], short_help=summary)
        if chosen[: len(words)] == words:
            from zelig.cli.options import with_option_groups

            function = "_".join(words)
            register(with_option_groups(getattr(import_module(f"zelig.cli.{function}"), function)))
        else:
            register(lambda: None)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run one command and exit: 0 all done, 1 some input failed, 2 nothing could be done."""
    # OpenBLAS's idle threads would spin on the cores that the workers need.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # File names need not be valid text.
    try:
        build_app(sys.argv[1:] if arguments is None else arguments)(arguments, prog_name="zelig")
    except (ZeligError, OSError) as error:
        from zelig.cli.output import note

        note(f"Error: {error}")
        sys.exit(2)
    except SystemExit as stop:
        if stop.code != _INTERRUPTED:
            raise
        print("Interrupted.", file=sys.stderr)
        sys.stdout.flush()
        os._exit(_INTERRUPTED)  # A normal exit would wait for the pages that workers have begun.


def _group(summary: str) -> typer.Typer:
    # Rich's help would more than double the start-up time.
    return typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"zelig {version('zelig')}")
        raise typer.Exit


def _global_options(
    version: bool = typer.Option(
        False, "--version", callback=_show_version, is_eager=True, help="Show the version and exit."
    ),
) -> None:
    pass
