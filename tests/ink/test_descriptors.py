import cv2
import numpy as np
import pytest

from zelig.ink.descriptors import describe_points, describe_strokes, spread_points, trace_edges
from zelig.synthetic.writers import make_writer, write_page


@pytest.fixture(scope="module")
def mask():
    return np.uint8(255) * (write_page(make_writer(1), seed=0, lines=3) < 128)


def test_tangents_wrap_round_each_contour(mask):
    edges = trace_edges(mask)
    every = np.arange(len(edges.x))
    ahead, behind = edges.along(every, 2), edges.along(every, -2)
    down, across = np.divmod(edges.directions, 9)
    assert np.array_equal(across - 4, edges.x[ahead] - edges.x[behind])
    assert np.array_equal(down - 4, edges.y[ahead] - edges.y[behind])


@pytest.mark.parametrize("zoom", [0.8, 1.25])
def test_a_zoom_describes_the_resized_mask(mask, zoom):
    resized = np.uint8(255) * (cv2.resize(mask, None, fx=zoom, fy=zoom) > 127)
    edges = trace_edges(mask)
    chosen = spread_points(edges, 10_000)
    wanted = describe_strokes(resized, 10_000)[0].mean(axis=0)
    zoomed, plain = (describe_points(edges, chosen, one).mean(axis=0) for one in (zoom, 1))
    assert np.linalg.norm(zoomed - wanted) < 0.5 * np.linalg.norm(plain - wanted)


def test_an_empty_mask_has_no_descriptors():
    assert describe_strokes(np.zeros((9, 9), np.uint8), 100)[0].shape == (0, 280)
