"""The experiments of O'Meara and Koning's ZELIG."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from zelig.api.batch import Progress, ink_of
from zelig.arrays import Floats, Pixels
from zelig.experiments.zelig_classifiers import EXTENDED, NINE, STYLE, evidence, rivals, style
from zelig.experiments.zelig_corpora import Corpora, Corpus, Sheet
from zelig.experiments.zelig_trials import AT_RANDOM, OTHER_PAGES, Accuracy, Setting, accuracies
from zelig.ink.lines import find_lines
from zelig.measurements.features import ADDED, DROPPED, NAMES, PAPER, Features, columns
from zelig.measurements.units import for_bayes
from zelig.reading.sources import read_page

TRAINING_LINES = (1, 2, 3, 4, 6, None)
MANY, FEW = 100, 20


@dataclass(frozen=True)
class Agreement:
    """Of a feature's values for whole pages, from images and from the XML."""

    feature: str
    correlation: float
    mean_from_xml: float
    mean_from_images: float
    pages: int


@dataclass(frozen=True, eq=False)
class SimilarWriter:
    source: str
    writer: str
    features: Features
    line: Pixels


@dataclass(frozen=True)
class Reproduction:
    draws: int
    writers: dict[str, int]
    classifiers: list[Accuracy]
    learning_curves: list[Accuracy]
    ablation: list[Accuracy]
    paired: list[Accuracy]
    agreement: list[Agreement]
    similar_writers: list[SimilarWriter]


def reproduce(corpora: Corpora, draws: int = 10, progress: Progress | None = None) -> Reproduction:
    main = [corpus for corpus in (corpora.xml, corpora.images) if corpus]
    paired, splits = corpora.paired or (), (OTHER_PAGES, AT_RANDOM)
    plan = [
        *(
            ("classifiers", c, _classifiers, Setting(MANY, None, s))
            for c, s in product(main, splits)
        ),
        *(("ablation", corpus, _ablated, Setting(MANY)) for corpus in main),
        *(("paired", corpus, _main_methods, Setting(MANY)) for corpus in paired),
        *(
            ("learning_curves", corpus, _main_methods, Setting(writers, lines, split))
            for corpus, writers, lines, split in product(main, (MANY, FEW), TRAINING_LINES, splits)
        ),
    ]
    tables: dict[str, list[Accuracy]] = {"paired": []}
    for done, (table, corpus, methods, setting) in enumerate(plan, 1):
        tops = (1, 3, 5) if setting.writers == FEW else (1, 5)
        rows = accuracies(corpus, partial(methods, corpus.from_images), setting, tops, draws)
        tables.setdefault(table, []).extend(rows)
        if progress:
            progress(done, len(plan))
    pictured = [corpus for corpus in (*paired[:1], corpora.images) if corpus]
    return Reproduction(
        draws=draws,
        writers={corpus.name: len(corpus.writers) for corpus in (*main, *paired)},
        agreement=list(_agreement(*paired)) if paired else [],
        similar_writers=[writer for corpus in pictured for writer in _most_similar(corpus)],
        **tables,
    )


def _main_methods(
    from_images: bool, known: Sequence[Sheet], queries: Sequence[Sheet]
) -> dict[str, Floats]:
    found = evidence(known, queries)
    scores = {NINE: found @ columns(PAPER)}
    if from_images:
        scores |= {EXTENDED: found @ columns(PAPER + ADDED), STYLE: style(known, queries)}
    return scores


def _classifiers(
    from_images: bool, known: Sequence[Sheet], queries: Sequence[Sheet]
) -> dict[str, Floats]:
    others = {name: rival(known, queries) for name, rival in rivals(from_images).items()}
    return _main_methods(from_images, known, queries) | others


def _ablated(
    from_images: bool, known: Sequence[Sheet], queries: Sequence[Sheet]
) -> dict[str, Floats]:
    found = evidence(known, queries)
    nine, extended = found @ columns(PAPER), found @ columns(PAPER + ADDED)
    alone = dict(zip(NAMES, np.moveaxis(found, -1, 0), strict=True))
    scores = {"the nine": nine}
    scores |= {f"the nine without {name}": nine - alone[name] for name in PAPER}
    scores |= {f"the nine and {name}": nine + alone[name] for name in DROPPED}
    if from_images:
        scores |= {f"the nine and {name}": nine + alone[name] for name in ADDED}
        scores["the nine and all added features"] = extended
    return scores


def _agreement(xml: Corpus, images: Corpus) -> Iterator[Agreement]:
    stated, measured = (
        np.array([sheet.table.page_row() for own in corpus.writers.values() for sheet in own])
        for corpus in (xml, images)
    )
    for name, *pair in zip(PAPER + DROPPED, stated.T, measured.T, strict=False):
        both = np.array(pair)[:, np.isfinite(pair).all(axis=0)]
        if both.size and np.ptp(both, axis=1).all():
            means = both.mean(axis=1).tolist()
            yield Agreement(name, float(np.corrcoef(both)[0, 1]), means[0], means[1], both.shape[1])


def _most_similar(corpus: Corpus) -> Iterator[SimilarWriter]:
    """The three whose distances from each other, in the nine features, add up to the least."""
    sheets = {name: own[0] for name, own in corpus.writers.items() if len(own[0])}
    names = list(sheets)
    rows = np.array([sheet.table.page_row() for sheet in sheets.values()])
    values = for_bayes(rows)[:, columns(PAPER)]
    values = values[:, np.isfinite(values).any(axis=0)]
    standard = np.nan_to_num((values - np.nanmean(values, 0)) / (np.nanstd(values, 0) + 1e-9))
    apart = np.linalg.norm(standard[:, None] - standard, axis=2)
    np.fill_diagonal(apart, np.inf)
    triples = [
        (first, *np.unravel_index((row[:, None] + row + apart).argmin(), apart.shape))
        for first, row in enumerate(apart)
    ]
    for index in min(triples, key=lambda triple: apart[triple, np.roll(triple, 1)].sum()):
        if source := sheets[names[index]].source:
            line = max(find_lines(ink_of(read_page(source))), key=lambda line: line.width)
            yield SimilarWriter(
                corpus.name, names[index], Features.from_row(rows[index]), 255 - line.mask
            )
