"""A small labelled set in which the classes differ plainly: the women lean far to the right."""

import csv

import cv2
import numpy as np
import pytest

from zelig.synthetic.writers import make_writer, write_page


@pytest.fixture(scope="session")
def labelled(tmp_path_factory):
    """The label table of 12 writers, with two images of one line each."""
    folder = tmp_path_factory.mktemp("labelled")
    rows = []
    for seed in range(12):
        for number in range(2):
            page = write_page(make_writer(seed // 2), 10 * seed + number, lines=1)
            shear = np.array([[1, -0.9 * (seed % 2), 0.45 * len(page) * (seed % 2)], [0, 1, 0]])
            page = cv2.warpAffine(page, shear, page.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
            cv2.imwrite(str(folder / f"{seed}-{number}.png"), page)
            rows.append((f"{seed}-{number}.png", f"writer {seed}", "MF"[seed % 2]))
    with (folder / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("path", "writer", "gender"), *rows])
    return folder / "labels.csv"
