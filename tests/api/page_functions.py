"""Functions for workers to import, and pages that tell them what to do by their shade."""

import itertools
import os
import signal
import time
from pathlib import Path

from PIL import Image

from zelig.errors import ModelError, NoHandwritingError

CRASHES, BLANK, FAULTY, NO_MODEL, HANGS = 250, 251, 252, 253, 254


def save_pages(path, *shades):
    first, *others = (Image.new("L", (40, 40), shade) for shade in shades)
    first.save(path, "TIFF", save_all=True, append_images=others)
    return str(path)


def shade(page):
    value = int(page.pixels[0, 0])
    if value == CRASHES:
        os.kill(os.getpid(), signal.SIGTERM)
    if value == HANGS:
        sum(itertools.count())  # Holds the interpreter lock, as a decoder may.
    if value == BLANK:
        raise NoHandwritingError("no handwriting found")
    if value == NO_MODEL:
        raise ModelError("no model")
    return 1 // 0 if value == FAULTY else value


def process_id(_item):
    print("What a library prints must do no harm.")
    return os.getpid()


def die_once(marker):
    if not Path(marker).exists():
        Path(marker).touch()
        os.kill(os.getpid(), signal.SIGTERM)
    return "survived"


def slowly(number):
    time.sleep(0.03 * (number % 3))
    return number


_contents = []


def times_seen(content):
    """Its length, and how often this very object has come."""
    _contents.append(content)
    return len(content), sum(one is content for one in _contents)
