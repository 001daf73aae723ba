"""The kinds of mark that a page can carry."""

from enum import IntEnum


class Kind(IntEnum):
    PAPER = 0
    """Noise, specks, stains and show-through."""
    HANDWRITING = 1
    PRINT = 2
    FIGURE = 3
    """Stamps, seals, flourishes, pictures, borders and the table under a sheet."""
    RULE = 4
