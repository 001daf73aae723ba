"""Random training pictures whose every mark is of a known kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from zelig.arrays import Floats, Integers, Pixels
from zelig.ink.frames import halved
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, box, darkness
from zelig.ink.marks import pooled
from zelig.ink.networks import CELL, MARKS_PITCH, MARKS_REACH, PATCH, PATCH_PITCH
from zelig.ink.strokes import EDGE, stroke_strength
from zelig.ink.training import clutter
from zelig.ink.training.layers import Layer, broadened, cut
from zelig.synthetic.cameras import jpeg, light, table
from zelig.synthetic.textures import clouds, to_pixels

SIDE = 128
_DRAWN = 2 * SIDE
"""Scenes are drawn at twice their size, as real pages are reduced before the network sees them."""

_WEIGHTS = np.array([0.2, 1, 0.7, 0.6, 0.5], np.float32)
"""By kind. Losing handwriting is the worst mistake, and later steps catch stray paper."""


@dataclass(frozen=True)
class Material:
    plain: Sequence[Layer]
    """Real handwriting on clean or ruled paper."""
    archival: Sequence[Layer]
    """Real handwriting among stamps, flourishes and borders."""
    latin: Sequence[Layer]
    arabic: Sequence[Layer]
    hebrew: Sequence[Layer]
    printed: Sequence[Layer]

    def hand(self, shares: Sequence[float], random: np.random.Generator) -> Layer:
        groups = (self.plain, self.archival, self.latin, self.arabic, self.hebrew)
        layer: Layer = _any(groups[random.choice(len(groups), p=shares)], random)
        return layer


def marks_scene(material: Material, random: np.random.Generator) -> tuple[Pixels, Integers, Floats]:
    """Darkness, the kind of each of its cells, and how much each cell counts."""
    degrees = random.choice([0, 90, 180, 270], p=[0.76, 0.08, 0.08, 0.08]) + _tilt(random)
    pitch = 2 * MARKS_PITCH * 2 ** np.clip(random.normal(0.1, 0.45), -1, 1.1)
    scene = _Scene(material, pitch, degrees, random)
    if archival := random.random() < 0.22:
        scene.add_archive_page()
    else:
        scene.add_made_up_page()
    dark = darkness(_photographed(scene.paper(), scene.ground, random), MARKS_REACH)
    if not archival and random.random() < 0.15:
        # A cropped word or line is padded with nothing.
        top, left = random.integers(0, SIDE // 2, 2)
        height, width = pitch * random.uniform([1.2, 2], [3.5, 16])
        dark &= cv2.rectangle(np.zeros_like(dark), (left, top, int(width), int(height)), 255, -1)
    kinds = scene.kinds()
    marked = pooled(dark) / np.float32(14)
    kinds[marked == 0] = Kind.PAPER
    return dark, kinds, np.clip(2 * marked, 0.03, 1) * _WEIGHTS[kinds]


def orientation_patch(material: Material, random: np.random.Generator) -> tuple[Pixels, int]:
    """A patch of ink, and by how many quarters it is turned anticlockwise."""
    layer = material.hand([0.28, 0.1, 0.04, 0.18, 0.4], random)
    pitch = 2 * PATCH_PITCH * 2 ** random.normal(0, 0.22)
    centre = _any(layer.points[Kind.HANDWRITING], random)
    dark = cut(layer, centre, pitch, random.normal(0, 3), 2 * PATCH, random)[Kind.HANDWRITING]
    # Real Hebrew is often taller than its stand-in.
    trim = int(random.integers(PATCH // 3)) if random.random() < 0.5 else 0
    dark = cv2.resize(dark[trim : len(dark) - trim], dark.shape)
    if random.random() < 0.25:
        # A dry pen, or a rule that was taken out, leaves gaps.
        dark = cv2.bitwise_and(
            dark, above(to_pixels(140 + 40 * clouds(dark.shape, 4, random)), 100)
        )
    mask = above(stroke_strength(dark, 0.3 * layer.ink, layer.ink), EDGE * random.uniform(0.9, 1.6))
    patch = halved(broadened(mask, int(random.choice([1, 1, 1, 2, 3, 4]))))
    turns = int(random.choice(4, p=[0.44, 0.06, 0.44, 0.06]))
    return np.rot90(patch, turns), turns


class _Scene:
    def __init__(
        self, material: Material, pitch: float, degrees: float, random: np.random.Generator
    ):
        self.material, self.pitch, self.degrees, self.random = material, pitch, degrees, random
        self.light: Pixels = np.full((_DRAWN, _DRAWN), 255, np.uint8)
        self.present: dict[Kind, Pixels] = {}
        self.ground = np.zeros((SIDE, SIDE), np.uint8)

    def add_archive_page(self) -> None:
        layer = _any(self.material.archival, self.random)
        around = (
            Kind.FIGURE if self._chance(0.55) and Kind.FIGURE in layer.points else Kind.HANDWRITING
        )
        centre = _any(layer.points[around], self.random)
        gain = self.random.uniform(0.6, 1.3)
        for kind, part in cut(layer, centre, self.pitch, self.degrees, _DRAWN, self.random).items():
            self._add(kind, part, gain, layer.ink)

    def add_made_up_page(self) -> None:
        random = self.random
        has_print = self._chance(0.5)
        for_print = np.full_like(self.light, 255 * has_print)
        if self._chance(0.6 if has_print else 0.85):
            if has_print or self._chance(0.2):
                for_print = clutter.beyond_an_edge(_DRAWN, self.degrees, random)
                for_print = ~for_print if self._chance(0.5) else for_print
            self._add_hand(~for_print)
        if has_print:
            pitch = np.clip(self.pitch * 2 ** random.uniform(-1.3, 0.9), 3.6, 26)
            strength = random.uniform(0.6, 1.2) if self._chance(0.85) else random.uniform(0.2, 0.6)
            clear = cv2.erode(for_print, box(int(random.integers(1, 16))))
            self._add(Kind.PRINT, self._worn(self._print(pitch)) & clear, strength)
        if self._chance(0.33):
            lines = clutter.rules(_DRAWN, self.pitch, self.degrees, random)
            self._add(Kind.RULE, lines, 2 ** random.uniform(-3.5, 0))
        if self._chance(0.1):
            stamp = clutter.stamp(self._print(self.pitch * random.uniform(0.5, 1.2)), random)
            self._add(Kind.FIGURE, stamp, random.uniform(0.3, 1))
        if self._chance(0.2):
            self._add(Kind.PAPER, clutter.specks(_DRAWN, random), 1)
        if self._chance(0.08):
            self._add_show_through(random.uniform(0.05, 0.2), random.uniform(0.16, 0.3))
        if self._chance(0.15):
            self.ground = clutter.beyond_an_edge(SIDE, self.degrees + _tilt(random), random)

    def paper(self) -> Pixels:
        if self._chance(0.06):
            return halved(above(self.light, (255 + int(self.light.min())) / 2 - 1))
        return halved(self.light)

    def kinds(self) -> Integers:
        kinds = np.zeros((SIDE // CELL, SIDE // CELL), np.int64)
        for kind in (Kind.RULE, Kind.FIGURE, Kind.PRINT, Kind.HANDWRITING):
            if kind in self.present:
                kinds[pooled(halved(self.present[kind])) > 0] = kind
        kinds[pooled(cv2.dilate(self.ground, box(3))) > 0] = Kind.FIGURE
        return kinds

    def _add_hand(self, where: Pixels) -> None:
        random = self.random
        layer = self.material.hand([0.47, 0.08, 0.09, 0.23, 0.13], random)
        # Real Arabic is smaller and bolder for its pitch than its stand-in, and so are some hands.
        compact = any(layer is other for other in self.material.arabic) or self._chance(0.15)
        pitch = max(5, self.pitch * 2 ** (compact * random.uniform(-1, 0)))
        centre = _any(layer.points[Kind.HANDWRITING], random)
        parts = cut(layer, centre, pitch, self.degrees + random.normal(0, 1), _DRAWN, random)
        dark = cv2.convertScaleAbs(parts[Kind.HANDWRITING], alpha=220 / layer.ink)
        if self._chance(0.5 if compact else 0.3):
            dark = broadened(dark, max(2, round(pitch * random.uniform(0.1, 0.33))))
        strength = random.uniform(0.4, 1.3) if self._chance(0.75) else random.uniform(0.1, 0.4)
        self._add(Kind.HANDWRITING, self._worn(dark) & where, strength)
        if Kind.RULE in parts and self._chance(0.6):
            self._add(Kind.RULE, parts[Kind.RULE], min(1.5, strength * 220 / layer.ink), 60)
        if self._chance(0.2):
            self._add_show_through(strength * random.uniform(0.1, 0.45), random.uniform(0.05, 0.2))

    def _add_show_through(self, strength: float, blur: float) -> None:
        layer = _any(
            self.material.plain if self._chance(0.7) else self.material.printed, self.random
        )
        kind = next(iter(layer.parts))
        centre = _any(layer.points[kind], self.random)
        dark = cut(layer, centre, self.pitch, -self.degrees, _DRAWN, self.random)[kind]
        dark = cv2.GaussianBlur(cv2.flip(dark, 1), (0, 0), blur * self.pitch)
        self._add(Kind.PAPER, dark, strength * 255 / layer.ink)

    def _print(self, pitch: float) -> Pixels:
        layer = _any(self.material.printed, self.random)
        centre = np.array(layer.parts[Kind.PRINT].shape[::-1]) * self.random.uniform(0.3, 0.7, 2)
        dark = cut(layer, centre, pitch, self.degrees, _DRAWN, self.random)[Kind.PRINT]
        return broadened(dark, 2) if pitch > 8 and self._chance(0.15) else dark

    def _worn(self, dark: Pixels) -> Pixels:
        if self._chance(0.75):
            return dark
        grain = clouds(dark.shape, self.random.choice([2, 4, 20]), self.random)
        return cv2.multiply(dark, cv2.convertScaleAbs(grain, alpha=35, beta=200), scale=1 / 215)

    def _add(self, kind: Kind, dark: Pixels, strength: float, core: float = 200) -> None:
        self.light = cv2.multiply(
            self.light, 255 - cv2.convertScaleAbs(dark, alpha=strength), scale=1 / 255
        )
        self.present[kind] = above(dark, 0.3 * core) | self.present.get(kind, 0)

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability


def _photographed(sheet: Pixels, ground: Pixels, random: np.random.Generator) -> Pixels:
    if ground.any():
        sheet = np.where(ground, table(sheet.shape, random), sheet)
    grey: Floats = sheet * np.float32(random.uniform(0.7, 1))
    if random.random() < 0.12:
        band = clutter.beyond_an_edge(SIDE, _tilt(random), random)
        grey *= 1 - band * np.float32(random.uniform(0.05, 0.4) / 255)
    if random.random() < 0.25:
        grey *= light(grey.shape, random)
    if random.random() < 0.2:
        grey *= 1 + random.uniform(0, 0.04) * clouds(
            grey.shape, 2 ** random.uniform(0.5, 4), random
        )
    if random.random() < 0.4:
        grey = cv2.GaussianBlur(grey, (5, 5), random.uniform(0.3, 0.8))
    if random.random() < 0.6:
        grey += 2 ** random.uniform(-1.5, 2.2) * random.standard_normal(grey.shape, np.float32)
    return (
        jpeg(to_pixels(grey), int(random.integers(50, 95)))
        if random.random() < 0.1
        else to_pixels(grey)
    )


def _tilt(random: np.random.Generator) -> float:
    return random.normal(0, 1.5) if random.random() < 0.65 else random.uniform(-25, 25)


def _any(choices: Sequence[Any] | Floats, random: np.random.Generator) -> Any:
    return choices[int(random.integers(len(choices)))]
