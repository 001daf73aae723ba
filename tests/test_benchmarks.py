"""The benchmark's own parts work. No time is asserted."""

import pytest

from benchmarks import inputs as making
from benchmarks.references import baseline_vectors, decode, fit_baseline, pages_of
from benchmarks.sift_vlad import nearest_pages
from benchmarks.ways import command_line


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmarks")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(making, "_SYNTHETIC_SEEDS", range(4))
        patch.setattr(making, "_PDF_PAGES", 2)
        patch.setattr(making, "_FOLDER_FILES", 4)
        yield making.Inputs(folder / "no data", folder)


def test_inputs_are_synthetic_where_there_is_no_data(inputs):
    pages = {kind: pages_of(inputs.of_kind(kind)) for kind in ("word", "page", "pdf", "folder")}
    assert [len(own) for own in pages.values()] == [1, 1, 2, 4]
    assert decode(pages["pdf"][1]).shape == pytest.approx(decode(pages["page"][0]).shape, abs=1)


def test_the_baseline_finds_a_page_among_others(inputs):
    pages = pages_of(inputs.of_kind("folder"))
    vectors = baseline_vectors(fit_baseline(pages), pages)
    assert nearest_pages(vectors, vectors[::-1]).tolist() == [3, 2, 1, 0]


def test_a_command_that_fails_is_not_taken_for_a_fast_one(inputs, tmp_path):
    with command_line(tmp_path / "missing.zelig", None) as ask, pytest.raises(RuntimeError):
        ask("identify", inputs.of_kind("word"))
