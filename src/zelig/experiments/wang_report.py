"""The experiments of Wang, Li and Cai as one HTML report and its CSV tables."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from zelig.demographics.classes import CLASSES
from zelig.experiments.wang_paper import SPLITS, Reproduction, Result, Training
from zelig.files import written_whole
from zelig.reports.html import COLOURS, figure_uri, new_figure, write_html
from zelig.reports.rows import write_csv

Row = dict[str, str]
Names = Mapping[str, str]

_MEASURES = ("accuracy", "precision", "recall", "f1")
_NONE = "\u2013"
# Table 1 of the paper, in percent, by network and test set.
_PAPER_TABLE_1 = {
    ("iam-handedness", "iam"): ("IAM (balanced), handedness", 74.3, 74.6, 74.3, 74.4),
    ("iam-handedness-skewed", "iam"): ("IAM (skewed), handedness", 92.3, 71.2, 79.2, 77.6),
    ("iam-gender", "iam"): ("IAM (balanced), gender", 71.4, 71.7, 71.4, 71.5),
    ("iam-gender-skewed", "iam"): ("IAM (skewed), gender", 85.9, 84.5, 82.8, 83.6),
    ("iam-gender", "second"): ("HIT-MW, gender", 56.7, 51.5, 50.4, 51.4),
    ("iam-gender", "tough"): ("TSEH, gender", 63.9, 58.8, 43.5, 50.0),
}
_EARLIER = (
    ("IAM (balanced), gender", "previous best", 68.9, 68.5),
    ("IAM (skewed), gender", "previous best", 80.7, 78.0, 78.9, 78.4),
    ("IAM (skewed), handedness", "previous best", 90.7, 69.0, 78.0, 72.4),
    ("balanced, gender", "humans", 63.9),
)
_PAPER_TABLE_2 = {"male": (71.2, 69.8, 70.5), "female": (85.4, 89.1, 87.2)}


def write_report(found: Reproduction, names: Names, report: Path) -> None:
    """`names` says what the sets "iam", "second" and "tough" really were."""
    runs = [_run_row(training) for training in found.trainings]
    tables: dict[str, Iterable[object]] = {"results": found.results, "runs": runs}
    for name, rows in tables.items():
        with (
            written_whole(report.with_name(f"{name}.csv")) as draft,
            draft.open("w", encoding="utf-8", newline="") as file,
        ):
            write_csv(rows, file)
    write_html(
        report,
        "wang_paper.html",
        settings=found.settings,
        names=names,
        table_1=_table_1(found.results, names),
        table_2=_table_2(found.results, names),
        cross_tests=[
            _brief(one, names)
            for one in found.results
            if one.network.partition("-")[0] not in (one.tested_on, "transfer")
        ],
        transfer=[
            _brief(one, names)
            | {"training error": f"{100 * found.training_errors[one.split, one.network]:.1f}"}
            for one in found.results
            if one.experiment in ("table 2", "transfer")
        ],
        runs=runs,
        unfinished=sum(not training.levelled_off for training in found.trainings),
        curves=_curves(found.trainings),
    )


def summary(found: Reproduction, names: Names) -> list[Row]:
    return [
        _brief(one, names)
        | {
            "majority": _majority(one),
            "paper": str(_PAPER_TABLE_1.get((one.network, one.tested_on), ("", _NONE))[1]),
        }
        for one in found.results
    ]


def _brief(one: Result, names: Names) -> Row:
    return {
        "network": one.network,
        "tested on": names[one.tested_on],
        "split by": one.split,
        "accuracy per clip": str(one.clips.figures["accuracy"]),
        "per writer": str(one.writers.figures["accuracy"]),
    }


def _majority(one: Result) -> str:
    return f"{100 * (one.clips.figures['accuracy'].majority or 0):.1f}"


def _table_1(results: list[Result], names: Names) -> list[Row]:
    blank = dict.fromkeys((*_MEASURES, "weighted P / R / F1", "majority"), _NONE)

    def quoted(test: object, source: object, *values: object) -> Row:
        figures = dict(zip(_MEASURES, map(str, values), strict=False))
        return {"test": str(test), "from": str(source)} | blank | figures

    rows = []
    for key, (test, *values) in _PAPER_TABLE_1.items():
        rows.append(quoted(test, "the paper", *values))
        for one in results:
            if (one.network, one.tested_on) == key:
                figures = one.clips.figures
                macro = (f"{100 * figures[f'{name}_macro'].value:.1f}" for name in _MEASURES[1:])
                weighted = (f"{100 * figures[f'{n}_weighted'].value:.1f}" for n in _MEASURES[1:])
                rows.append(
                    quoted(names[one.tested_on], f"by {one.split}", figures["accuracy"], *macro)
                    | {"weighted P / R / F1": " / ".join(weighted), "majority": _majority(one)}
                )
    return rows + [quoted(*earlier) for earlier in _EARLIER]


def _table_2(results: list[Result], names: Names) -> list[Row]:
    rows = []
    for kind in CLASSES["gender"]:
        paper = dict(zip(_MEASURES[1:], map(str, _PAPER_TABLE_2[kind]), strict=True))
        rows.append({"class": kind, "from": "the paper, HIT-MW"} | paper)
        rows += [
            {"class": kind, "from": f"{names['second']}, by {one.split}"}
            | {name: str(one.clips.figures[f"{name}_{kind}"]) for name in _MEASURES[1:]}
            for one in results
            if one.experiment == "table 2"
        ]
    return rows


def _run_row(training: Training) -> Row:
    recipe = training.recipe
    return {
        "network": training.network,
        "split by": training.split,
        "layers trained": str(recipe.trained_layers or "all"),
        "batch": str(recipe.batch_size),
        "rate": f"{recipe.learning_rate:g}",
        "decay": f"{recipe.weight_decay:g}",
        "dropout": f"{recipe.dropout:.3g}",
        "clips seen": str(training.clips),
        "minutes": f"{training.seconds / 60:.1f}",
        "CPU minutes": f"{training.cpu_seconds / 60:.1f}",
        "levelled off": "yes" if training.levelled_off else "no",
    }


def _curves(trainings: list[Training]) -> str:
    figure = new_figure(9.5, 3.7)
    shown = ("iam-gender", "iam-handedness", "second-scratch", "transfer-default")
    every = figure.subplots(1, len(SPLITS), sharey=True, squeeze=False)[0]
    for axes, split in zip(every, SPLITS, strict=True):
        own = [one for one in trainings if one.split == split and one.network in shown]
        for colour, one in zip(COLOURS, own, strict=False):
            clips = [check.clips / 1000 for check in one.checks]
            validation = [check.validation_loss for check in one.checks]
            axes.plot(clips, validation, "o-", color=colour, markersize=3, label=one.network)
            axes.plot(clips, [check.training_loss for check in one.checks], ":", color=colour)
        axes.set_title(f"Split by {split}", fontsize=10)
        axes.set_xlabel("thousands of clips seen", fontsize=9)
    every[0].set_ylabel("loss", fontsize=9)
    handles, labels = every[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=4, frameon=False, fontsize=9)
    return figure_uri(figure)
