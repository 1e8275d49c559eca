"""Names for the NumPy array types that cross module borders."""

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]


def index_ranges(ranges: Ints, width: int | None = None) -> Ints:
    """One row of consecutive indices for each [start, end) in `ranges`, padded with -1."""
    if width is None:
        width = int((ranges[:, 1] - ranges[:, 0]).max(initial=1))
    indices = ranges[:, :1] + np.arange(width)
    return np.where(indices < ranges[:, 1:], indices, -1).astype(np.int64)
