"""Names for the kinds of array that pass between packages."""

from typing import Any

from numpy.typing import NDArray

# OpenCV's and SciPy's stubs do not keep the element type, so these names document it instead.
Pixels = NDArray[Any]
"""uint8, (height, width) grey or (height, width, 3) RGB, as a viewer shows it."""

Mask = NDArray[Any]
"""uint8, (height, width): 255 on ink and 0 elsewhere."""

Floats = NDArray[Any]
Integers = NDArray[Any]
Booleans = NDArray[Any]
