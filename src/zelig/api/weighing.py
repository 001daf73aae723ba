"""One questioned sample against one person's known pages: the ratio, or why there is none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from zelig.api.copies import is_copy, same_sheet, without_copies
from zelig.api.exhibits import Exhibit
from zelig.arrays import Floats
from zelig.evidence.crowd import Standing
from zelig.evidence.identification import pooled, pooled_without_each
from zelig.evidence.population import Population
from zelig.evidence.wording import conclusion
from zelig.measurements.capitals import capitals_conflict

_DISAGREEING_LOG10_LR = -1
_LEFT_OUT = "is the same page as the questioned one, and was left out of the known writing."
_OWN_POPULATION = "fit a population of such writing with `zelig train calibration`"


@dataclass(frozen=True)
class Weight:
    score: float
    log10_lr: float | None
    conclusion: str
    notes: tuple[str, ...]
    known: tuple[Exhibit, ...]
    """The pages that were used."""


class KnownWriting:
    """One person's pages, ready for any number of questioned samples."""

    def __init__(self, pages: Sequence[Exhibit], population: Population, encoder: str) -> None:
        self._population, self._encoder = population, encoder
        self._pages, notes = without_copies(pages)
        self._notes = [*notes, *self._disagreements()]

    def weigh(self, questioned: Sequence[Exhibit]) -> Weight:
        questioned, notes = without_copies(questioned)
        copies = [page for page in self._pages if any(is_copy(page, q) for q in questioned)]
        known = [page for page in self._pages if page not in copies] or copies
        (vector, asked), (known_vector, other) = self._side(questioned), self._side(known)
        score = np.clip(vector @ known_vector, -1, 1)
        notes += self._notes
        reason: str | None
        if known is copies:
            reason = "the same page is on both sides, and says nothing about its own writer"
        else:
            notes += [f"{page.name} {_LEFT_OUT}" for page in copies]
            cases = [[page.case for page in side] for side in (questioned, known)]
            reason = capitals_conflict(*cases) or self._obstacle(asked, other)
        if reason:
            return Weight(float(score), None, f"No ratio: {reason}.", (*notes,), (*known,))
        ratio = round(float(self._population.log10_ratios(score, asked, other)), 2) + 0.0
        performance = self._population.performance(float(asked.letters), float(other.letters))
        if performance and ratio in performance.bounds:
            notes.append("The ratio is at the bound that the calibration data can support.")
        if any(same_sheet(page, one) for page in known for one in questioned):
            notes.append(
                "Both sides come from one sheet. The ratio was calibrated on different sheets, "
                "and a shared pen can raise it."
            )
        return Weight(float(score), ratio, conclusion(ratio), (*notes,), (*known,))

    def _side(self, pages: Sequence[Exhibit]) -> tuple[Floats, Standing]:
        vector, letters = pooled(*_arrays(pages))
        return vector, self._population.standing(vector, letters, self._encoder)

    def _obstacle(self, questioned: Standing, known: Standing) -> str | None:
        if self._encoder != self._population.encoder:
            return f"the reference population was made with another encoder; {_OWN_POPULATION}"
        foreign = [n for n, side in (("questioned", questioned), ("known", known)) if side.foreign]
        if foreign:
            return (
                f"the {' and the '.join(foreign)} writing is unlike the reference population's, "
                f"perhaps in another script, so it is not known how common its style is; "
                f"{_OWN_POPULATION}"
            )
        performance = self._population.performance(float(questioned.letters), float(known.letters))
        if performance is None:
            return "the reference population has too few pairs with this amount of writing"
        return None

    def _disagreements(self) -> Iterator[str]:
        if len(self._pages) < 2:
            return
        vectors, letters = _arrays(self._pages)
        rests, rest_letters = pooled_without_each(vectors, letters)
        ratios = self._population.unbounded_ratios(
            np.vecdot(vectors, rests),
            self._population.standing(vectors, letters, self._encoder),
            self._population.standing(rests, rest_letters, self._encoder),
        )
        for page, ratio in zip(self._pages, ratios, strict=True):
            if ratio < _DISAGREEING_LOG10_LR:
                yield (
                    f"The known page {page.name} disagrees with the other known writing; "
                    "check that it is the same person's."
                )


def _arrays(pages: Sequence[Exhibit]) -> tuple[Floats, Floats]:
    return np.array([page.vector for page in pages]), np.array([page.letters for page in pages])
