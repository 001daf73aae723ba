"""How a line's words are laid out: gaps, the width of a letter, and pen lifts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from zelig.ink.lines import Line
from zelig.ink.words import Word

_SMALLEST_PIECE = 8


def word_spacing(line: Line, words: Sequence[Word], letters: float) -> dict[str, float]:
    areas = np.bincount(line.runs.component, line.runs.length)
    gaps = [max(0, after.left - before.right) for before, after in pairwise(words)]
    width = sum(word.width for word in words) / letters
    # One narrow gap may as well be a pen lift within a single word.
    has_spaces = len(gaps) > 1 or sum(gaps) > width
    return {
        "word_gap": sum(gaps) / len(gaps) if has_spaces else np.nan,
        "character_width": width,
        "fragmentation": np.count_nonzero(areas >= _SMALLEST_PIECE) / len(words),
    }
