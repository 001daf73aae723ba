"""Measuring models of gender and handedness on writers that they have not seen."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Unpack

import numpy as np

from zelig.api.batch import BatchOptions
from zelig.arrays import Floats
from zelig.demographics.calibration import NO_CALL
from zelig.demographics.classes import Trait, class_number
from zelig.demographics.labels import Label, class_numbers, writer_key, writer_names
from zelig.demographics.models import TraitModel, load_model
from zelig.demographics.splits import deal_folds
from zelig.demographics.verdicts import judge_parts
from zelig.errors import UsageError
from zelig.experiments.trait_data import TraitSet, writer_of
from zelig.experiments.trait_figures import Answers, Figures, both_test_sets
from zelig.experiments.trait_samples import Sample, describe_set
from zelig.experiments.trait_training import fit_samples

_LEVELS = ("clip", "line", "page", "writer")


@dataclass(frozen=True)
class _Answer:
    trait: Trait
    level: str
    label: Label
    log_odds: float
    call: int


def unseen_writers(data: TraitSet, model: Path) -> TraitSet:
    """The set without the writers that the model was fitted on, going by their names."""
    seen = set(load_model(model).writers)
    sources = [one for one in data.sources if writer_key(writer_of(one)) not in seen]
    if not sources:
        raise UsageError(
            f"the model was fitted on every writer of {data.name}: leave out --model to "
            "cross-validate, or add --seen-too if these are other people of the same names"
        )
    return replace(data, sources=sources)


def evaluate_model(
    data: TraitSet, model: Path, trait: Trait | None = None, **options: Unpack[BatchOptions]
) -> list[Figures]:
    loaded = load_model(model)
    traits = [one for one in data.require(trait, fewest=1) if one in loaded.calibrations]
    if not traits:
        raise UsageError(f"{model} is for {' and '.join(loaded.calibrations)}; label that trait")
    samples = describe_set(data, partial(load_model, model.absolute()), smaller=True, **options)
    return _figures(list(_answers(loaded, samples, data.lines)), traits)


def cross_validate(
    samples: Sequence[Sequence[Sample]],
    are_lines: bool,
    traits: Sequence[Trait],
    *,
    folds: int = 10,
    by_writer: bool = True,
    seed: int = 0,
    progress: Callable[[int, int], None] = lambda *_: None,
) -> list[Figures]:
    """Fit a shape model to all but one fold of the first set, and test it on that fold.

    The other sets only add to training. Settings and calibration are chosen inside each fit.
    """
    images = samples[0]
    labels = [image.label for image in images]
    groups = writer_names(labels) if by_writer else np.arange(len(labels))
    strata = class_numbers(labels, "gender") + 3 * class_numbers(labels, "handedness")
    fold_of = deal_folds(groups, strata, folds, seed)
    answers: list[_Answer] = []
    for fold in np.unique(fold_of):
        progress(fold, folds)
        tested = [images[row] for row in np.flatnonzero(fold_of == fold).tolist()]
        names = {image.label.writer for image in tested} if by_writer else set()
        training = [[images[row] for row in np.flatnonzero(fold_of != fold).tolist()]]
        training += [[one for one in s if one.label.writer not in names] for s in samples[1:]]
        model = fit_samples(training, traits)
        answers += _answers(model, tested, are_lines)
    return _figures(answers, traits)


def _answers(model: TraitModel, images: Sequence[Sample], are_lines: bool) -> Iterator[_Answer]:
    """For `images`, what was cut from them, and each writer's together."""

    def judged(level: str, label: Label, parts: Floats, letters: float) -> Iterator[_Answer]:
        for trait, verdict in judge_parts(model, parts, letters).items():
            call = class_number(trait, verdict.call) if verdict.call else NO_CALL
            yield _Answer(trait, level, label, verdict.log_odds, call)

    of_writer = defaultdict(list)
    for image in images:
        of_writer[image.label.writer].append(image)
        yield from judged("line" if are_lines else "page", image.label, image.parts, image.letters)
        for level, cut in image.smaller.items():
            for parts, letters in cut:
                yield from judged(level, image.label, parts, letters)
    for own in of_writer.values():
        parts = np.concatenate([image.parts for image in own])
        yield from judged("writer", own[0].label, parts, sum(image.letters for image in own))


def _figures(answers: list[_Answer], traits: Sequence[Trait]) -> list[Figures]:
    rows = []
    for trait in traits:
        for level in _LEVELS:
            own = [one for one in answers if (one.trait, one.level) == (trait, level)]
            if own := [one for one in own if getattr(one.label, trait)]:
                labels = [one.label for one in own]
                gathered = Answers(
                    class_numbers(labels, trait),
                    np.array([one.log_odds for one in own]),
                    writer_names(labels),
                    np.array([one.call for one in own]),
                )
                rows += both_test_sets(gathered, trait, level, balanced=True)
    return rows
