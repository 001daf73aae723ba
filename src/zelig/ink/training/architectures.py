"""The two networks, in PyTorch."""

import torch
from torch import Tensor, nn
from torch.nn.functional import interpolate, pixel_shuffle

from zelig.ink.kinds import Kind


def _block(
    inputs: int, outputs: int, stride: int = 1, size: int = 3, dilation: int = 1
) -> nn.Module:
    padding = (dilation * (size - 1) + 2 - stride) // 2
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


class MarksNetwork(nn.Module):
    """A small U-Net (Ronneberger, Fischer and Brox, 2015): darkness to each cell's logits."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_block(1, 16, 2, size=4), _block(16, 32, 2))
        self.middle = nn.Sequential(_block(32, 48, 2), _block(48, 48))
        self.coarse = nn.Sequential(
            _block(48, 64, 2), _block(64, 64), _block(64, 64, dilation=2), _block(64, 48, size=1)
        )
        self.middle_up = _block(48, 32)
        self.fine_up = nn.Sequential(_block(32, 16), nn.Conv2d(16, 4 * len(Kind), 1))

    def forward(self, darkness: Tensor) -> Tensor:
        fine = self.fine(darkness)
        middle = self.middle(fine)
        middle = self.middle_up(middle + interpolate(self.coarse(middle), scale_factor=2))
        return pixel_shuffle(self.fine_up(fine + interpolate(middle, scale_factor=2)), 2)


class OrientationNetwork(nn.Module):
    """A patch of ink to logits of its quarter turns."""

    def __init__(self) -> None:
        super().__init__()
        self.features = nn.Sequential(
            _block(1, 16, 2, size=4),
            _block(16, 32, 2),
            _block(32, 32),
            _block(32, 64, 2),
            _block(64, 64),
            _block(64, 96, size=1),
        )
        self.turns = nn.Linear(96, 4)

    def forward(self, darkness: Tensor) -> Tensor:
        logits: Tensor = self.turns(torch.mean(self.features(darkness), dim=(2, 3)))
        return logits
