"""The ZELIG experiments as one HTML report and its CSV tables."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from zelig.experiments.zelig_paper import FEW, TRAINING_LINES, Reproduction
from zelig.experiments.zelig_trials import AT_RANDOM, OTHER_PAGES, Accuracy
from zelig.files import written_whole
from zelig.measurements.features import PAPER, spelled
from zelig.reports.html import COLOURS, figure_uri, image_uri, new_figure, write_html
from zelig.reports.rows import write_csv

REPORT = "report.html"


def write_report(result: Reproduction, folder: str | os.PathLike[str]) -> None:
    similar = [
        {"source": one.source, "writer": one.writer, **asdict(one.features)}
        for one in result.similar_writers
    ]
    tables: dict[str, Iterable[object]] = {
        "classifiers": result.classifiers,
        "learning-curves": result.learning_curves,
        "ablation": result.ablation,
        "paired": result.paired,
        "agreement": result.agreement,
        "similar-writers": similar,
    }
    for name, rows in tables.items():
        with (
            written_whole(Path(folder, f"{name}.csv")) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
        ):
            write_csv(rows, file)
    write_html(
        Path(folder, REPORT),
        "zelig_paper.html",
        result=result,
        classifiers=pivoted(result.classifiers),
        ablation=pivoted(result.ablation),
        paired=pivoted(result.paired),
        curves=_curves(result.learning_curves),
        similar=[
            {
                "source": one.source,
                "picture": image_uri(one.line),
                "row": {"writer": one.writer}
                | {name: spelled(name, getattr(one.features, name)) for name in PAPER},
            }
            for one in result.similar_writers
        ],
    )


def pivoted(rows: Iterable[Accuracy]) -> list[dict[str, str]]:
    """A row for each source and method, with percentages and their intervals."""
    table: dict[tuple[str, str], dict[str, str]] = {}
    for row in rows:
        if row.split == AT_RANDOM and row.top > 1:
            continue
        cells = table.setdefault(
            (row.source, row.method), {"from": row.source, "method": row.method}
        )
        heading = f"{row.query}s" if row.split == OTHER_PAGES else row.split
        value = f"{100 * row.accuracy:.1f} ({100 * row.low:.0f}-{100 * row.high:.0f})"
        cells[f"{heading}, top {row.top}"] = value
    return list(table.values())


def _curves(rows: Sequence[Accuracy]) -> list[tuple[str, str]]:
    """Pictures with their captions."""
    panels = dict.fromkeys(
        (row.writers, row.top) for row in rows if row.writers <= FEW or row.top == 5
    )
    return [
        (
            _curve([row for row in rows if (row.writers, row.top) == (writers, top)]),
            f"{writers} writers, top {top}. Bands are 95% intervals over writers.",
        )
        for writers, top in panels
    ]


def _curve(rows: Sequence[Accuracy]) -> str:
    figure = new_figure(9.5, 3.7)
    kinds = [("page", OTHER_PAGES), ("line", OTHER_PAGES), ("line", AT_RANDOM)]
    titles = ["Another page", "A line of another page", "Lines split at random (easier)"]
    every = figure.subplots(1, len(kinds), sharey=True)
    series = list(dict.fromkeys((row.source, row.method) for row in rows))
    for axes, kind, title in zip(every, kinds, titles, strict=True):
        for colour, (source, method) in zip(COLOURS, series, strict=False):
            own = [
                r for r in rows if (r.source, r.method, r.query, r.split) == (source, method, *kind)
            ]
            x = [TRAINING_LINES.index(row.training_lines) for row in own]
            value, low, high = (
                [100 * getattr(r, n) for r in own] for n in ("accuracy", "low", "high")
            )
            axes.plot(x, value, "o-", color=colour, markersize=3, label=f"{source}: {method}")
            axes.fill_between(x, low, high, color=colour, alpha=0.12, linewidth=0)
        axes.set_xticks(range(len(TRAINING_LINES)), [str(n or "page") for n in TRAINING_LINES])
        axes.set_xlabel("training lines for each writer", fontsize=9)
        axes.set_title(title, fontsize=10)
        axes.grid(axis="y", alpha=0.3)
    every[0].set_ylabel("right, %", fontsize=9)
    handles, labels = every[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    return figure_uri(figure)
