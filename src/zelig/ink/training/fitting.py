"""Fitting the marks and orientation networks, and saving them as ONNX."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from zelig.files import written_whole
from zelig.ink.kinds import Kind
from zelig.ink.networks import MARKS_FILE, ORIENTATION_FILE, PATCH, as_input
from zelig.ink.training.architectures import MarksNetwork, OrientationNetwork
from zelig.ink.training.corpus import real_layers
from zelig.ink.training.lettering import made_up_layers, printed_layers, written_layers
from zelig.ink.training.scenes import Material, marks_scene, orientation_patch

Progress = Callable[[int, int], None]


def gather_material(data: Path, fonts: Path, random: np.random.Generator) -> Material:
    printed = list(printed_layers(fonts, random))
    latin, arabic, hebrew = (
        list(written_layers(fonts, script, 90, random)) for script in ("latin", "arabic", "hebrew")
    )
    latin += made_up_layers(40, random)
    real = list(real_layers(data))
    plain = [layer for layer in real if Kind.FIGURE not in layer.parts]
    archival = [layer for layer in real if Kind.FIGURE in layer.parts]
    return Material(plain, archival, latin, arabic, hebrew, printed)


def fit_cleanup(
    data: Path, fonts: Path, folder: Path, steps: int, seed: int, progress: Progress
) -> None:
    """Write both networks into `folder`."""
    material = gather_material(data, fonts, np.random.default_rng(seed))
    plans = (
        (MARKS_FILE, MarksNetwork, marks_loss, 1, (2, 3)),
        (ORIENTATION_FILE, OrientationNetwork, orientation_loss, 2, (0,)),
    )
    done = count(1)
    for name, architecture, loss, batch, free_axes in plans:
        torch.manual_seed(seed)
        network = architecture()
        next_loss = partial(loss, network, material, np.random.default_rng(seed))
        fit(network, next_loss, steps, lambda _: progress(next(done), len(plans) * steps))
        save(network, folder / name, torch.zeros(batch, 1, PATCH, PATCH), free_axes)


def marks_loss(network: nn.Module, material: Material, random: np.random.Generator) -> Tensor:
    scenes = [marks_scene(material, random) for _ in range(16)]
    dark, kinds, weights = (np.stack(part) for part in zip(*scenes, strict=True))
    losses = cross_entropy(_logits(network, dark), torch.from_numpy(kinds), reduction="none")
    return (losses * torch.from_numpy(weights)).sum() / float(weights.sum())


def orientation_loss(network: nn.Module, material: Material, random: np.random.Generator) -> Tensor:
    patches, poses = zip(*(orientation_patch(material, random) for _ in range(40)), strict=True)
    return cross_entropy(
        _logits(network, np.stack(patches)), torch.tensor(poses), label_smoothing=0.05
    )


def fit(
    network: nn.Module, loss: Callable[[], Tensor], steps: int, done: Callable[[int], None]
) -> None:
    network.train().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    kernels = [weights for weights in network.parameters() if weights.ndim == 4][:-1]
    others = [weights for weights in network.parameters() if not any(weights is k for k in kernels)]
    momenta = [torch.zeros_like(kernel) for kernel in kernels]
    adam = torch.optim.Adam(others, fused=True)
    for step in range(steps):
        rate = adam.param_groups[0]["lr"] = 8e-3 * min((step + 1) / 50, 1 - step / steps)
        network.zero_grad()
        torch.autograd.backward(loss())
        adam.step()
        for kernel, momentum in zip(kernels, momenta, strict=True):
            _muon_step(kernel, momentum, rate)
        done(step + 1)


@torch.no_grad()
def _muon_step(kernel: Tensor, momentum: Tensor, rate: float) -> None:
    """Step along the orthogonalised momentum (Muon: Jordan and others, 2024).

    PyTorch's own works in bfloat16, which on a processor costs as much as the rest of training.
    """
    assert kernel.grad is not None
    momentum.lerp_(kernel.grad, 0.1)
    update = kernel.grad.lerp(momentum, 0.9).reshape(len(kernel), -1)
    update = update / (update.norm() + 1e-7)
    for _ in range(5):
        gram = update @ update.T
        update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
    kernel.mul_(1 - 0.1 * rate).sub_(
        update.view(kernel.shape), alpha=0.2 * rate * max(update.shape) ** 0.5
    )


def save(network: nn.Module, path: Path, example: Tensor, free_axes: Sequence[int]) -> None:
    """As ONNX, for inputs shaped like `example` but for their `free_axes`."""
    sizes = dict.fromkeys(free_axes, torch.export.Dim.DYNAMIC)
    program = torch.onnx.export(
        network.eval(), (example,), input_names=["darkness"], dynamic_shapes=(sizes,), verbose=False
    )
    assert program is not None
    # The exporter notes where in the source each node came from, with this machine's paths.
    for node in program.model.graph:
        node.metadata_props.clear()
    with written_whole(path) as draft:
        program.save(draft, external_data=False)


def _logits(network: nn.Module, pictures: np.ndarray) -> Tensor:
    batch = torch.from_numpy(as_input(pictures)).contiguous(memory_format=torch.channels_last)
    logits: Tensor = network(batch)
    return logits
