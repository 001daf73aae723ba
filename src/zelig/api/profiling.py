"""Gender and handedness, as far as handwriting shows them."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Unpack

from zelig.api.batch import BatchOptions, Failed, Inputs, map_inks
from zelig.api.rows import Failure, PageRow, Place
from zelig.demographics.classes import Trait
from zelig.demographics.models import load_model
from zelig.demographics.verdicts import Verdict, judge_parts
from zelig.ink.ink import Ink

ModelPath = str | os.PathLike[str] | None


@dataclass(frozen=True)
class Gender:
    """Probabilities for a population with as many men as women."""

    male: float
    female: float
    call: str | None
    reason: str | None
    """Why there is no call."""
    calls_right: float | None
    """The share of such calls that were right for writers whom the model had not seen."""


@dataclass(frozen=True)
class Handedness:
    """Probabilities for a population with as many left-handers as right-handers."""

    left: float
    right: float
    call: str | None
    reason: str | None
    calls_right: float | None


@dataclass(frozen=True, kw_only=True)
class Profile(PageRow):
    letters: int
    """Roughly how much writing there is."""
    gender: Gender
    handedness: Handedness
    note: str
    """One line to show with the result: how far it can be trusted."""


def traits(
    inputs: Inputs, *, model: ModelPath = None, **options: Unpack[BatchOptions]
) -> list[Profile | Failure]:
    """A row for each page. `model` is a file from `zelig train traits`; by default the bundled."""
    return list(iter_traits(inputs, model=model, **options))


def iter_traits(
    inputs: Inputs, *, model: ModelPath = None, **options: Unpack[BatchOptions]
) -> Iterator[Profile | Failure]:
    if model is not None:
        model = Path(model).absolute()
        load_model(model)  # Refuse a wrong file before any page is read.
    return (
        outcome.row if isinstance(outcome, Failed) else _profile(*outcome.value, outcome.place)
        for outcome in map_inks(partial(_judge, model), inputs, **options)
    )


def profile_ink(ink: Ink, place: Place, model: ModelPath = None) -> Profile:
    """The row of a page whose ink has been found already."""
    return _profile(*_judge(model, ink), place)


def _judge(model: ModelPath, ink: Ink) -> tuple[dict[Trait, Verdict], float]:
    loaded = load_model(model)
    return judge_parts(loaded, loaded.describe(ink), ink.letters), ink.letters


def _profile(verdicts: dict[Trait, Verdict], letters: float, place: Place) -> Profile:
    sex, hand = verdicts["gender"], verdicts["handedness"]
    records = [
        f"Such a call of {trait} was right about {verdict.calls_right:.0%} of the time "
        "for unseen writers, with both classes equally common."
        for trait, verdict in verdicts.items()
        if verdict.calls_right is not None
    ]
    tendency = "This is a tendency in a population, not a fact about a person."
    return Profile(
        **place,
        letters=round(letters),
        gender=Gender(1 - sex.chance, sex.chance, sex.call, sex.reason, sex.calls_right),
        handedness=Handedness(
            hand.chance, 1 - hand.chance, hand.call, hand.reason, hand.calls_right
        ),
        note=" ".join([*(records or ["No call is made."]), tendency]),
    )
