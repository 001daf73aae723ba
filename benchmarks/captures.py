"""How well writers are named when the page was captured in another way.

    python benchmarks/captures.py DATA [--only pencil tilted] [--writers test] [--encoder FILE]

The standard protocol on IAM, cropped to the handwriting, with only the query changed. Then whole
forms with their print, and whether forms with one prompt are more alike than other forms.
"""

import argparse
import itertools
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from zelig.errors import NoHandwritingError
from zelig.evidence.population import load_population
from zelig.ink.finding import find_ink
from zelig.metrics.intervals import interval_over_writers
from zelig.reading.iam import read_forms
from zelig.reading.sources import Source, read_page
from zelig.style.encoder import load_encoder
from zelig.style.ranking import rank_writers
from zelig.synthetic import cameras, papers, pens

CROPPED, WHOLE_FORMS = "unchanged", "whole_forms"
CAPTURES = {
    CROPPED: lambda pixels, seed: pixels,
    "100_dpi": lambda pixels, seed: cameras.resized(pixels, 1 / 3),
    "600_dpi": lambda pixels, seed: cameras.resized(pixels, 2),
    "15_degrees": lambda pixels, seed: cameras.rotated(pixels, 15 * (-1) ** seed),
    **{
        capture.__name__: capture
        for capture in (
            *(cameras.rescanned, cameras.faxed, pens.felt_tip, pens.pencil, cameras.tilted),
            *(cameras.phone_photo, papers.ruled, papers.squared, papers.highlighted),
            *(papers.show_through, cameras.negative, cameras.sideways, cameras.upside_down),
        )
    },
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds iam/")
    parser.add_argument("--only", nargs="+", choices=[*CAPTURES, WHOLE_FORMS])
    parser.add_argument("--encoder", help="instead of the bundled one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--writers",
        choices=["all", "development", "test"],
        default="all",
        help="whose queries to use; the clean-up's settings were chosen on every third writer",
    )
    options = parser.parse_args()
    names = options.only or [*CAPTURES, WHOLE_FORMS]
    forms = read_forms(options.data / "iam", with_images_only=True)
    enrolled, queries = split(forms, options.writers)
    inks = captured_inks(enrolled, queries, names, options.seed)
    report(inks, enrolled, queries, names, load_encoder(options.encoder))


def split(forms, whose):
    first = {}
    for form in forms:
        first.setdefault(form.writer, form)
    development = set(sorted(first)[::3])
    asked = {"all": set(first), "development": development, "test": set(first) - development}[whose]
    queries = [form for form in forms if form is not first[form.writer] and form.writer in asked]
    return list(first.values()), queries


def captured_inks(enrolled, queries, names, seed):
    """The capture's name, the form's id and its ink, which is None if the page was refused."""
    for index, form in enumerate([*enrolled, *queries]):
        whole = read_page(Source(form.image)).pixels
        cropped = form.handwriting.crop(whole)
        for name in dict.fromkeys([CROPPED, *names]):
            if name == WHOLE_FORMS:
                yield name, form.id, ink_or_none(whole)
            elif name == CROPPED or index >= len(enrolled):
                yield name, form.id, ink_or_none(CAPTURES[name](cropped, 1000 * seed + index))


def ink_or_none(pixels):
    try:
        return find_ink(pixels)
    except NoHandwritingError:
        return None


def report(inks, enrolled, queries, names, encoder):
    samples = defaultdict(dict)
    for name, form, ink in inks:
        if ink:
            samples[name][form] = encoder.encode(ink), ink.letters
    print(f"{len(enrolled)} writers enrolled, {len(queries)} queries")
    print(f"{'query':16} top-1 % (95% interval)  true pairs: score, ratio under 1/100  misses")
    rows = [(name, CROPPED, name) for name in names]
    if WHOLE_FORMS in names:
        rows += [("whole_enrolled", WHOLE_FORMS, CROPPED), ("whole_both", WHOLE_FORMS, WHOLE_FORMS)]
    for title, known, asked in rows:
        gallery = {form.writer: samples[known][form.id] for form in enrolled}
        print(f"{title:16}", figures(gallery, queries, samples[asked], encoder))
    if WHOLE_FORMS in names:
        report_prompts([*enrolled, *queries], samples)


def figures(gallery, queries, samples, encoder):
    vectors = np.array([vector for vector, _ in gallery.values()])
    found = [form for form in queries if form.id in samples]
    named = {
        form.id: rank_writers(*samples[form.id], vectors, list(gallery))[0][0] for form in found
    }
    right = np.array([named.get(form.id) == form.writer for form in queries])
    writers = [form.writer for form in queries]
    top = interval_over_writers(lambda rows: 100 * right[rows].mean(), writers)
    scores, ratios = weigh(
        [samples[f.id] for f in found], [gallery[f.writer] for f in found], encoder
    )
    misses = " ".join(form.id for form in itertools.compress(queries, ~right))
    return (
        f"{top.value:5.1f} ({top.low:5.1f} to {top.high:5.1f})  {scores.mean():17.3f} "
        f"{np.mean(ratios < -2):18.1%}  {misses}"
    )


def weigh(questioned, known, encoder):
    """The scores and log10 likelihood ratios of pairs of (vector, letters)."""
    population = load_population()
    sides = [[np.array(part) for part in zip(*side, strict=True)] for side in (questioned, known)]
    scores = (sides[0][0] * sides[1][0]).sum(axis=1)
    standings = (population.standing(*side, encoder.identity) for side in sides)
    return scores, population.log10_ratios(scores, *standings)


def report_prompts(forms, samples):
    """The same words make two hands a little more alike even without print, so both are given."""
    prompts = {form.id: re.match(r"\w+-\d+", form.id)[0] for form in forms}
    pairs = [(a.id, b.id) for a, b in itertools.combinations(forms, 2) if a.writer != b.writer]
    same = np.array([prompts[a] == prompts[b] for a, b in pairs])
    if not same.any():
        return
    for name in (WHOLE_FORMS, CROPPED):
        scores = np.array([samples[name][a][0] @ samples[name][b][0] for a, b in pairs])
        print(
            f"{name}: two writers score {scores[same].mean():.3f} with one prompt "
            f"({same.sum()} pairs) and {scores[~same].mean():.3f} "
            f"(deviation {scores[~same].std():.3f}) with different ones"
        )


if __name__ == "__main__":
    main()
