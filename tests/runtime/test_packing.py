import numpy as np
import pytest

from closeread.runtime.packing import packed, unpacked


@pytest.mark.parametrize("shape", [(16, 512), (512, 16)])
def test_matrices_take_a_byte_a_weight_and_come_back_close(shape):
    matrix = np.random.default_rng(0).normal(size=(16, 512)) * np.logspace(-3, 0, 16)[:, None]
    matrix[3] = 0
    matrix = (matrix if shape == matrix.shape else matrix.T).astype(np.float32)
    stored = packed({"matrix": matrix, "bias": np.arange(5000.0)})
    assert sum(v.nbytes for k, v in stored.items() if k != "bias") < 1.02 * matrix.size
    restored = unpacked(stored)
    assert restored.keys() == {"matrix", "bias"}
    assert np.array_equal(restored["bias"], np.arange(5000.0))
    largest = np.abs(matrix).max(axis=shape.index(512), keepdims=True)
    assert (np.abs(restored["matrix"] - matrix) <= largest / 250).all()
