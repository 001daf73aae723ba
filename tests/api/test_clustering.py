import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import zelig
from zelig.api.clustering import cluster_embeddings
from zelig.errors import UsageError
from zelig.reports import contact_sheet


@pytest.fixture(scope="module")
def embeddings(samples):
    return zelig.embed(samples, jobs=0)


def test_ready_vectors_and_failures_keep_their_order(embeddings):
    failure = zelig.Failure("gone.png", 1, "there is no such file")
    rows = cluster_embeddings([*embeddings[:2:-1], failure, *embeddings[:3]])
    assert rows.pop(6) == failure
    assert [(row.hand, row.hand_pages) for row in rows] == [(1 + i // 3, 3) for i in range(9)]
    assert cluster_embeddings([]) == []


def test_vectors_of_two_encoders_are_refused(embeddings):
    with pytest.raises(UsageError, match="different encoders"):
        cluster_embeddings([embeddings[0], replace(embeddings[1], encoder="another")])


def test_the_hand_changes_in_a_documents_own_order(embeddings):
    pages = {3: embeddings[3], 1: embeddings[0], 2: embeddings[1]}
    rows = cluster_embeddings(replace(row, path="a.pdf", page=n) for n, row in pages.items())
    assert [row.hand_changes for row in rows] == [True, False, False]


def test_images_in_memory_are_sorted_but_not_kept(samples, tmp_path):
    with Image.open(samples / "ada/1.png") as first, Image.open(samples / "ben/1.png") as second:
        rows = zelig.cluster([first, np.asarray(second)], jobs=0)
    assert [row.hand for row in rows] == [1, 2]
    assert "given in memory" in zelig.copy_by_hand(rows, tmp_path, jobs=0)[0].error


def test_two_files_of_one_name_are_no_document(embeddings):
    rows = cluster_embeddings(replace(row, path="scan.png") for row in embeddings)
    assert not any(row.hand_changes for row in rows)


def test_a_gallery_is_sorted_without_its_scans(samples, tmp_path):
    scans = shutil.copytree(samples / "ada", tmp_path / "scans")
    with zelig.Gallery(tmp_path / "box.db") as gallery:
        gallery.enroll(scans, jobs=0)
        gallery.label("Ada", scans / "1.png")
        (scans / "2.png").unlink()
        shutil.copy(samples / "ben/1.png", scans / "3.png")
        assert [row.id for row in zelig.cluster(gallery, unnamed=True)] == [2, 3]
    rows = zelig.cluster(tmp_path / "box.db")
    assert [(row.hand, row.writer) for row in rows] == [(1, "Ada"), (1, None), (1, None)]
    assert contact_sheet.render_contact_sheet(rows).count("<img") == 3
    failures = zelig.copy_by_hand(rows, tmp_path / "sorted", jobs=0)
    assert [failure.path for failure in failures] == [str(scans / "2.png"), str(scans / "3.png")]
    assert [copy.name for copy in tmp_path.glob("sorted/*/*")] == ["1.png"]


def test_two_boxes_do_not_share_names(embeddings, tmp_path):
    for name, box in ("a.csv", embeddings[:1]), ("b.csv", embeddings[3:4]):
        zelig.write_labels(cluster_embeddings(box), tmp_path / name)
    with zelig.Gallery(tmp_path / "both.zelig") as gallery:
        for table in tmp_path.glob("*.csv"):
            gallery.enroll(labels=table, jobs=0)
        assert len(gallery.writers()) == 2


def test_a_large_sheet_pictures_a_share_of_each_hand(embeddings, monkeypatch):
    monkeypatch.setattr(contact_sheet, "MOST_PICTURES", 6)
    copies = [replace(embeddings[0], path=f"copy {number}") for number in range(20)]
    sheet = contact_sheet.render_contact_sheet(cluster_embeddings([*embeddings, *copies]))
    assert sheet.count('<figure class="tile') == 6
    assert all(sheet.count(f"copy {number}<") == 1 for number in range(20))


def test_real_arabic_writers_are_told_apart(real_data):
    pages = sorted((real_data / "arabic/pages").iterdir())[:18]
    hands = [row.hand for row in zelig.cluster(pages, jobs=0)]
    assert 5 <= max(hands) <= 8
    assert sum(hands[first] == hands[first + 1] for first in range(0, 18, 3)) >= 5
