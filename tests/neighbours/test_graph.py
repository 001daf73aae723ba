import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from zelig.neighbours.graph import nearest_neighbours
from zelig.neighbours.graph_linkage import link
from zelig.style.vectors import unit


def in_groups(groups, each, dimensions, noise):
    random = np.random.default_rng(0)
    centres = random.standard_normal((groups, dimensions), np.float32).repeat(each, axis=0)
    return unit(centres + noise * random.standard_normal(centres.shape, np.float32))


def test_a_small_graph_is_exact():
    vectors = in_groups(50, 2, 16, 1)
    scores = vectors @ vectors.T - 9 * np.eye(100)
    graph = nearest_neighbours(vectors, 5)
    assert (graph.neighbours == np.argsort(-scores)[:, :5]).all()
    assert np.allclose(graph.scores, -np.sort(-scores)[:, :5], atol=1e-6)


def test_there_are_only_as_many_neighbours_as_others():
    vectors = in_groups(2, 1, 8, 1)
    assert nearest_neighbours(vectors, 5).neighbours.tolist() == [[1], [0]]
    assert nearest_neighbours(vectors[:1], 5).neighbours.shape == (1, 0)


def test_a_large_graph_finds_each_vectors_twin():
    graph = nearest_neighbours(in_groups(6000, 2, 64, 0.5), 3)
    assert np.mean(graph.neighbours[:, 0] == np.arange(12_000) ^ 1) > 0.99


def test_linking_on_the_graph_agrees_with_linking_all_pairs():
    vectors = in_groups(40, 5, 128, 0.9)
    ones = np.ones(len(vectors))
    groups = link(vectors, ones, 0.45 * ones, nearest_neighbours(vectors, 10))
    exact = fcluster(linkage(vectors, "average", "cosine"), 0.55, "distance")
    assert groups.max() >= 39
    assert adjusted_rand_score(exact, groups) > 0.98


def test_a_chain_of_neighbours_is_not_one_group():
    angles = np.linspace(0, np.pi, 30)
    vectors, ones = np.c_[np.cos(angles), np.sin(angles)], np.ones(30)
    groups = link(vectors, ones, 0.8 * ones, nearest_neighbours(vectors, 4))
    assert groups[0] != groups[-1]
