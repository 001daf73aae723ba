"""The same page captured in another way. Each function draws its settings from `seed`."""

import cv2
import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.synthetic.textures import clouds, paper_colour, to_grey, to_pixels


def resized(pixels: Pixels, factor: float) -> Pixels:
    method = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    return cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=method)


def rescanned(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """At anything from 100 to 600 dpi."""
    return resized(pixels, 100 * 6 ** np.random.default_rng(seed).random() / dpi)


def rotated(pixels: Pixels, degrees: float) -> Pixels:
    """Turned anticlockwise, on a canvas of the paper's colour that holds all of it."""
    size = np.array(pixels.shape[1::-1])
    matrix = cv2.getRotationMatrix2D((size / 2).tolist(), degrees, 1)
    canvas = np.rint(np.abs(matrix[:, :2]) @ size).astype(int)
    matrix[:, 2] += (canvas - size) / 2
    return cv2.warpAffine(pixels, matrix, canvas.tolist(), borderValue=paper_colour(pixels))


def tilted(pixels: Pixels, seed: int) -> Pixels:
    """By 3 to 15 degrees, either way."""
    random = np.random.default_rng(seed)
    return rotated(pixels, random.uniform(3, 15) * random.choice([-1, 1]))


def sideways(pixels: Pixels, seed: int) -> Pixels:
    return np.ascontiguousarray(np.rot90(pixels, np.random.default_rng(seed).choice([1, 3])))


def upside_down(pixels: Pixels, seed: int) -> Pixels:
    """The seed is unused: it lets every capture be called alike."""
    return cv2.rotate(pixels, cv2.ROTATE_180)


def negative(pixels: Pixels, seed: int) -> Pixels:
    """Light ink on dark, with microfilm's grain and uneven exposure."""
    random = np.random.default_rng(seed)
    dark, light = random.uniform(0, 60), random.uniform(170, 255)
    film = light - (light - dark) / 255 * to_grey(pixels).astype(np.float32)
    film *= 1 + 0.1 * clouds(film.shape, max(film.shape) / 2, random)
    return to_pixels(film + random.uniform(0, 6) * clouds(film.shape, 1.5, random))


def faxed(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """One bit a pixel, at 120 to 200 dpi."""
    grey = resized(to_grey(pixels), np.random.default_rng(seed).uniform(120, 200) / dpi)
    return cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1]


def jpeg(pixels: Pixels, quality: int) -> Pixels:
    encoded = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_UNCHANGED))


def phone_photo(pixels: Pixels, seed: int, dpi: float = 300) -> Pixels:
    """The sheet at an angle on a table, in uneven light with a shadow, blurred, noisy and JPEG."""
    random = np.random.default_rng(seed)
    margin = round(dpi / 4)
    sheet = cv2.copyMakeBorder(
        pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=paper_colour(pixels)
    )
    sheet = resized(to_grey(sheet), min(1, random.uniform(140, 280) / dpi))
    photo: Floats = on_a_table(sheet, random).astype(np.float32)
    photo = cv2.GaussianBlur(photo * light(photo.shape, random), (0, 0), random.uniform(0.5, 1.3))
    photo = photo + random.uniform(1, 6) * random.standard_normal(photo.shape, np.float32)
    cast = (1, random.uniform(0.9, 1), random.uniform(0.75, 1))
    return jpeg(cv2.merge([to_pixels(photo * part) for part in cast]), int(random.integers(50, 92)))


def on_a_table(sheet: Pixels, random: np.random.Generator) -> Pixels:
    """A grey sheet in perspective, which may reach past the picture's edge."""
    size = np.array(sheet.shape[::-1])
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * size
    turn = cv2.getRotationMatrix2D((0, 0), random.uniform(-10, 10), 1)[:, :2]
    width, height = canvas = (size * random.uniform(1.1, 1.45)).astype(int)
    seen = (corners - size / 2 + random.uniform(-0.07, 0.07, (4, 2)) * size) @ turn + canvas / 2
    matrix = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    photo = table((height, width), random)
    cv2.warpPerspective(sheet, matrix, (width, height), photo, borderMode=cv2.BORDER_TRANSPARENT)
    return photo


def table(shape: tuple[int, ...], random: np.random.Generator) -> Pixels:
    """A dark surface, plain, grained or speckled."""
    height, width = shape
    stretched = (height, width // int(random.choice([1, 10, 40])) + 1)
    grain = cv2.resize(clouds(stretched, random.uniform(1.5, 10), random), (width, height))
    return to_pixels(random.uniform(15, 120) * (1 + random.uniform(0, 0.25) * grain))


def light(shape: tuple[int, ...], random: np.random.Generator) -> Floats:
    """How much light falls on each pixel: a slow change, and a shadow with a soft or hard edge."""
    coarse = (shape[0] // 4 + 1, shape[1] // 4 + 1)
    slow = np.clip(0.85 + 0.1 * clouds(coarse, max(coarse), random), 0.5, 1)
    edge = (clouds(coarse, max(coarse) / 1.5, random) - 0.4) * 2 ** random.uniform(1, 6)
    return cv2.resize(slow * (1 - random.uniform(0.1, 0.55) * np.clip(edge, 0, 1)), shape[1::-1])
