"""Likelihood ratios in words. They speak of the findings, never of who wrote."""

from dataclasses import dataclass
from math import log10


@dataclass(frozen=True)
class Step:
    """Ratios from 10 ** `start` up to the next step, and their inverses."""

    start: float
    support: str
    findings: str


SCALE = (
    Step(0, "no", "about as probable"),
    Step(log10(2), "weak", "slightly more probable"),
    Step(1, "moderate", "more probable"),
    Step(2, "moderately strong", "appreciably more probable"),
    Step(3, "strong", "much more probable"),
    Step(4, "very strong", "far more probable"),
)

_SAME = "one person wrote both"
_DIFFERENT = "different people wrote them"


def step_of(log10_lr: float) -> Step:
    return [step for step in SCALE if step.start <= abs(log10_lr)][-1]


def conclusion(log10_lr: float) -> str:
    step = step_of(log10_lr)
    if step is SCALE[0]:
        return f"The findings are {step.findings} if {_SAME} as if {_DIFFERENT}."
    favoured, other = (_SAME, _DIFFERENT) if log10_lr > 0 else (_DIFFERENT, _SAME)
    return f"The findings are {step.findings} if {favoured} than if {other}."
