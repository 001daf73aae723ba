"""The same writing in another pen. Each function draws its settings from `seed`."""

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.synthetic.textures import clouds, paper_colour, to_grey, to_pixels


def felt_tip(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """Solid strokes, 0.15 to 0.65 mm wider than they were."""
    random = np.random.default_rng(seed)
    width = max(2, round(random.uniform(3, 8.5) * dpi / 300))
    nib = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
    cover = cv2.dilate(np.clip(_cover(pixels) * 2 - 0.4, 0, 1), nib)
    cover = cv2.GaussianBlur(cover, (0, 0), random.uniform(0.5, 1.4) * dpi / 300)
    return to_pixels(random.uniform(235, 255) * (1 - random.uniform(0.7, 1) * cover))


def pencil(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """Grainy strokes of uneven pressure, 15 to 45% darker than noisy paper."""
    random = np.random.default_rng(seed)
    grain = clouds(pixels.shape, max(1, random.uniform(1, 3) * dpi / 300), random)
    pressure = clouds(pixels.shape, dpi / 4, random)
    lead = np.clip(1 + random.uniform(0.1, 0.4) * grain + 0.15 * pressure, 0, 1.6)
    page = random.uniform(215, 250) * (1 - random.uniform(0.15, 0.45) * lead * _cover(pixels))
    return to_pixels(page + random.uniform(1, 4) * random.standard_normal(page.shape, np.float32))


def _cover(pixels: Pixels) -> Floats:
    """0 on paper and 1 in the core of a stroke."""
    grey = to_grey(pixels)
    paper = paper_colour(grey)[0] - 6
    marked = grey[grey < 0.85 * paper]
    core = float(np.percentile(marked, 25)) if marked.size else 0.0
    return np.clip((paper - grey.astype(np.float32)) / max(paper - core, 1), 0, 1)
