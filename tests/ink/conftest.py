import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from zelig.ink.finding import find_ink
from zelig.synthetic.writers import make_writer, write

_NOTICE = """The parish council gives notice that the bridge on Mill Lane will be closed
for repairs from the third of May. Residents who need access should apply
in writing to the clerk, giving their name, address and reasons below."""


@pytest.fixture(scope="package")
def writing():
    return write(make_writer(4), 1, lines=6, width=1500)


@pytest.fixture(scope="package")
def clean_ink(writing):
    return find_ink(writing.pixels)


@pytest.fixture(scope="package")
def notice(writing):
    """Three lines of print, as wide as the writing."""
    sheet = Image.new("L", (writing.pixels.shape[1], 260), int(np.median(writing.pixels)))
    ImageDraw.Draw(sheet).text((70, 50), _NOTICE, 20, ImageFont.load_default(38), spacing=14)
    return np.asarray(sheet)
