"""Squares of darkness with the things on a page that are not writing."""

import cv2
import numpy as np

from zelig.arrays import Pixels
from zelig.synthetic.textures import clouds, to_pixels


def rules(side: int, pitch: float, degrees: float, random: np.random.Generator) -> Pixels:
    """Ruled, squared, dotted or boxed."""
    sheet = np.zeros((side, side), np.uint8)
    spacing = max(9, pitch * random.choice([random.uniform(1.2, 3), random.uniform(2.5, 7), 25]))
    turns = [0, 90] if random.random() < 0.5 else [0]
    weight = int(min(random.choice([1, 1, 1, 2, 2, 3]), spacing / 7))
    for turn in turns:
        angle = np.radians(turn - degrees + random.normal(0, 1))
        along, across = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        ends = np.outer(random.uniform([-2, 0.1], [-0.1, 2]) * side, along)
        for offset in np.arange(-side, side, spacing) + random.uniform(0, spacing):
            start, end = ((ends + side / 2 + offset * across) * 16).astype(int).tolist()
            cv2.line(sheet, start, end, 255, weight, cv2.LINE_AA, shift=4)
        spacing *= random.choice([1, 1, 1, 5])
    if random.random() < 0.2:
        period = int(random.integers(4, 14))
        sheet[np.add.outer(np.arange(side), np.arange(side)) % period < period // 2] = 0
    return sheet


def stamp(lettering: Pixels, random: np.random.Generator) -> Pixels:
    """A round or square stamp with print in it, or a picture, unevenly inked."""
    side = len(lettering)
    centre, size = random.uniform(0.2, 0.8, 2) * side, random.uniform(0.12, 0.35) * side
    outline = cv2.ellipse2Poly(
        centre.astype(int).tolist(),
        (int(size * random.choice([1, 1.5])), int(size)),
        int(random.integers(180)),
        0,
        360,
        int(random.choice([6, 6, 90])),
    )
    inside = cv2.fillPoly(np.zeros_like(lettering), [np.asarray(outline)], 255)
    if random.random() < 0.35:
        lettering = to_pixels(120 + 110 * clouds(inside.shape, random.uniform(2, 16), random))
    sheet = lettering & inside
    for shrink in (1, random.uniform(0.6, 0.95))[: random.integers(1, 3)]:
        ring = (centre + shrink * (outline - centre)).astype(np.int32)
        cv2.polylines(sheet, [ring], True, 255, int(random.integers(1, 5)), cv2.LINE_AA)
    return to_pixels(sheet * np.clip(0.85 + 0.25 * clouds(sheet.shape, 9, random), 0, 1))


def specks(side: int, random: np.random.Generator) -> Pixels:
    """Dust, foxing, punched holes and scratches."""
    sheet = np.zeros((side, side), np.uint8)
    for _ in range(int(2 ** random.uniform(0, 8))):
        start = random.integers(side, size=2)
        end = start + (random.standard_cauchy(2) * 0.5).clip(-12, 12).astype(int)
        width = int(min(14, 1 + random.pareto(2)))
        cv2.line(sheet, start.tolist(), end.tolist(), int(random.integers(40, 255)), width)
    return sheet


def beyond_an_edge(side: int, degrees: float, random: np.random.Generator) -> Pixels:
    """A mask of one side of a straight line, a corner or a band."""
    y, x = np.ogrid[:side, :side]
    angle = np.radians(degrees + 90 * random.integers(4))
    depth = np.sin(angle) * (x - side / 2) + np.cos(angle) * (y - side / 2)
    start = random.uniform(-0.3, 0.45) * side
    beyond = depth > start
    if random.random() < 0.3:
        beyond &= depth < start + side * 2 ** random.uniform(-6, -1)
    elif random.random() < 0.3:
        beyond |= np.cos(angle) * (x - side / 2) - np.sin(angle) * (y - side / 2) > abs(start)
    return np.asarray(beyond * np.uint8(255))
