"""Rebuilds the network that tells block capitals from ordinary writing.

python -m zelig.experiments.capitals_training DATA_FOLDER FONTS_FOLDER
"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from zelig.api.batch import Done, map_inks
from zelig.arrays import Mask, Pixels
from zelig.files import MODELS
from zelig.ink.ink import PITCH, Ink
from zelig.ink.networks import as_input
from zelig.ink.size import stroke_pitch
from zelig.ink.training.fitting import fit, save
from zelig.ink.training.texts import LATIN
from zelig.measurements.capitals import HEIGHT, NETWORK_FILE, WIDTH, strip_of
from zelig.reading.datasets import read_dataset
from zelig.synthetic.textures import clouds
from zelig.synthetic.writers import make_writer, write

_OPEN_SETS = ("csafe", "copiste", "wills")
# Model-labelled: the pages of the open sets that are in capitals, by the start of their names.
_PAGES_IN_CAPITALS = (
    "w0004_",
    "w0713_",
    "wikitexte_0235_",
    "imp_wikitexte_0094",
    "imp_wikitexte_0160",
)
_BOTH_CASES = "Breip.ttf Rufscript010.ttf SteveHand.ttf Delphine.ttf ComicNeue-Light.otf"
_CAPITALS_ONLY = "BecauseWe*.otf Humor-Sans.ttf"
_SAMPLES = 200
_STEPS, _WINDOWS_FROM_EACH = 900, 8

Strips = Sequence[Pixels]
"""Each is the lines of one writer."""


def made_up_strips(capitals: bool, random: np.random.Generator) -> Iterator[Pixels]:
    for seed in random.integers(10**6, 10**9, _SAMPLES).tolist():
        writer = make_writer(seed)
        writer = replace(
            writer,
            width=random.uniform(0.8, 1.5),
            letter_gap=random.uniform(0.05, 0.45),
            untidiness=random.uniform(1, 2.2),
            joining=writer.joining * random.random(),
        )
        if not capitals:
            writer = replace(
                writer, ascender=random.uniform(0.3, 1.1), descender=random.uniform(0.3, 1.1)
            )
        yield _strip(255 - write(writer, seed, 2, capitals=capitals).pixels, random)


def lettered_strips(fonts: Path, capitals: bool, random: np.random.Generator) -> Iterator[Pixels]:
    """Handwriting fonts, with each letter's size and place unsettled."""
    patterns = f"{_BOTH_CASES} {_CAPITALS_ONLY * capitals}".split()
    faces = sorted(face for pattern in patterns for face in fonts.rglob(pattern))
    for number in range(_SAMPLES):
        sizes = [ImageFont.truetype(faces[number % len(faces)], size) for size in (52, 58, 64)]
        text, sheet = " ".join(random.choice(LATIN, 14)), Image.new("L", (2000, 140))
        x, spread = 10.0, random.uniform(0.85, 1.2)
        for letter in text.upper() if capitals else text:
            font = sizes[random.integers(len(sizes))]
            ImageDraw.Draw(sheet).text((x, random.normal(90, 1.5)), letter, 255, font, anchor="ls")
            x += spread * font.getlength(letter) + 12 * (letter == " ")
        yield _strip(np.asarray(sheet), random)


def real_strips(data: Path) -> tuple[Strips, Strips]:
    """Of ordinary pages and of those in capitals, at most two for each writer."""
    sources = []
    strips: tuple[list[Pixels], list[Pixels]] = ([], [])
    for name in _OPEN_SETS:
        pages = read_dataset(data / name)
        sources += [s for n, s in enumerate(pages) if n < 2 or pages[n - 2].writer != s.writer]
    for done in map_inks(strip_of, sources, jobs=0):
        if isinstance(done, Done):
            strips[Path(done.source.path).name.startswith(_PAGES_IN_CAPITALS)].append(done.value)
    return strips


def fit_capitals(real: tuple[Strips, Strips], fonts: Path) -> nn.Module:
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    pools = [
        (float(capitals), strips)
        for capitals in (False, True)
        for strips in (
            real[capitals],
            list(made_up_strips(capitals, random)),
            list(lettered_strips(fonts, capitals, random)),
        )
    ]
    truth = torch.tensor([label for label, _ in pools]).repeat_interleave(_WINDOWS_FROM_EACH)
    network = _network()

    def loss() -> Tensor:
        windows = [_window(pool, random) for _, pool in pools for _ in range(_WINDOWS_FROM_EACH)]
        logits = network(torch.from_numpy(as_input(np.stack(windows))))
        return binary_cross_entropy_with_logits(logits.flatten(), 0.02 + 0.96 * truth)

    fit(network, loss, _STEPS, lambda _: None)
    return network.eval()


def _network() -> nn.Module:
    """Each place sees about two letters, and the window's verdict is the mean of the places'."""
    layers: list[nn.Module] = []
    for inputs, outputs, side, stride in (
        (1, 16, 5, 2),
        (16, 32, 3, 2),
        (32, 32, 3, 1),
        (32, 48, 3, 2),
    ):
        convolution = nn.Conv2d(inputs, outputs, side, stride, side // 2, bias=False)
        layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]
    letters = [nn.Conv2d(48, 64, (HEIGHT // 8, 1)), nn.BatchNorm2d(64), nn.ReLU()]
    return nn.Sequential(*layers, *letters, nn.Conv2d(64, 1, 1), nn.AvgPool2d((1, WIDTH // 8)))


def _strip(dark: Pixels, random: np.random.Generator) -> Pixels:
    mask = _marked(_bent(dark, 25, random.uniform(0.8, 2.8), random), random.uniform(60, 190))
    zoom = PITCH / (stroke_pitch(mask) or PITCH)
    return strip_of(Ink(_marked(cv2.resize(mask, None, fx=zoom, fy=zoom), 127), np.eye(3)))


def _marked(dark: Pixels, level: float) -> Mask:
    smooth = cv2.GaussianBlur(dark, (0, 0), 1.2)
    return cv2.threshold(smooth, level * float(smooth.max()) / 255, 255, cv2.THRESH_BINARY)[1]


def _bent(dark: Pixels, size: float, amount: float, random: np.random.Generator) -> Pixels:
    y, x = (
        place + amount * clouds(dark.shape, size, random)
        for place in np.indices(dark.shape, dtype=np.float32)
    )
    return cv2.remap(dark, x, y, cv2.INTER_LINEAR)


def _window(strips: Strips, random: np.random.Generator) -> Pixels:
    """Part of one strip, at another size and slant and with another pen."""
    strip = strips[int(random.integers(len(strips)))]
    wide, tall = np.exp(random.normal(0, (0.18, 0.1)))
    shape = np.array([[wide, random.normal(0, 0.2)], [random.normal(0, 0.015), tall]])
    middle = random.uniform(WIDTH / 2, strip.shape[1] - WIDTH / 2), random.normal(HEIGHT / 2, 1)
    move = np.column_stack([shape, (WIDTH / 2, HEIGHT / 2) - shape @ middle])
    window = _bent(cv2.warpAffine(strip, move, (WIDTH, HEIGHT)), 8, 0.5, random)
    if random.random() < 0.3:
        window = cv2.dilate(window, np.ones(random.integers(1, 3, 2), np.uint8))
    return cv2.convertScaleAbs(window, alpha=random.uniform(0.7, 1.5))


if __name__ == "__main__":
    fitted = fit_capitals(real_strips(Path(sys.argv[1])), Path(sys.argv[2]))
    save(fitted, MODELS / NETWORK_FILE, torch.zeros(2, 1, HEIGHT, WIDTH), free_axes=(0,))
