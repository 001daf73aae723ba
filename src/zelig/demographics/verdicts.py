"""What a model says of one sample of ink."""

from dataclasses import dataclass

import numpy as np

from zelig.demographics.calibration import FEWEST_LETTERS, NO_CALL
from zelig.demographics.classes import CLASSES, Trait
from zelig.demographics.models import TraitModel
from zelig.ink.ink import Ink
from zelig.metrics.classification import probability

NOT_FITTED = "the model was not fitted for it"
TOO_LITTLE = "too little writing"
OTHER_SCRIPT = "unfamiliar script"
UNPROVEN = "the model is not reliable enough"
WEAK = "weak evidence"


@dataclass(frozen=True)
class Verdict:
    chance: float
    """The probability of class 1, if both classes were equally common."""
    call: str | None = None
    reason: str | None = None
    """Why there is no call."""
    calls_right: float | None = None


def judge_ink(model: TraitModel, ink: Ink) -> dict[Trait, Verdict]:
    """Writing that the model knows nothing about gets even odds."""
    verdicts = dict.fromkeys(CLASSES, Verdict(0.5, reason=NOT_FITTED))
    parts, letters = model.describe(ink), np.array([ink.letters])
    little = ink.letters < FEWEST_LETTERS
    if not len(parts) or not model.knows_script(parts):
        unknown = Verdict(0.5, reason=TOO_LITTLE if little or not len(parts) else OTHER_SCRIPT)
        return verdicts | dict.fromkeys(model.calibrations, unknown)
    evidence = model.evidence(parts).mean(axis=0, keepdims=True)
    for trait, calibration in model.calibrations.items():
        log_odds = calibration.log_odds(model.scores(evidence, trait), letters)
        chance, call = float(probability(log_odds[0])), calibration.calls(log_odds, letters)[0]
        if call != NO_CALL:
            verdicts[trait] = Verdict(chance, CLASSES[trait][call], None, calibration.calls_right)
        elif calibration.calls_right is None:
            verdicts[trait] = Verdict(chance, reason=UNPROVEN)
        else:
            verdicts[trait] = Verdict(chance, reason=TOO_LITTLE if little else WEAK)
    return verdicts
