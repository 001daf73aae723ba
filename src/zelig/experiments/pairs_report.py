"""Tippett and calibration plots of likelihood ratios."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from zelig.evidence.population import Population
from zelig.experiments.pairs import PairFigures
from zelig.metrics.ratios import best_recalibration
from zelig.reports.html import COLOURS, figure_uri, new_figure, write_html

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def figure_cells(result: PairFigures) -> dict[str, str]:
    cost = result.cllr
    return {
        "true pairs": f"{result.same_pairs:,}",
        "false pairs": f"{result.different_pairs:,}",
        "samples refused": f"{result.refused:,}",
        "ratios withheld": f"{result.withheld:.2%}",
        "Cllr (95% interval)": f"{cost.value:.3f} ({cost.low:.3f}-{cost.high:.3f})",
        "minimum Cllr": f"{result.minimum_cllr:.3f}",
        "true pairs below 1": f"{result.same_below_1:.2%}",
        "true pairs below 1/100": f"{result.same_below_hundredth:.2%}",
        "false pairs above 1": f"{result.different_above_1:.2%}",
        "false pairs above 100": f"{result.different_above_100:.2%}",
    }


def figure_table(results: Sequence[PairFigures]) -> list[dict[str, str]]:
    columns = {result.unit: figure_cells(result) for result in results}
    return [
        {"against a page": name, **{unit: cells[name] for unit, cells in columns.items()}}
        for name in figure_cells(results[0])
    ]


def write_pairs_report(
    results: Sequence[PairFigures],
    dataset: str,
    population: Population,
    out: str | os.PathLike[str],
) -> None:
    plots = []
    for result in results:
        figure = new_figure(9, 3.8)
        tippett, calibration = figure.subplots(1, 2)
        _draw_tippett(tippett, result)
        _draw_calibration(calibration, result)
        plots.append((figure_uri(figure), f"{result.unit.capitalize()} against pages"))
    table = figure_table(results)
    write_html(out, "pairs.html", dataset=dataset, population=population, table=table, plots=plots)


def _draw_tippett(axes: "Axes", result: PairFigures) -> None:
    kinds = {"one writer": result.same, "two writers": result.different}
    for (label, ratios), colour in zip(kinds.items(), COLOURS, strict=False):
        axes.ecdf(ratios.round(2), complementary=True, compress=True, label=label, color=colour)
    axes.axvline(0, color=COLOURS[-1], linewidth=0.6)
    axes.set(title="Tippett plot", xlabel="log10 ratio", ylabel="share of pairs above it")
    axes.legend(frameon=False, loc="center")


def _draw_calibration(axes: "Axes", result: PairFigures) -> None:
    given = np.concatenate([result.same, result.different])
    best = np.concatenate(best_recalibration(result.same, result.different))
    order = np.argsort(given)
    limits = given.min() - 0.5, given.max() + 0.5
    axes.plot(limits, limits, color=COLOURS[-1], linewidth=0.6)
    axes.plot(given[order], best[order].clip(*limits), color=COLOURS[0])
    axes.set(title="Calibration", xlabel="log10 ratio given", ylabel="best for these pairs")
