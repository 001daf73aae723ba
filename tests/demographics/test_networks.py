import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

torch = pytest.importorskip("torch")

from zelig.demographics.augmentation import augment  # noqa: E402
from zelig.demographics.calibration import Calibration  # noqa: E402
from zelig.demographics.checkpoints import load_run  # noqa: E402
from zelig.demographics.clips import normalise  # noqa: E402
from zelig.demographics.export import export_network  # noqa: E402
from zelig.demographics.models import load_model  # noqa: E402
from zelig.demographics.networks import build_network, frozen_modules  # noqa: E402
from zelig.demographics.recipes import (  # noqa: E402
    PAPER,
    Budget,
    for_transfer,
    loss_weights,
    narrowed,
)
from zelig.demographics.training import (  # noqa: E402
    Task,
    best_network,
    score_clips,
    train_network,
    weighted_loss,
)
from zelig.errors import UsageError  # noqa: E402
from zelig.experiments.trait_data import cached_corpus, read_trait_set  # noqa: E402

BOTH = pytest.mark.parametrize("architecture", ["iam", "hit-mw"])


@pytest.fixture(scope="module")
def clips(labelled, tmp_path_factory):
    data = read_trait_set(labelled, lines=True)
    return cached_corpus(data, tmp_path_factory.mktemp("clips"), jobs=0).clips("gender")


def small(architecture):
    return replace(narrowed(architecture, 1 / 16), batch_size=8, dropout=0.0)


def train(clips, file, recipe, seen, start=None):
    few = clips.sample(8)
    return train_network(Task(few, few, file, start), recipe, Budget(seen, check_every=32))


@pytest.mark.parametrize(("architecture", "count"), [("iam", 55_547_725), ("hit-mw", 26_750_145)])
def test_the_networks_have_the_papers_parameters(architecture, count):
    with torch.device("meta"):
        network = build_network(PAPER[architecture])
        assert network(torch.zeros(2, 1, 80, 320)).shape == (2, 1)
    assert sum(parameter.numel() for parameter in network.parameters()) == count
    assert narrowed(architecture, 1.0) == PAPER[architecture]


def test_the_weighted_loss_counts_both_classes_alike_with_a_mean_weight_of_one():
    truth = torch.tensor([1, 0, 0, 0])
    assert loss_weights(1 / 3) == pytest.approx((2, 2 / 3))
    loss = weighted_loss(torch.full((4,), 2.0), truth, loss_weights(1 / 3))
    assert loss.item() == pytest.approx((np.logaddexp(0, -2) + np.logaddexp(0, 2)) / 2)


def test_augmentation_turns_shifts_thins_and_thickens_within_its_bounds():
    bars = torch.zeros(400, 80, 320)
    bars[:, 38:42, 110:210] = 1
    torch.manual_seed(0)
    changed = augment(bars).numpy()
    moments = [cv2.moments(bar) for bar in changed]
    shifts = [(one["m10"] / one["m00"] - 159.5, one["m01"] / one["m00"] - 39.5) for one in moments]
    turns = [
        np.degrees(np.arctan2(2 * one["mu11"], one["mu20"] - one["mu02"]) / 2) for one in moments
    ]
    assert np.abs(shifts).max(axis=0) == pytest.approx((32, 7), abs=1.5)
    assert np.abs(turns).max() == pytest.approx(3, abs=0.1)
    thickness = changed.sum(axis=(1, 2)) / 100
    shares = np.histogram(thickness, (2.5, 3.5, 4.5, 5.5))[0] / len(bars)
    assert shares == pytest.approx((0.25, 0.5, 0.25), abs=0.07)


@BOTH
def test_the_loss_falls(architecture, clips, tmp_path):
    first, *_, last = train(clips, tmp_path / "run", small(architecture), 128).checks
    assert last.training_loss < 0.8 * first.training_loss


@BOTH
def test_transfer_trains_only_the_dense_layers_and_the_last_convolution(
    architecture, clips, tmp_path
):
    source = train(clips, tmp_path / "source", small(architecture), 8)
    recipe = replace(for_transfer(source.recipe), batch_size=8)
    tuned = train(clips, tmp_path / "tuned", recipe, 16, source.best)
    network = build_network(recipe)
    frozen = frozen_modules(network, recipe.trained_layers)
    assert sum(isinstance(layer, torch.nn.Conv2d) for layer in network[frozen:]) == 1
    for name, before in source.best.items():
        if int(name.split(".")[0]) < frozen:
            assert torch.equal(before, tuned.latest[name]), name
        elif name.endswith("weight"):
            assert not torch.equal(before, tuned.latest[name]), name


def test_no_clip_scores_high_enough_to_outvote_a_page(clips, tmp_path):
    network = best_network(train(clips, tmp_path / "run", small("iam"), 8))
    network[-1].weight.data *= 1e4
    few = clips.sample(5)
    assert np.abs(score_clips(network, few)).max() == 7
    export_network(network, "gender", Calibration(1, 0, 0), (), tmp_path / "model.onnx")
    assert np.abs(load_model(tmp_path / "model.onnx").run(few.pixels(np.arange(5)))).max() == 7


def test_a_resumed_run_takes_the_same_steps(clips, tmp_path):
    recipe = replace(small("hit-mw"), dropout=0.1)
    whole = train(clips, tmp_path / "whole", recipe, 32)
    train(clips, tmp_path / "broken", recipe, 16)
    resumed = train(clips, tmp_path / "broken", recipe, 32)
    assert all(torch.equal(whole.latest[name], resumed.latest[name]) for name in whole.latest)
    with pytest.raises(UsageError, match="other settings"):
        train(clips, tmp_path / "broken", replace(recipe, seed=1), 32)


@BOTH
def test_the_exported_model_agrees_with_pytorch(architecture, labelled, clips, tmp_path, run_zelig):
    out = tmp_path / "model.onnx"
    settings = ("--network", architecture, "--width", 0.06, "--batch-size", 8, "--epochs", 0.1)
    run = run_zelig(
        "train", "traits", labelled, "--lines", "--out", out, *settings, "--jobs", 0, "--json"
    )
    assert run.status == 0, run.err
    assert {row["level"] for row in run.rows} == {"clip", "line", "writer"}
    pixels = clips.sample(5).pixels(np.arange(5))
    network = best_network(load_run(tmp_path / "model.onnx.checkpoint")).cpu()
    expected = network(normalise(torch.from_numpy(pixels).float())).detach().numpy()
    assert load_model(out).run(pixels) == pytest.approx(expected, abs=1e-3)
    assert np.ptp(expected) > 0.1

    if architecture == "iam":
        script = (
            "import sys, zelig; sys.modules['torch'] = None\n"
            "print(zelig.traits(sys.argv[1], model=sys.argv[2], jobs=0)[0].handedness.reason)"
        )
        command = [sys.executable, "-c", script, labelled.with_name("0-0.png"), out]
        assert "not fitted" in subprocess.check_output(command, text=True)
