"""The paper's augmentation, for a whole batch at once on the device that trains."""

import math

import torch
from torch.nn import functional

from zelig.demographics.clips import HEIGHT, WIDTH

_MOST_TURN = math.radians(3)
_MOST_SHIFT = (32, 6)


def augment(clips: torch.Tensor) -> torch.Tensor:
    """Turn and shift each of (n, 80, 320) a little; thin a quarter of them and thicken another."""
    turn, right, down, pen = 2 * torch.rand(4, len(clips), 1, 1, device=clips.device) - 1
    cos, sin = (_MOST_TURN * turn).cos(), (_MOST_TURN * turn).sin()
    x = torch.arange(WIDTH, device=clips.device) - (WIDTH - 1) / 2
    y = torch.arange(HEIGHT, device=clips.device)[:, None] - (HEIGHT - 1) / 2
    from_x = (cos * x + _MOST_SHIFT[0] * right) - sin * y
    from_y = (sin * x + _MOST_SHIFT[1] * down) + cos * y
    grid = torch.stack([from_x * (2 / WIDTH), from_y * (2 / HEIGHT)], dim=-1)
    moved = functional.grid_sample(clips[:, None], grid, align_corners=False)[:, 0]

    # Thinning the writing is thickening the paper.
    sign = pen.sign()
    padded = functional.pad(sign * moved, (1, 0, 1, 0), mode="replicate")
    across = torch.maximum(padded[..., 1:], padded[..., :-1])
    return torch.where(pen.abs() > 0.5, sign * torch.maximum(across[:, 1:], across[:, :-1]), moved)
