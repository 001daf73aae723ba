import numpy as np
import pytest

from zelig.errors import UsageError
from zelig.ink.kinds import Kind
from zelig.ink.networks import MARKS_FILE, run_network
from zelig.ink.training.layers import make_layer
from zelig.ink.training.lettering import made_up_layers, printed_layers
from zelig.ink.training.scenes import Material, marks_scene


def test_the_bundled_network_agrees_with_the_labels_of_fresh_scenes(notice):
    random = np.random.default_rng(7)
    hands = list(made_up_layers(1, random))
    printed = [
        make_layer(
            {Kind.PRINT: np.tile(np.median(notice) - notice.clip(0, 240), (3, 1)).astype(np.uint8)}
        )
    ]
    material = Material(hands, hands, hands, hands, hands, printed)
    scenes = [marks_scene(material, random) for _ in range(40)]
    dark, kinds, _ = (np.stack(part) for part in zip(*scenes, strict=True))
    named = np.stack([run_network(MARKS_FILE, one[None])[0].argmax(axis=0) for one in dark])
    for kind in (Kind.HANDWRITING, Kind.PRINT, Kind.RULE):
        assert np.mean(named[kinds == kind] == kind) > 0.6, kind.name


def test_a_missing_font_is_named(tmp_path):
    with pytest.raises(UsageError, match="no font Liberation"):
        next(printed_layers(tmp_path, np.random.default_rng(0)))
