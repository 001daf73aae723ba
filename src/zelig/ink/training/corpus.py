"""Layers of real handwriting."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from zelig.ink.frames import Frame, filled
from zelig.ink.ink import PITCH
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, box, darkness, noise_and_ink, rough_darkness
from zelig.ink.rules import without_rules
from zelig.ink.size import stroke_pitch
from zelig.ink.training.layers import LAYER_PITCH, Layer, make_layer
from zelig.reading.datasets import read_dataset
from zelig.reading.page import Page
from zelig.reading.sources import read_page
from zelig.synthetic.textures import to_grey

_COPISTE_HEADER = 0.11
"""The share of a copiste page's height that holds its printed consent."""


def real_layers(data: Path) -> Iterator[Layer]:
    """From the three open sets, without the writers of several pages: those are left for tests."""
    for name in ("csafe", "copiste", "wills"):
        sources = read_dataset(data / name)
        pages = Counter(source.writer for source in sources)
        for source in sources:
            if pages[source.writer] == 1:
                yield page_layer(read_page(source), _COPISTE_HEADER if name == "copiste" else 0)


def page_layer(page: Page, header: float) -> Layer:
    """Where a layout file marks the main text, all else is taken as figures."""
    grey = to_grey(page.pixels)[int(header * len(page.pixels)) :]
    whole = Frame.of_page(grey)
    dark = rough_darkness(grey)
    noise, ink = noise_and_ink(dark)
    rough = above(dark, max(noise, ink / 2))
    if page.areas:
        rough &= filled(whole, whole, page.areas)
    frame = whole.zoomed(PITCH / (stroke_pitch(rough) or PITCH))
    dark = darkness(frame.picture_from(whole, grey, extend=True), 1.6 * PITCH)
    kept = without_rules(dark, noise_and_ink(dark)[0])
    parts = {Kind.HANDWRITING: kept, Kind.RULE: cv2.subtract(dark, kept)}
    if page.areas:
        inside = cv2.dilate(filled(frame, whole, page.areas), box(PITCH // 2))
        parts |= {Kind.HANDWRITING: kept & inside, Kind.FIGURE: kept & np.invert(inside)}
    small = frame.zoomed(LAYER_PITCH / PITCH)
    return make_layer({kind: small.picture_from(frame, part) for kind, part in parts.items()})
