"""Layers made from fonts: print, and stand-ins for handwriting in scripts with no open set."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from zelig.arrays import Floats, Mask, Pixels
from zelig.errors import UsageError
from zelig.ink.frames import Frame
from zelig.ink.kinds import Kind
from zelig.ink.lighting import above, darkness
from zelig.ink.size import stroke_pitch
from zelig.ink.training.layers import LAYER_PITCH, Layer, broadened, make_layer
from zelig.ink.training.texts import ARABIC, HEBREW, LATIN
from zelig.synthetic.textures import clouds, to_grey
from zelig.synthetic.writers import make_writer, write_page

_PRINTED = (
    (LATIN, 130, "Liberation*.ttf DejaVuS*.ttf Nimbus*.otf C059-*.otf P052-*.otf URW*.otf"),
    (LATIN, 40, "Carlito*.ttf OldStandard*.ttf EBGaramond12-[RI]*.otf GNUTypewriter.ttf"),
    (ARABIC, 20, "Amiri-[RB]*.ttf Scheherazade*.ttf DejaVuSans.ttf nazli*.ttf ae_AlArabiya.ttf"),
    (HEBREW, 20, "DavidCLM-*.otf FrankRuehlCLM-*.ttf MiriamCLM-*.ttf NachlieliCLM-*.otf"),
)
_WRITTEN = {
    "latin": (
        LATIN,
        "dkg.ttf Breip.ttf BecauseWe*.otf Rufscript*.ttf Humor-Sans.ttf SteveHand.ttf "
        "ComicNeue-Light.otf",
    ),
    "arabic": (
        ARABIC,
        "ae_Dimnah.ttf ae_Khalid.ttf ae_Graph.ttf ae_Hor.ttf ae_Nagham.ttf ae_Tholoth.ttf"
        " ae_AlHor.ttf ae_Cortoba.ttf ae_Sindbad.ttf Amiri-Regular.ttf "
        "Scheherazade-Regular.ttf nazli.ttf homa.ttf KacstFarsi.ttf KacstPen.ttf",
    ),
    "hebrew": (
        HEBREW,
        "KtavYadCLM-M*.pfa KtavYadCLM-B*.pfa AnkaCLM-Bold.otf YamSuf.ttf Lilach.ttf",
    ),
}
_SIZE = 48


def printed_layers(fonts: Path, random: np.random.Generator) -> Iterator[Layer]:
    for words, count, patterns in _PRINTED:
        faces = _faces(fonts, patterns)
        for index in range(count):
            yield _layer(Kind.PRINT, _typeset(faces[index % len(faces)], words, random))


def written_layers(
    fonts: Path, script: str, count: int, random: np.random.Generator
) -> Iterator[Layer]:
    """Type reduced to its centre lines, bent at random and traced with a round pen."""
    words, patterns = _WRITTEN[script]
    faces = _faces(fonts, patterns)
    for index in range(count):
        sheet = _scattered(faces[index % len(faces)], words, random, joined=script == "arabic")
        strokes = broadened(
            _centre_lines(above(_bent(sheet, random), 90)), int(random.integers(2, 4))
        )
        yield _layer(Kind.HANDWRITING, cv2.GaussianBlur(strokes, (0, 0), 0.8))


def made_up_layers(count: int, random: np.random.Generator) -> Iterator[Layer]:
    for seed in random.integers(10**6, 10**9, count).tolist():
        page = to_grey(write_page(make_writer(seed), seed, lines=5))
        yield _layer(Kind.HANDWRITING, darkness(page, 41))


def _faces(fonts: Path, patterns: str) -> list[Path]:
    faces = []
    for pattern in patterns.split():
        if not (found := sorted(fonts.rglob(pattern))):
            raise UsageError(f"no font {pattern} under {fonts}: install those in the model card")
        faces += found
    return faces


def _layer(kind: Kind, sheet: Pixels) -> Layer:
    whole = Frame.of_page(sheet)
    frame = whole.zoomed(LAYER_PITCH / (stroke_pitch(above(sheet, 100)) or LAYER_PITCH))
    return make_layer({kind: frame.picture_from(whole, sheet)})


def _some(words: Sequence[str], count: int, random: np.random.Generator) -> list[str]:
    chosen = [words[index] for index in random.integers(len(words), size=count)]
    return [word.upper() for word in chosen] if random.random() < 0.15 else chosen


def _typeset(face: Path, words: Sequence[str], random: np.random.Generator) -> Pixels:
    font = ImageFont.truetype(face, _SIZE * 2 // 3)
    sheet = Image.new("L", (1100, 800))
    ragged = random.random() < 0.4
    for y in range(0, 760, int(font.size * random.choice([1.1, 1.2, 1.3, 1.5, 2, 3.5]))):
        line = " ".join(_some(words, int(random.integers(1, 12)) if ragged else 16, random))
        ImageDraw.Draw(sheet).text((random.uniform(0, 300) * ragged, y), line, 255, font)
    return np.asarray(sheet)


def _scattered(
    face: Path, words: Sequence[str], random: np.random.Generator, joined: bool
) -> Pixels:
    """Text whose letters, or `joined` words, each have their own size, slant and place."""
    font = ImageFont.truetype(face, _SIZE + 16 * joined)
    sheet = np.zeros((800, 1300), np.uint8)
    narrow, slant = (
        random.uniform(0.5, 1.1) + 0.2 * joined,
        random.normal(0.1 * (words is HEBREW), 0.18),
    )
    unruly, gap = random.uniform(0.04, 0.12), random.uniform(-0.03, 0.14) * _SIZE
    for y in range(0, 650, int(_SIZE * random.uniform(1.3, 2.4))):
        x = 0.0
        line = " ".join(_some(words, 24, random))
        for piece in line.split() if joined else line[:: -1 if words is HEBREW else 1]:
            length = font.getlength(piece)
            if x + length + 80 > sheet.shape[1]:
                break
            drawn = Image.new("L", (int(length) + 80, 150))
            ImageDraw.Draw(drawn).text((40, 90), piece, 255, font, anchor="ls")
            shape = np.array([[narrow, slant], [0, 1]]) + random.normal(
                0, unruly / (1 + joined), (2, 2)
            )
            middle = np.array([40 + length / 2, 80])
            shift = middle - shape @ middle + random.normal(0, 15 * unruly, 2)
            moved = cv2.warpAffine(np.asarray(drawn), np.column_stack([shape, shift]), drawn.size)
            place = sheet[y : y + 150, int(x) : int(x) + drawn.width]
            np.maximum(place, moved, out=place)
            x += max(2, length * narrow + gap + (joined or piece == " ") * random.uniform(8, 30))
    return sheet


def _bent(sheet: Pixels, random: np.random.Generator) -> Pixels:
    places: Floats = np.indices(sheet.shape, dtype=np.float32)
    y, x = places
    for size, amount in ((11, random.uniform(0.5, 1.4)), (28, random.uniform(1, 3)), (250, 6)):
        x += amount * clouds(sheet.shape, size, random)
        y += amount * clouds(sheet.shape, size, random)
    return cv2.remap(sheet, x, y, cv2.INTER_LINEAR)


def _centre_lines(mask: Mask) -> Mask:
    """Zhang and Suen's thinning (1984), by looking up each pixel's ring of neighbours."""
    weights = np.array([[128, 1, 2], [64, 0, 4], [32, 16, 8]], np.float32)
    ring = (np.arange(256)[:, None] >> np.arange(8)) & 1
    simple = (ring < np.roll(ring, -1, axis=1)).sum(axis=1) == 1
    simple &= (ring.sum(axis=1) >= 3) & (ring.sum(axis=1) <= 6)
    north, east, south, west = ring[:, ::2].T
    passes = (east & south & (north | west), north & west & (east | south))
    lines = mask // 255
    for needed in passes * 4:
        lines &= cv2.LUT(cv2.filter2D(lines, -1, weights), (~simple | needed).astype(np.uint8))
    return np.asarray(lines * 255)
