"""The paper's two networks. They return log odds: the final sigmoid is left to the caller."""

from collections.abc import Callable

import torch
from torch import nn

from zelig.demographics.recipes import Recipe
from zelig.errors import UsageError

_Scale = Callable[[int], int]
_NARROWEST = 4


def build_network(recipe: Recipe) -> nn.Sequential:
    """A newly initialised network for (n, 1, 80, 320) clips, with its early layers frozen."""

    def scaled(units: int) -> int:
        return max(_NARROWEST, round(units * recipe.width))

    torch.manual_seed(recipe.seed)
    build = _figure_2 if recipe.architecture == "iam" else _figure_3
    network = build(scaled, recipe.dropout)
    network[: frozen_modules(network, recipe.trained_layers)].requires_grad_(False)
    return network


def weighted_layers(network: nn.Sequential) -> list[int]:
    """Where the convolutions and dense layers stand."""
    return [at for at, layer in enumerate(network) if isinstance(layer, nn.Conv2d | nn.Linear)]


def frozen_modules(network: nn.Sequential, trained_layers: int | None) -> int:
    """How many modules stand before the last `trained_layers` weighted layers."""
    layers = weighted_layers(network)
    if trained_layers is None:
        return 0
    if not 1 <= trained_layers <= len(layers):
        raise UsageError(f"this network has {len(layers)} layers: train 1 to {len(layers)}")
    return layers[-trained_layers]


def _figure_2(scaled: _Scale, dropout: float) -> nn.Sequential:
    network, inputs = nn.Sequential(), 1
    for channels in map(scaled, (32, 64, 128, 256)):
        network += nn.Sequential(
            nn.Conv2d(inputs, channels, 4, padding=1),
            nn.Conv2d(channels, channels, 4, padding=1),
            nn.ReLU(inplace=True),
            nn.MaxPool2d(2, padding=1),
            nn.Dropout2d(dropout),
        )
        inputs = channels
    network.append(nn.Flatten())
    inputs *= 5 * 20
    for units in (scaled(2048), scaled(500), 10):
        network += nn.Sequential(
            nn.Linear(inputs, units), nn.ReLU(), nn.BatchNorm1d(units), nn.Dropout(dropout)
        )
        inputs = units
    return network.append(nn.Linear(inputs, 1))


def _figure_3(scaled: _Scale, dropout: float) -> nn.Sequential:
    network, inputs = nn.Sequential(), 1
    for channels in map(scaled, (32, 64, 128, 256, 512)):
        network += nn.Sequential(
            nn.Conv2d(inputs, channels, 3, padding=1),
            nn.BatchNorm2d(channels),
            nn.ReLU(inplace=True),
            nn.Dropout2d(dropout),
            nn.MaxPool2d(2),
        )
        inputs = channels
    network.append(nn.Flatten())
    inputs *= 2 * 10
    for units in (scaled(2048), scaled(2048)):
        network += nn.Sequential(
            nn.Linear(inputs, units), nn.BatchNorm1d(units), nn.ReLU(), nn.Dropout(dropout)
        )
        inputs = units
    network.append(nn.Linear(inputs, 1))
    for layer in network:
        if isinstance(layer, nn.Conv2d | nn.Linear) and layer.bias is not None:
            nn.init.xavier_uniform_(layer.weight)
            nn.init.zeros_(layer.bias)
    return network
