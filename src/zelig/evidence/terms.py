"""What a likelihood ratio, and a candidate's probability, are worked out from."""

import numpy as np

from zelig.arrays import Floats
from zelig.evidence.crowd import Standing, strangeness
from zelig.evidence.identification import Shortlist
from zelig.style.ranking import RIVALS

PAIR_TERMS = 5
CANDIDATE_TERMS = 11

# A script shows in less writing than a hand does.
_SIGNAL_FOR_HALF_SCRIPT = 0.3


def pair_terms(scores: Floats, questioned: Standing, known: Standing) -> Floats:
    """(..., PAIR_TERMS), whose weighted sum is the log10 likelihood ratio of a pair.

    The last two say what other writers would score: the crowd tells for writing like its own, and
    in a foreign script any two hands score high.
    """
    signal, strange = questioned.signal * known.signal, strangeness(questioned, known)
    typical = questioned.typicality * known.signal + known.typicality * questioned.signal
    script = signal / (signal + _SIGNAL_FOR_HALF_SCRIPT)
    common = (1 - strange) * typical / 2
    # A common style leaves less room between another writer's score and a perfect one.
    terms = np.ones(()), signal, (scores - common) / (1 - common), common, strange * script
    return np.stack(np.broadcast_arrays(*terms), axis=-1)


def candidate_terms(found: Shortlist, questioned: Standing, best: Standing, writers: int) -> Floats:
    """(candidates, CANDIDATE_TERMS), for the best of a gallery's `writers`.

    Only the scores differ between candidates, so probabilities fall in the order of the ranking.
    The more rivals, the less the crowd is needed.
    """
    pair = pair_terms(found.scores, questioned, best)
    _, _, _, common, script = pair[0]
    rivals = np.log10(min(writers, RIVALS))
    rest = [
        found.plain_score,
        found.firm_score,
        rivals,
        rivals * found.plain_score,
        rivals * common,
        rivals * script,
    ]
    return np.hstack([pair, np.tile(rest, (len(pair), 1))])
