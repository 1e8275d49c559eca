"""Names for the NumPy array types that cross module borders."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Bools = NDArray[np.bool_]
Arrays = Mapping[str, NDArray[Any]]


def index_ranges(ranges: Ints, width: int | None = None) -> Ints:
    """One row of consecutive indices for each [start, end) in `ranges`, padded with -1."""
    if width is None:
        width = int((ranges[:, 1] - ranges[:, 0]).max(initial=1))
    indices = ranges[:, :1] + np.arange(width)
    return np.where(indices < ranges[:, 1:], indices, -1).astype(np.int64)


def softmax(logits: NDArray[Any]) -> NDArray[Any]:
    """Over the last axis."""
    shifted = np.exp(logits - logits.max(axis=-1, keepdims=True))
    result: NDArray[Any] = shifted / shifted.sum(axis=-1, keepdims=True)
    return result


def sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    result: NDArray[Any] = np.exp(-np.logaddexp(0, -logits))
    return result


def logit(chances: NDArray[Any] | float) -> NDArray[Any]:
    """Finite even at 0 and 1."""
    bounded = np.clip(np.asarray(chances, np.float64), 1e-6, 1 - 1e-6)
    result: NDArray[Any] = np.log(bounded / (1 - bounded))
    return result
