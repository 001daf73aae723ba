"""What a model says of one sample of writing."""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.demographics.calibration import FEWEST_LETTERS, NO_CALL, strong_class
from zelig.demographics.classes import CLASSES, Trait
from zelig.demographics.models import TraitModel
from zelig.metrics.classification import probability

NOT_FITTED = "the model was not fitted for it"
TOO_LITTLE = "too little writing"
OTHER_SCRIPT = "unfamiliar script or hand"
UNPROVEN = "the model is not reliable enough"
WEAK = "weak evidence"


@dataclass(frozen=True)
class Verdict:
    log_odds: float
    """Of class 1, if both classes were equally common."""
    call: str | None = None
    reason: str | None = None
    """Why there is no call."""
    calls_right: float | None = None

    @property
    def chance(self) -> float:
        return float(probability(self.log_odds))


def judge_parts(model: TraitModel, parts: Floats, letters: float) -> dict[Trait, Verdict]:
    """From what `model.describe` gave. Writing that it knows nothing about gets even odds."""
    verdicts = dict.fromkeys(CLASSES, Verdict(0.0, reason=NOT_FITTED))
    if not len(parts):
        return verdicts | dict.fromkeys(model.calibrations, Verdict(0.0, reason=TOO_LITTLE))
    familiarity = model.familiarity(parts, letters)
    for trait, score in model.scores(parts).items():
        calibration = model.calibrations[trait]
        log_odds = familiarity * float(calibration.log_odds(np.array(score), np.array(letters)))
        call = int(strong_class(np.array(log_odds)))
        obstacles = {
            TOO_LITTLE: letters < FEWEST_LETTERS,
            OTHER_SCRIPT: familiarity < 1,
            UNPROVEN: calibration.calls_right is None,
            WEAK: call == NO_CALL,
        }
        if reason := next((reason for reason, holds in obstacles.items() if holds), None):
            verdicts[trait] = Verdict(log_odds, reason=reason)
        else:
            verdicts[trait] = Verdict(log_odds, CLASSES[trait][call], None, calibration.calls_right)
    return verdicts
