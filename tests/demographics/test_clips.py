import numpy as np
import pytest

from zelig.demographics.clips import cut_clips, line_strip, normalise, otsu_mask
from zelig.demographics.splits import deal_folds, hold_out


def test_a_line_becomes_normalised_clips_that_cover_it():
    line = np.full((200, 1800), 190, np.uint8)
    line[20:180, 100:1700:40] = line[100, 100:1700] = 60
    strip = line_strip(otsu_mask(line))
    assert strip.shape == (80, 800)
    clips = cut_clips(strip)
    assert clips.shape == (4, 80, 320)
    assert np.array_equal(clips[-1], strip[:, -320:])
    ready = normalise(clips.astype(np.float32))
    assert ready.mean(axis=(1, 2, 3)) == pytest.approx(0, abs=1e-4)
    assert ready.std(axis=(1, 2, 3)) == pytest.approx(1, abs=1e-4)


def test_a_short_line_is_padded_to_one_clip():
    assert cut_clips(line_strip(np.full((40, 30), 255, np.uint8))).shape == (1, 80, 320)


def test_no_writer_is_in_two_parts_and_each_part_has_both_classes():
    writers = np.repeat(np.arange(20), 3)
    truth = (writers < 4).astype(int)
    parts = hold_out(writers, truth, seed=1)
    assert sum(len(set(writers[rows])) for rows in parts) == 20
    assert all(set(truth[rows]) == {0, 1} for rows in parts)
    folds = deal_folds(writers, truth, 4, seed=1)
    assert len(set(zip(writers, folds, strict=True))) == 20
    assert np.bincount(folds[truth == 1]).tolist() == [3] * 4
