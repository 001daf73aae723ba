import os
import shutil
import stat

import pytest

import zelig
from zelig.errors import UsageError
from zelig.files import written_whole


def test_an_export_replaces_neither_a_page_nor_a_gallery(samples, gallery_file, tmp_path):
    scans = shutil.copytree(samples / "ada", tmp_path / "scans")
    os.link(scans / "2.png", tmp_path / "link.npz")
    for out in (scans / "1.png", tmp_path / "link.npz", gallery_file):
        before = out.read_bytes()
        with pytest.raises(UsageError, match="another file"):
            zelig.embed(scans, out=out, jobs=0)
        assert out.read_bytes() == before


def test_a_rewritten_file_keeps_its_permissions_and_its_links(tmp_path):
    private, link = tmp_path / "private.csv", tmp_path / "link.csv"
    private.touch(0o600)
    link.symlink_to(private)
    with written_whole(link) as draft:
        draft.write_text("new")
    assert link.is_symlink()
    assert (private.read_text(), stat.S_IMODE(private.stat().st_mode)) == ("new", 0o600)


def test_a_pipe_is_not_replaced_by_a_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(UsageError, match="cannot write"), written_whole(tmp_path / "pipe"):
        pass


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    out = tmp_path / "report.html"
    out.write_text("old")
    with pytest.raises(KeyboardInterrupt), written_whole(out) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(out, "old")]
