"""Weights stored in 8 bits, which halves a model folder."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from closeread.arrays import Arrays

_SCALES = ":scales"
_LEAST_SIZE = 4096  # Smaller tensors would save nothing to speak of.
_LEVELS = 127


def packed(weights: Arrays) -> dict[str, NDArray[Any]]:
    """Each large matrix as int8, with a scale for each line along its longer side."""
    result = dict(weights)
    for name, values in weights.items():
        if values.ndim == 2 and values.size >= _LEAST_SIZE:
            exact = values.astype(np.float32)
            largest = np.abs(exact).max(axis=int(np.argmax(exact.shape)), keepdims=True)
            scales = np.maximum(largest, np.float32(1e-12)) / np.float32(_LEVELS)
            result[name], result[name + _SCALES] = np.rint(exact / scales).astype(np.int8), scales
    return result


def unpacked(stored: Arrays) -> Arrays:
    return {
        name: values * stored[name + _SCALES] if name + _SCALES in stored else values
        for name, values in stored.items()
        if not name.endswith(_SCALES)
    }
