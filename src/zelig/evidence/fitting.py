"""Fitting a population's calibration on samples whose writers are known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np

from zelig.arrays import Booleans, Floats, Integers
from zelig.evidence.crowd import Crowd
from zelig.evidence.identification import shortlist
from zelig.evidence.pairs import Collection, make_pairs
from zelig.evidence.performance import CLASSES, Performance, amount_class, measure_performance
from zelig.evidence.population import Population
from zelig.evidence.regression import Choices, fit_weights
from zelig.evidence.terms import CANDIDATE_TERMS, PAIR_TERMS, candidate_terms, pair_terms
from zelig.metrics.ratios import supported_bounds

_DIFFERENT_PAGE_PAIRS = 60_000
_DIFFERENT_PART_PAIRS = 4000
_SHORT_KNOWN_WEIGHT = 0.2
_FEWEST_PAIRS = 10
_FOLDS = 4
_GALLERY_SIZES = (1, 2, 4, 10, 25, 60, 150)
_QUERIES_PER_SIZE = 240
_PAGES_ENROLLED = (1, 1, 3)
_ANY_PART_SHARE = 0.7
_CANDIDATES = 5
_SPREAD_FROM_NOTHING, _SPREAD_FROM_BASE = 30.0, 2.0


@dataclass(frozen=True, eq=False)
class _Pairs:
    """Every collection's pairs, a row for each."""

    terms: Floats
    same: Booleans
    counts: Floats
    folds: Integers
    """(pairs, 2): those of the two writers, the lower first."""
    classes: Integers
    whole_pages: Booleans
    foreign: Booleans


def fit_population(
    crowd: Crowd,
    collections: Sequence[Collection],
    description: str,
    encoder: str,
    base: Population | None = None,
) -> Population:
    """A population that stays near `base` wherever the collections say little."""
    spread = _SPREAD_FROM_BASE if base else _SPREAD_FROM_NOTHING
    pair_prior = base.pair_weights if base else np.zeros(PAIR_TERMS)
    candidate_prior = base.candidate_weights if base else np.zeros(CANDIDATE_TERMS)
    parts = [part for samples in collections for part in _pairs_of(samples, crowd)]
    pairs = _Pairs(*map(np.concatenate, zip(*(vars(p).values() for p in parts), strict=True)))

    def fitted(rows: Integers | slice) -> Floats:
        terms, right = pairs.terms[rows, None], pairs.same[rows] - 1
        choices = Choices(terms, np.zeros((len(terms), 1)), right, pairs.counts[rows])
        return fit_weights(choices, pair_prior, spread)

    unseen = np.empty(len(pairs.same))
    for folds in combinations_with_replacement(range(_FOLDS), 2):
        tested = (pairs.folds == folds).all(axis=1)
        others = np.flatnonzero(~np.isin(pairs.folds, folds).any(axis=1))
        unseen[tested] = pairs.terms[tested] @ fitted(others)
    trials = zip(*(t for samples in collections for t in _trials(samples, crowd)), strict=True)
    return Population(
        description,
        encoder,
        crowd,
        fitted(slice(None)),
        fit_weights(Choices(*map(np.array, trials)), candidate_prior, spread),
        tuple(_performances(pairs, unseen)),
    )


def _pairs_of(samples: Collection, crowd: Crowd) -> Iterator[_Pairs]:
    """True and false pairs weigh alike, and so does each writer."""
    standing = crowd.standing(samples.vectors, samples.letters)
    kinds = list(combinations_with_replacement(np.unique(samples.units).tolist(), 2))
    for known_unit, unit in kinds:
        most = _DIFFERENT_PART_PAIRS if unit else _DIFFERENT_PAGE_PAIRS
        pairs = make_pairs(samples, unit, known_unit, most)
        if pairs.same.all() or not pairs.same.any():
            continue
        asked, known = standing[pairs.questioned], standing[pairs.known]
        writers = samples.writers[np.stack([pairs.questioned, pairs.known], axis=1)]
        own_pairs = np.bincount(writers[pairs.same, 0])
        counts = np.full(len(writers), np.count_nonzero(own_pairs) / np.sum(~pairs.same))
        counts[pairs.same] = 1 / own_pairs[writers[pairs.same, 0]]
        yield _Pairs(
            pair_terms(pairs.scores, asked, known),
            pairs.same,
            counts * (1 if known_unit == 0 else _SHORT_KNOWN_WEIGHT),
            np.sort(writers % _FOLDS, axis=1),
            amount_class(asked.letters, known.letters),
            np.full(len(writers), unit == 0),
            asked.foreign | known.foreign,
        )


def _performances(pairs: _Pairs, ratios: Floats) -> Iterator[Performance | None]:
    def split(rows: Booleans) -> tuple[Floats, Floats]:
        rows = rows & ~pairs.foreign
        return ratios[rows & pairs.same], ratios[rows & ~pairs.same]

    # Parts of one page are not independent, so they can never widen the bounds.
    widest = supported_bounds(*split(pairs.whole_pages))
    for place in range(len(CLASSES)):
        same, different = split(pairs.classes == place)
        enough = min(len(same), len(different)) >= _FEWEST_PAIRS
        yield measure_performance(place, same, different, widest) if enough else None


def _trials(samples: Collection, crowd: Crowd) -> Iterator[tuple[Floats, Floats, int, float]]:
    """Queries of galleries of every size, each once with its writer enrolled and once without."""
    rng = np.random.default_rng(0)
    whole = np.flatnonzero(samples.units == 0)
    owners = samples.writers[whole]
    pages = {writer: whole[owners == writer] for writer in np.unique(owners).tolist()}
    askers = [writer for writer, own in pages.items() if len(own) > 1]
    sizes = {min(size, len(pages) - 1) for size in _GALLERY_SIZES} if askers else ()
    count = min(_QUERIES_PER_SIZE, 3 * len(askers))
    for size in sorted(sizes):
        for writer in rng.choice(askers, count).tolist():
            own = np.flatnonzero(samples.writers == writer)
            asked = rng.choice(own if rng.random() < _ANY_PART_SHARE else pages[writer])
            elsewhere = samples.sheets != samples.sheets[asked]
            most = rng.choice(_PAGES_ENROLLED)
            others = rng.choice([w for w in pages if w != writer], size, replace=False).tolist()
            for enrolled in (others, [writer, *others[1:]]):
                usable = (pages[w][elsewhere[pages[w]]] for w in enrolled)
                rows = np.concatenate([rng.permutation(one)[:most] for one in usable])
                trial = _trial(samples, asked, samples[rows], size, crowd)
                yield *trial, len(askers) / count


def _trial(
    samples: Collection, asked: int, gallery: Collection, size: int, crowd: Crowd
) -> tuple[Floats, Floats, int]:
    query, letters = samples.vectors[asked], samples.letters[asked]
    names = gallery.writers.astype(str).tolist()
    found = shortlist(query, letters, gallery.vectors, names, gallery.letters)
    sides = [crowd.standing(one, np.asarray(amount)) for one, amount in (found.query, found.best)]
    found = replace(found, scores=np.resize(found.scores, _CANDIDATES))
    terms = candidate_terms(found, sides[0], sides[1], size)
    offsets = np.where(np.arange(_CANDIDATES) < size, -np.log10(size), -np.inf)
    top, truth = found.writers[:_CANDIDATES], str(samples.writers[asked])
    return terms, offsets, top.index(truth) if truth in top else -1
