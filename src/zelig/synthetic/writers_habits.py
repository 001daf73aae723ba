"""What makes one made-up writer differ from the next."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from zelig.arrays import Floats
from zelig.synthetic.writers_letters import LETTERS, Stroke, forms_of


@dataclass(frozen=True, eq=False)
class SyntheticWriter:
    """Lengths are pixels at 300 dpi. Use dataclasses.replace to set a habit."""

    seed: int
    slant: float
    """Degrees from the baseline; 90 is upright and less leans to the right."""
    stroke_width: float
    letter_height: float
    """From the bottom edge of a small letter's ink to its top edge."""
    word_gap: float
    """The usual white space between the boxes of two words."""
    line_spacing: float
    width: float
    """How wide the letters are for their height; 1 is a school's model."""
    letter_gap: float
    """In letter heights, as are the next three."""
    ascender: float
    descender: float
    tail: float
    joining: float
    """The share of neighbouring letters that the pen joins."""
    roundness: float
    """Below 1, curves are pointed."""
    haste: float
    """How much of each corner the pen cuts."""
    untidiness: float
    darkness: float
    forms: Mapping[str, tuple[tuple[Stroke, ...], ...]]
    """Each letter's usual form, then the one that slips in now and then."""
    joins_after: Mapping[str, float]
    """The pen joins a letter to the next where this is below `joining`."""


def make_writer(seed: int) -> SyntheticWriter:
    """The same seed always gives the same writer."""
    random = np.random.default_rng([seed, 1])
    height = random.uniform(23, 40)
    ascender, descender = random.uniform(0.65, 1.45), random.uniform(0.7, 1.5)
    return SyntheticWriter(
        seed=seed,
        slant=float(np.clip(random.normal(80, 13), 55, 110)),
        stroke_width=random.uniform(3.2, 5.8),
        letter_height=height,
        word_gap=height * random.uniform(1.1, 2.3),
        line_spacing=height * (1 + ascender + descender) * random.uniform(1.05, 1.35),
        width=random.uniform(0.8, 1.35),
        letter_gap=random.uniform(0.17, 0.45),
        ascender=ascender,
        descender=descender,
        tail=random.uniform(0, 0.6),
        joining=float(random.beta(1.0, 0.7)),
        roundness=random.uniform(0.7, 1.3),
        haste=random.uniform(0.1, 1),
        untidiness=random.uniform(0.75, 1.35),
        darkness=random.uniform(0.72, 0.92),
        forms=_own_forms(random),
        joins_after={letter: random.random() for letter in LETTERS},
    )


def bent(points: Floats, random: np.random.Generator, amount: float) -> Floats:
    """Moved by a smooth random field, so that strokes which met still meet."""
    waves = np.sin(points @ random.normal(0, 2.2, (2, 4)) + random.uniform(0, 2 * np.pi, 4))
    moved: Floats = points + waves @ random.normal(0, amount / np.sqrt(2), (4, 2))
    return moved


def _own_forms(random: np.random.Generator) -> dict[str, tuple[tuple[Stroke, ...], ...]]:
    # People form m and n alike, loop all their ascenders or none, and so on.
    families = {letter: family for family in ("mn", "bhkl", "gjy") for letter in family}
    habit = {family: int(random.integers(6)) for family in families.values()}
    forms = {}
    for letter in LETTERS:
        models = forms_of(letter)
        usual, other = random.integers(6, size=2)
        if letter in families and random.random() < 0.8:
            usual = habit[families[letter]]
        forms[letter] = tuple(_own(models[n % len(models)], random) for n in (usual, other))
    return forms


def _own(model: tuple[Stroke, ...], random: np.random.Generator) -> tuple[Stroke, ...]:
    """The letter distorted in this writer's way, still standing on the line and as tall."""
    before = np.concatenate([stroke.points for stroke in model])
    after = bent(before, random, 0.06) * (random.uniform(0.85, 1.2), 1)
    if np.ptp(before[:, 1]) > 0.5:
        heights = np.column_stack([before[:, 1], np.ones(len(before))])
        shift = after - before * (np.ptp(after[:, 0]) / max(np.ptp(before[:, 0]), 0.3), 1)
        after -= heights @ np.linalg.lstsq(heights, shift)[0]
    parts = np.split(after, np.cumsum([len(stroke.points) for stroke in model])[:-1])
    return tuple(replace(stroke, points=part) for stroke, part in zip(model, parts, strict=True))
