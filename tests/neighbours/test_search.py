import numpy as np
import pytest

from zelig.neighbours.codes import Codes
from zelig.neighbours.search import Block, best_first, nearest


def test_best_first_puts_the_earliest_of_equals_first():
    scores = np.array([1.0, 3.0, 2.0, 3.0, 2.0])
    assert best_first(scores, 3).tolist() == [1, 3, 2]
    assert best_first(scores, 9).tolist() == [1, 3, 2, 4, 0]


@pytest.mark.parametrize(("decay", "most_reads"), [(0, 4000), (0.5, 150)])
def test_true_neighbours_are_found_with_as_few_reads_as_the_codes_allow(decay, most_reads):
    spread = np.arange(1, 1023, dtype=np.float32) ** -decay
    drawn = np.random.default_rng(0).standard_normal((8020, 1022), np.float32) * spread
    vectors, queries, reads = drawn[:8000], drawn[8000:], []
    codes = Codes.from_bytes(Codes.of(np.arange(8000), vectors).to_bytes(), 1022)

    def read(ids):
        reads.extend(ids)
        return np.array(list(ids)), vectors[list(ids)]

    blocks = [Block(codes, np.arange(0), vectors[:0])]
    found = [np.isin(best_first(vectors @ q, 10), nearest(blocks, q, 10, read)) for q in queries]
    assert np.mean(found) >= 0.99
    assert len(reads) / len(queries) < most_reads


def test_codes_of_other_dimensions_are_not_loaded():
    vectors = np.random.default_rng(0).standard_normal((700, 8), np.float32)
    assert Codes.from_bytes(Codes.of(np.arange(700), vectors).to_bytes(), 16) is None
