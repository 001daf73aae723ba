"""Every feature, asked for in every way, on inputs from a word to a folder of thousands."""

from functools import partial

from benchmarks.inputs import KINDS
from benchmarks.references import fit_baseline, pages_of, seconds_of_baseline, seconds_to_decode
from benchmarks.timing import median_cost, print_table
from benchmarks.ways import WAYS

_RUNS = {"word": 3, "page": 3}


def run(inputs, options):
    vocabulary = fit_baseline(pages_of(inputs.of_kind("folder")))
    for kind in options.inputs:
        pages = pages_of(inputs.of_kind(kind))
        decoding, baseline = seconds_to_decode(pages), seconds_of_baseline(vocabulary, pages)
        print_table(
            f"{KINDS[kind]}: decoding takes {decoding:.3g} s, and SIFT + VLAD {baseline:.3g} s",
            (
                {
                    "feature": feature,
                    "way": way,
                    "seconds": cost.seconds,
                    "x decoding": cost.seconds / decoding,
                    "x baseline": cost.seconds / baseline,
                    "peak MB": cost.peak_mb,
                }
                for way in options.ways
                for feature, cost in _costs(inputs, kind, way, options.features)
            ),
        )


def _costs(inputs, kind, way, features):
    """A command pays for its start-up. Python and HTTP are warm, as in a program that runs on."""
    with WAYS[way](inputs.gallery(), inputs.known()) as ask:
        for feature in features:
            if way == "command" or ask(feature, inputs.of_kind("page")):
                measure = partial(ask, feature, inputs.of_kind(kind))
                yield feature, median_cost(measure, _RUNS.get(kind, 1))
