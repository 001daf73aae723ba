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
from zelig.experiments.trait_data import TraitSet, check_one_class_each
from zelig.experiments.trait_samples import Samples, describe_set
from zelig.style.script import fit_script

MOST_WRITERS = 4000
"""The heads invert a matrix with a row for each writer."""

_PASSAGES = 800
_SCRIPT_RIDGE = 0.3


def train_shape_model(
    sets: Sequence[TraitSet], trait: Trait | None = None, **options: Unpack[BatchOptions]
) -> ShapeModel:
    """Learn from all the sets, and calibrate on the first."""
    traits = sets[0].require(trait)
    read = describe_shapes(sets, passages=_PASSAGES // len(sets), **options)
    model = fit_shape_model([own.images for own in read], made_up_codebook(), traits)
    kinds, vectors = zip(*(view for own in read for view in own.script_views), strict=True)
    return replace(model, script=fit_script(np.array(kinds), np.stack(vectors), _SCRIPT_RIDGE))


def describe_shapes(
    sets: Sequence[TraitSet],
    *,
    smaller: bool = False,
    passages: int = 0,
    **options: Unpack[BatchOptions],
) -> list[Samples]:
    """`smaller` is for the first set. A name that two sets share is one writer."""
    sources = [source for data in sets for source in data.sources]
    check_one_class_each(sources)
    if len({source.writer or source.path for source in sources}) > MOST_WRITERS:
        raise UsageError(
            f"a shape model takes up to {MOST_WRITERS} writers; use some, or a network"
        )
    reader = partial(ShapeReader, made_up_codebook())
    return [
        describe_set(data, reader, smaller=smaller and not number, passages=passages, **options)
        for number, data in enumerate(sets)
    ]
