import io

import numpy as np
import pytest
from PIL import Image

from zelig.synthetic.writers import make_writer, write


@pytest.fixture(scope="session")
def grey():
    """Two words, on a page that no turn or flip leaves the same."""
    pixels = write(make_writer(0), 0, text="Dear friend", width=500).pixels[60:251, 40:373]
    return np.ascontiguousarray(pixels)


@pytest.fixture(scope="session")
def colour(grey):
    """Blue ink."""
    return np.dstack([grey, grey, 128 + grey // 2])


@pytest.fixture(scope="session")
def saved():
    def save(image, format, **options):
        file = io.BytesIO()
        image = image if isinstance(image, Image.Image) else Image.fromarray(image)
        image.save(file, format, **options)
        return file.getvalue()

    return save
