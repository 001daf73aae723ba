"""Who wrote each sample of a data set, and their traits."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats, Integers
from zelig.demographics.classes import Trait, class_number


@dataclass(frozen=True)
class Label:
    """What is known of one page, or of a line on it."""

    page: str
    writer: str
    gender: str | None
    handedness: str | None


def class_numbers(labels: Sequence[Label], trait: Trait) -> Integers:
    return np.array([class_number(trait, getattr(label, trait)) for label in labels], np.int64)


def writer_names(labels: Sequence[Label]) -> Integers:
    return np.array([label.writer for label in labels])


def writer_key(name: str) -> str:
    """What a model keeps of a writer's name, to recognise those that it was fitted on."""
    return hashlib.sha256(name.encode(errors="replace")).hexdigest()[:12]


def writer_keys(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({writer_key(name) for name in names}))


def group_means(rows: Floats, groups: Integers) -> Floats:
    """The mean of the rows of each group, where `groups` numbers them from 0 without gaps."""
    order = np.argsort(groups, kind="stable")
    members = np.split(order, np.cumsum(np.bincount(groups))[:-1])
    return np.stack([rows[own].mean(axis=0) for own in members])
