"""What a model says of one sample of writing."""

from dataclasses import dataclass

import numpy as np

from zelig.arrays import Floats
from zelig.demographics.calibration import FEWEST_LETTERS, NO_CALL
from zelig.demographics.classes import CLASSES, Trait
from zelig.demographics.models import TraitModel
from zelig.metrics.classification import probability

NOT_FITTED = "the model was not fitted for it"
TOO_LITTLE = "too little writing"
OTHER_SCRIPT = "unfamiliar script"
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
    little, amount = letters < FEWEST_LETTERS, np.array([letters])
    if not len(parts) or not model.knows_script(parts):
        unknown = Verdict(0.0, reason=TOO_LITTLE if little or not len(parts) else OTHER_SCRIPT)
        return verdicts | dict.fromkeys(model.calibrations, unknown)
    for trait, score in model.scores(parts).items():
        calibration = model.calibrations[trait]
        log_odds = calibration.log_odds(np.array([score]), amount)
        odds, call = float(log_odds[0]), calibration.calls(log_odds, amount)[0]
        if call != NO_CALL:
            verdicts[trait] = Verdict(odds, CLASSES[trait][call], None, calibration.calls_right)
        elif calibration.calls_right is None:
            verdicts[trait] = Verdict(odds, reason=UNPROVEN)
        else:
            verdicts[trait] = Verdict(odds, reason=TOO_LITTLE if little else WEAK)
    return verdicts
