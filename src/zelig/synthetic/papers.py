"""The same writing on other paper. Each function draws its settings from `seed`."""

import cv2
import numpy as np

from zelig.arrays import Pixels
from zelig.synthetic.textures import clouds, tinted, to_grey, to_pixels

_RULE_COLOURS = ((150, 180, 230), (110, 140, 210), (170, 200, 190), (170,), (110,), (40,))
_HIGHLIGHTERS = ((255, 245, 70), (255, 130, 190), (120, 240, 110), (255, 175, 70), (110, 205, 255))


def ruled(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """Rules 6 to 12 mm apart, from pale blue to black, and often a margin."""
    random = np.random.default_rng(seed)
    spacing = random.uniform(6, 12) * dpi / 25.4
    margin = pixels.shape[1] * 2 if random.random() < 0.6 else None
    return _with_rules(pixels, spacing, margin, random, dpi)


def squared(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """Squares of 3.5 to 8 mm, from pale blue to black."""
    random = np.random.default_rng(seed)
    spacing = random.uniform(3.5, 8) * dpi / 25.4
    return _with_rules(pixels, spacing, spacing, random, dpi)


def highlighted(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """Bands of highlighter, 3 to 8 mm high, over the darkest rows."""
    random = np.random.default_rng(seed)
    height, width = pixels.shape[:2]
    cover = np.zeros((height, width), np.uint8)
    rows = (255.0 - to_grey(pixels)[:, ::8].mean(axis=1)) ** 3 + 1e-6
    for y in random.choice(height, random.integers(3, 10), p=rows / rows.sum()):
        left, right = int(random.uniform(0, 0.4) * width), int(random.uniform(0.5, 1) * width)
        end = int(y + random.normal(0, 0.008) * (right - left))
        cv2.line(
            cover, (left, int(y)), (right, end), 255, int(random.uniform(3, 8) * dpi / 25.4) + 1
        )
    return tinted(pixels, cover, _HIGHLIGHTERS[random.integers(len(_HIGHLIGHTERS))])


def show_through(pixels: Pixels, seed: int, dpi: float = 300, back: Pixels | None = None) -> Pixels:
    """The writing on the sheet's back (by default the same), mirrored, blurred and faint."""
    random = np.random.default_rng(seed)
    behind = cv2.resize(to_grey(pixels if back is None else back), pixels.shape[1::-1])
    behind = np.roll(255 - behind[:, ::-1], int(random.uniform(0.1, 0.3) * dpi), axis=0)
    cover = cv2.GaussianBlur(behind, (0, 0), random.uniform(1, 3) * dpi / 300)
    return tinted(pixels, cover, (255 * random.uniform(0.7, 0.9),))


def stained(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """Yellowed paper with damp stains and foxing."""
    random = np.random.default_rng(seed)
    damp = np.clip((clouds(pixels.shape, dpi, random) - 1) * random.uniform(1, 8), 0, 1)
    foxing = np.clip(clouds(pixels.shape, max(2, dpi / 20), random) - 2.2, 0, 1)
    cover = to_pixels(60 + 130 * damp + 200 * foxing)
    return tinted(pixels, cover, (190, 160, random.uniform(80, 130)))


def _with_rules(
    pixels: Pixels, down: float, across: float | None, random: np.random.Generator, dpi: float
) -> Pixels:
    height, width = pixels.shape[:2]
    slope = np.tan(np.radians(random.normal(0, 0.7)))
    weight = random.uniform(1, 4) * dpi / 300
    x, y = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    cover = np.zeros((height, width), np.float32)
    for place, spacing in ((y - np.float32(slope) * x, down), (x + np.float32(slope) * y, across)):
        if spacing is not None:
            phase = (place - random.uniform(0.02, 0.08) * spacing) / spacing
            distance = np.abs(phase - np.rint(phase)) * spacing
            cover = np.maximum(cover, np.clip(weight / 2 + 0.5 - distance, 0, min(1, weight)))
    return tinted(
        pixels, to_pixels(255 * cover), _RULE_COLOURS[random.integers(len(_RULE_COLOURS))]
    )
