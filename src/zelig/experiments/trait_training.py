"""Fitting the kind of model that is bundled to labelled data sets."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

import numpy as np

from zelig.api.batch import BatchOptions
from zelig.demographics.classes import Trait
from zelig.demographics.shape_fitting import fit_shape_model
from zelig.demographics.shape_model import ShapeModel
from zelig.demographics.shapes import ShapeReader, made_up_codebook
from zelig.errors import UsageError
from zelig.experiments.trait_data import TraitSet, check_one_class_each, writer_of
from zelig.experiments.trait_samples import Sample, describe_set
from zelig.style.script import fit_script

MOST_WRITERS = 4000
"""The heads invert a matrix with a row for each writer."""

_PASSAGES = 400
"""Of each set, for the script check."""
_SCRIPT_RIDGE = 0.3


def train_shape_model(
    sets: Sequence[TraitSet], trait: Trait | None = None, **options: Unpack[BatchOptions]
) -> ShapeModel:
    """Learn from all the sets, and calibrate on the first."""
    traits = sets[0].require(trait)
    return fit_samples(describe_shapes(sets, **options), traits)


def fit_samples(sets: Sequence[Sequence[Sample]], traits: Sequence[Trait]) -> ShapeModel:
    model = fit_shape_model(sets, made_up_codebook(), traits)
    views = (view for own in sets for sample in own for view in sample.script_views)
    kinds, vectors = zip(*views, strict=True)
    return replace(model, script=fit_script(np.array(kinds), np.stack(vectors), _SCRIPT_RIDGE))


def describe_shapes(
    sets: Sequence[TraitSet], *, smaller: bool = False, **options: Unpack[BatchOptions]
) -> list[list[Sample]]:
    """`smaller` is for the first set. A name that two sets share is one writer."""
    sources = [source for data in sets for source in data.sources]
    check_one_class_each(sources)
    if len({writer_of(source) for source in sources}) > MOST_WRITERS:
        raise UsageError(
            f"a shape model takes up to {MOST_WRITERS} writers; use some, or a network"
        )
    reader = partial(ShapeReader, made_up_codebook())
    return [
        describe_set(data, reader, smaller=smaller and not number, passages=_PASSAGES, **options)
        for number, data in enumerate(sets)
    ]
