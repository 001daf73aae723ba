"""The two traits and their classes."""

from typing import Literal

Trait = Literal["gender", "handedness"]

CLASSES: dict[Trait, tuple[str, str]] = {
    "gender": ("male", "female"),
    "handedness": ("right", "left"),
}
"""Class 0 and class 1 of each trait. A model's output is the log odds of class 1."""

UNKNOWN = -1


def class_number(trait: Trait, name: str | None) -> int:
    """0 or 1, or UNKNOWN where there is no label."""
    return CLASSES[trait].index(name) if name in CLASSES[trait] else UNKNOWN
