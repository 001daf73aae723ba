import numpy as np
import pytest

from zelig.evidence.crowd import Crowd, signal
from zelig.evidence.fitting import fit_population
from zelig.evidence.identification import shortlist
from zelig.evidence.pairs import Collection, make_pairs
from zelig.evidence.population import load_population
from zelig.evidence.wording import conclusion
from zelig.metrics.ratios import cllr, minimum_cllr
from zelig.style.vectors import unit

DIMENSIONS = 32


def collection(writers, seed):
    """Two sheets for each writer, and a line of each. Hands overlap, so that errors occur."""
    rng = np.random.default_rng(seed)
    rows = np.arange(4 * writers)
    letters = np.where(rows % 2, 30.0, 250.0)
    hands = unit(rng.standard_normal((writers, DIMENSIONS)))[rows // 4]
    share = 0.85 * signal(letters)[:, None]
    noise = unit(rng.standard_normal(hands.shape)) * np.sqrt(1 - share**2)
    vectors = unit(hands * share + noise).astype(np.float32)
    return Collection(vectors, letters, rows // 4, rows // 2, rows % 2)


@pytest.fixture(scope="module")
def population():
    familiar = np.zeros((DIMENSIONS + 1, 2), np.float32)
    familiar[-1, 0] = 1
    crowd = Crowd(collection(60, 0).vectors[::4].astype(np.float16).astype(np.float32), familiar)
    return fit_population(crowd, [collection(120, 1)], "made up", "encoder")


def ratios_of(population, samples, unit):
    pairs = make_pairs(samples, unit, 0, 20_000)
    standing = population.standing(samples.vectors, samples.letters, "encoder")
    sides = standing[pairs.questioned], standing[pairs.known]
    ratios = population.log10_ratios(pairs.scores, *sides)
    return ratios[pairs.same], ratios[~pairs.same]


@pytest.mark.parametrize("unit", [0, 1], ids=["pages", "lines"])
def test_ratios_are_calibrated_and_bounded_on_new_writers(population, unit):
    same, different = ratios_of(population, collection(400, 2), unit)
    assert minimum_cllr(same, different) < cllr(same, different) < 0.8
    assert cllr(same, different) - minimum_cllr(same, different) < 0.08
    lower, upper = population.bounds
    assert -np.log10(121) <= lower <= different.min() < same.max() <= upper


@pytest.mark.parametrize("size", [1, 2, 20, 100])
def test_probabilities_are_calibrated_in_any_gallery(population, size):
    samples = collection(size + 300, 3)
    first = np.arange(0, 4 * (size + 300), 4)
    stated, right = [], []
    for writer in range(300):
        enrolled = np.r_[first[300 : 299 + size], first[writer if writer % 2 else -1]]
        gallery, query = samples[enrolled], samples.vectors[4 * writer + 2]
        names = gallery.writers.astype(str).tolist()
        found = shortlist(query, 250, gallery.vectors, names, gallery.letters)
        shares = population.probabilities(found, size, "encoder")
        assert shares.sum() < 1
        stated.append(shares[0])
        right.append(found.writers[0] == str(writer))
    assert np.mean(stated) == pytest.approx(np.mean(right), abs=0.1)


def test_a_pair_never_comes_from_one_sheet_or_twice():
    samples = collection(5, 0)
    pages, lines = make_pairs(samples, 0, 0, 1000), make_pairs(samples, 1, 0, 1000)
    assert (len(pages.same), pages.same.sum()) == (45, 5)
    assert (len(lines.same), lines.same.sum()) == (90, 10)


def test_an_amount_that_was_not_calibrated_gets_no_ratio(population):
    side = population.standing(collection(1, 0).vectors[0], 4, "encoder")
    assert np.isnan(population.log10_ratios(np.array(0.9), side, side))


def test_a_saved_population_comes_back_whole(population, tmp_path):
    population.save(tmp_path / "ours")
    again = load_population(tmp_path / "ours")
    assert (again.identity, again.performances) == (population.identity, population.performances)


@pytest.mark.parametrize(
    ("ratio", "words"),
    [
        (0.2, "about as probable if one person wrote both as if"),
        (1.5, "are more probable if one person wrote both than"),
        (4.2, "far more probable if one person"),
        (-2.0, "appreciably more probable if different people"),
    ],
)
def test_conclusions_speak_of_the_findings(ratio, words):
    assert conclusion(ratio).startswith("The findings are")
    assert words in conclusion(ratio)
