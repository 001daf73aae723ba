import pytest

from tests.api.page_functions import BLANK, CRASHES, FAULTY, HANGS, NO_MODEL, save_pages, shade
from zelig.api.batch import Failed, map_pages
from zelig.errors import ModelError
from zelig.reading.page import Region
from zelig.reading.sources import Source


def summary(outcomes):
    return [(one.index, one.page, getattr(one, "value", "failed")) for one in outcomes]


@pytest.mark.parametrize("jobs", [0, 2])
def test_pages_come_in_order_with_failures_in_place(tmp_path, jobs):
    book = save_pages(tmp_path / "book.tif", BLANK, 2, FAULTY, 4)
    inputs = [book, "missing.png", Source(book, page=2), save_pages(tmp_path / "leaf.tif", 5)]
    calls = []
    outcomes = list(map_pages(shade, inputs, jobs=jobs, progress=lambda *call: calls.append(call)))
    assert summary(outcomes) == [
        (0, 1, "failed"),
        (0, 2, 2),
        (0, 3, "failed"),
        (0, 4, 4),
        (1, 1, "failed"),
        (2, 2, 2),
        (3, 1, 5),
    ]
    assert [one.blank for one in outcomes if isinstance(one, Failed)] == [True, False, False]
    assert "ZeroDivisionError" in outcomes[2].row.error
    assert "no such file" in outcomes[4].row.error
    assert calls == [(0, 4), *((done, 7) for done in range(1, 8))]


def test_a_crash_costs_only_its_own_page(tmp_path):
    inputs = [save_pages(tmp_path / "a.tif", CRASHES, 2), save_pages(tmp_path / "b.tif", 3)]
    outcomes = list(map_pages(shade, inputs, jobs=2))
    assert summary(outcomes) == [(0, 1, "failed"), (0, 2, 2), (1, 1, 3)]
    assert "crashed" in outcomes[0].row.error


def test_a_hang_costs_only_its_own_page(tmp_path, monkeypatch):
    monkeypatch.setattr("zelig.api.workers.MOST_SECONDS_A_PAGE", 3)
    outcomes = list(map_pages(shade, save_pages(tmp_path / "a.tif", 1, HANGS, 3), jobs=2))
    assert summary(outcomes) == [(0, 1, 1), (0, 2, "failed"), (0, 3, 3)]
    assert "given up" in outcomes[1].row.error


def test_an_error_that_is_not_the_pages_stops_the_batch(tmp_path):
    with pytest.raises(ModelError):
        list(map_pages(shade, save_pages(tmp_path / "a.tif", NO_MODEL), jobs=2))


def test_options_fill_in_what_a_table_left_open(tmp_path):
    path = save_pages(tmp_path / "a.tif", 1)
    sources = [Source(path), Source(path, dpi=150)]
    outcomes = map_pages(lambda p: (p.dpi, p.region), sources, dpi=400, region="0,0,9,9", jobs=0)
    region = Region(0, 0, 9, 9)
    assert [one.value for one in outcomes] == [(400, region), (150, region)]


def test_a_mistyped_option_is_refused():
    with pytest.raises(TypeError, match="regoin"):
        list(map_pages(shade, [], regoin="0,0,9,9"))
