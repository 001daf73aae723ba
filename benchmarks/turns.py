"""How often an upright page is turned or refused, and a turned page is not set upright.

    python benchmarks/turns.py DATA [--sets arabic hebrew] [--turned 60]

Every page is cleaned as it lies, without its layout file. An even sample is also given sideways,
either way in turn, and upside down.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from captures import ink_or_none

from zelig.reading.datasets import read_dataset
from zelig.reading.sources import read_page

SETS = ["iam-pages", "csafe", "copiste", "wills", "arabic", "hebrew"]
POSES = ["upright", "sideways", "upside down", "sideways"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds the sets")
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--turned", type=int, default=50, help="pages of each set")
    options = parser.parse_args()
    for name in options.sets:
        sources = read_dataset(options.data / name)
        sample = np.linspace(0, len(sources) - 1, options.turned).astype(int)
        outcomes = defaultdict(dict)
        for index, source in enumerate(sources):
            pixels = read_page(source).pixels
            for turns in (0, 1 + index % 2 * 2, 2) if index in sample else (0,):
                outcomes[POSES[turns]][Path(source.path).name] = ends_upright(pixels, turns)
        for pose, pages in outcomes.items():
            wrong = [page for page, upright in pages.items() if not upright]
            print(f"{name:10} {pose:12} {len(pages) - len(wrong):4} of {len(pages):4}", *wrong)


def ends_upright(pixels, turns):
    ink = ink_or_none(np.ascontiguousarray(np.rot90(pixels, turns)))
    return ink is not None and np.cos(np.radians(ink.rotation + 90 * turns)) > 0.9


if __name__ == "__main__":
    main()
