import numpy as np

from zelig.neighbours.codes import Codes
from zelig.neighbours.search import Block, best_first, likely_nearest


def test_best_first_puts_the_earliest_of_equals_first():
    scores = np.array([1.0, 3.0, 2.0, 3.0, 2.0])
    assert best_first(scores, 3).tolist() == [1, 3, 2]
    assert best_first(scores, 9).tolist() == [1, 3, 2, 4, 0]


def test_saved_codes_find_the_true_neighbours_of_vectors_with_no_clusters():
    random = np.random.default_rng(0)
    vectors = random.standard_normal((20_000, 64), np.float32)
    codes = Codes.from_bytes(Codes.of(np.arange(20_000), vectors).to_bytes(), 64)
    blocks = [Block(codes, np.arange(0), vectors[:0])]
    found = [
        np.isin(best_first(vectors @ query, 10), likely_nearest(blocks, query, 10))
        for query in random.standard_normal((30, 64), np.float32)
    ]
    assert np.mean(found) >= 0.99


def test_codes_of_other_dimensions_are_not_loaded():
    vectors = np.random.default_rng(0).standard_normal((700, 8), np.float32)
    assert Codes.from_bytes(Codes.of(np.arange(700), vectors).to_bytes(), 16) is None
