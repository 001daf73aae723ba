"""The features as the paper took them: from the XML that comes with IAM's forms."""

import re
from itertools import pairwise

import numpy as np

from zelig.arrays import Floats
from zelig.measurements.features import NAMES, LineTable, row_of
from zelig.reading.iam import Form, FormLine

# Each is stated in thousandths, but the fractal dimensions, whose scale is not documented.
_STATED = {
    "slant": ("slant", 1000),
    "stroke_width": ("stroke-width", 1000),
    "fd0": ("fd0", 10_000),
    "fd1": ("fd1", 10_000),
    "fd2": ("fd2", 10_000),
    "ascender_slope": ("ass", 1000),
    "descender_slope": ("dss", 1000),
    "upper_baseline_slope": ("ubs", 1000),
    "lower_baseline_slope": ("lbs", 1000),
}


def measure_form(form: Form) -> LineTable:
    """Only the paper's features, kept and dropped, are there."""
    lines = [line for line in form.lines if line.spelled_words]
    values = np.array([_row(line) for line in lines]).reshape(-1, len(NAMES))
    return LineTable(values, np.array([_letters(line) for line in lines]))


def _row(line: FormLine) -> Floats:
    stated = {name: _number(line, key) / scale for name, (key, scale) in _STATED.items()}
    words = line.spelled_words
    # Punctuation stands close to the word before it, so only the space before a word counts.
    gaps = [max(0, b.box.x - a.box.right) for a, b in pairwise(line.words) if b in words]
    # The baselines' heights are stated at x = 0, and the two are not quite parallel.
    middle = line.box.x + line.box.width / 2
    upper, lower = (
        _number(line, height) - middle * np.tan(np.radians(stated[f"{name}_baseline_slope"]))
        for height, name in (("uby", "upper"), ("lby", "lower"))
    )
    return row_of(
        **stated,
        letter_height=lower - upper if lower > upper else np.nan,
        word_gap=float(np.mean(gaps)) if gaps else np.nan,
        character_width=sum(word.box.width for word in words) / _letters(line),
        fragmentation=sum(len(word.components) for word in words) / len(words),
    )


def _letters(line: FormLine) -> float:
    return float(sum(len(word.text) for word in line.spelled_words))


def _number(line: FormLine, attribute: str) -> float:
    text = line.attributes.get(attribute, "")
    return float(text) if re.fullmatch(r"-?\d+(\.\d*)?", text) else np.nan
