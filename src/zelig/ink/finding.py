"""From a page's pixels to its ink."""

from collections.abc import Sequence

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.errors import NoHandwritingError
from zelig.ink.frames import Frame, marked_points
from zelig.ink.ink import PITCH, Ink
from zelig.ink.lighting import above, darkness, is_negative, noise_and_ink
from zelig.ink.rules import without_rules
from zelig.ink.sheet import find_sheet
from zelig.ink.size import stroke_pitch
from zelig.ink.skew import refined
from zelig.ink.strokes import EDGE, stroke_strength


def find_ink(pixels: Pixels, *, dpi: float | None = None, areas: Sequence[Floats] = ()) -> Ink:
    """The handwriting on a page, inside the (n, 2) polygons `areas` if any are given."""
    grey = pixels if pixels.ndim == 2 else cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    page = Frame.of_page(grey)
    survey = page.zoomed(1 if page.area < 3e6 else 0.5 if page.area < 2e7 else 0.25)
    small = survey.picture_from(page, grey, extend=True)
    if is_negative(small):
        grey, small = 255 - grey, 255 - small
    if sheet := find_sheet(small, survey):
        small, survey = sheet.picture_from(survey, small, extend=True), sheet
    dark = darkness(small, max(max(small.shape) / 60, min(min(small.shape) / 2, 41)))
    noise, ink = noise_and_ink(dark)
    rough = above(dark, max(noise, ink / 2))
    pitch = stroke_pitch(rough)
    if pitch is None or pitch < 2.5 or ink < 20:
        raise NoHandwritingError("no handwriting found")
    points = marked_points(rough, 5000)
    work = survey.turned(
        refined(points, pitch, 0, 20) if np.ptp(points[:, 0]) > 25 * pitch else 0
    ).zoomed(PITCH / pitch)
    work = work.around(work.points_from(survey, points), PITCH)
    dark = darkness(
        cv2.GaussianBlur(
            work.picture_from(page, grey, extend=True),
            (0, 0),
            max(0.8, 0.45 * work.zoom_from(page)),
        ),
        1.6 * PITCH,
    )
    inside = np.zeros_like(dark)
    for area in areas or [np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * (page.width, page.height)]:
        cv2.fillPoly(inside, [np.rint(work.points_from(page, area)).astype(np.int32)], 255)
    noise, ink = noise_and_ink(dark, inside)
    if work.width > 25 * PITCH:
        dark = without_rules(dark, noise)
    dark &= inside
    strength = stroke_strength(dark, noise, noise_and_ink(dark, inside)[1])
    count, labels, stats, _ = cv2.connectedComponentsWithStats(above(strength, EDGE))
    cores = np.bincount(labels[dark > max(0.3 * ink, 1.3 * noise)], minlength=count)
    longest = stats[:, 2:4].max(axis=1)
    drop = (cores < 4) | (
        (longest > 12 * PITCH) & (stats[:, 4] < 0.02 * longest**2) & (stats[:, 3] > 12 * PITCH)
    )
    drop[0] = False
    strength[drop[labels]] = 0
    points = marked_points(above(strength, EDGE), 5000)
    pitch = stroke_pitch(above(strength, EDGE))
    if pitch is None:
        raise NoHandwritingError("no handwriting found")
    final = work.zoomed(PITCH / pitch)
    mask = above(final.picture_from(work, strength), EDGE)
    x, y, w, h = cv2.boundingRect(mask)
    return Ink(
        mask[y : y + h, x : x + w].copy(), np.linalg.inv(final.cropped(x, y, w, h).from_page), dpi
    )
