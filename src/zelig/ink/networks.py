"""Running the two small networks of the clean-up. Their card is models/cleanup.md."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from zelig.arrays import Floats, Pixels
from zelig.files import MODELS

MARKS_FILE = "cleanup-marks.onnx"
ORIENTATION_FILE = "cleanup-orientation.onnx"

MARKS_PITCH = 5
"""The pitch at which the marks network is best. It was fitted from half of that to double."""
MARKS_REACH = 9
MARKS_STRIDE = 16
CELL = 2
"""The marks network names the kind of each cell of this many pixels a side."""
CELL_PITCH = MARKS_PITCH / CELL

PATCH = 64
PATCH_PITCH = 8

_SQUARE_ROOTS = np.sqrt(np.linspace(0, 1, 256, dtype=np.float32))


def as_input(pictures: Pixels) -> Floats:
    """(n, height, width) darkness as the networks read it: the root makes pencil visible."""
    return _SQUARE_ROOTS.take(pictures[:, None])


def run_network(name: str, pictures: Pixels) -> Floats:
    return np.asarray(_session(name).run(None, {"darkness": as_input(pictures)})[0])


def open_session(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    # Pages are spread over processes, and come in too many sizes for buffers to be worth keeping.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])


@cache
def _session(name: str) -> Any:
    return open_session(MODELS / name)
