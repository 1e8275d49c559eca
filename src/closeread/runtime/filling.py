"""The weights of an exported graph, computed from the base and the model's own weights."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from closeread.arrays import Floats
from closeread.encoder.pretrained import Pretrained
from closeread.errors import ModelError
from closeread.runtime.folder import ModelFolder

PLAN = "graph.json"
CALIBRATION = "calibration.safetensors"
GRAPH_WEIGHTS = "weights.bin"
HANDED_ON = "handed_on."  # starts the names of the outputs that only the question graph reads
# x86 CPUs without VNNI add the products of two neighbouring inputs in 16 bits. An activation is
# at most 255, so that sum can't saturate while no weight, and no such pair's sum, is above this.
WEIGHT_LEVELS = 127


def graph_file(precision: str) -> str:
    return f"graph-{precision}.onnx"


def question_graph_file(precision: str) -> str:
    return f"questions-{precision}.onnx"


def _product(left: Floats, right: Floats) -> Floats:
    """In float32, BLAS's order of summing would show, and installs would round differently."""
    product: Floats = (left.astype(np.float64) @ right.astype(np.float64)).astype(np.float32)
    return product


def quantise(weight: Floats, bias: Floats, centre: Floats, gain: Floats) -> list[NDArray[Any]]:
    """Levels [inputs, outputs], scales and bias for inputs that come as `(x - centre) * gain`."""
    smoothed = weight / gain
    pairs = np.add.reduceat(smoothed, np.arange(0, smoothed.shape[1], 2), axis=1)
    largest = np.maximum(np.abs(smoothed).max(axis=1), np.abs(pairs).max(axis=1))
    # Rounding both weights of a pair can add one level to their sum.
    scales = np.maximum(largest, 1e-12) / (WEIGHT_LEVELS - 1)
    levels = np.rint(smoothed / scales[:, None]).astype(np.int8)
    return [levels.T, scales.astype(np.float32), bias + _product(weight, centre)]


class _Weights:
    def __init__(self, model: ModelFolder) -> None:
        self.own = model.weights()
        self.base: Pretrained = model.base.pretrained()

    def __getitem__(self, name: str) -> Floats:
        if name in self.own:
            return np.asarray(self.own[name], np.float32)
        values = self.base[name.partition(".")[2]]
        linear = name.removesuffix(".weight")
        if f"{linear}.up" in self.own:
            return values + _product(self[f"{linear}.up"], self[f"{linear}.down"])
        return values


def graph_weights(model: ModelFolder, precision: str) -> Iterator[bytes]:
    """The content of the graph's weights file, piece by piece."""
    weights = _Weights(model)
    calibration = load_file(model.path / CALIBRATION)
    position = 0
    for step in json.loads((model.path / PLAN).read_bytes())[precision]:
        name = step["name"]
        if step["quantised"]:
            gain = calibration[f"{name}.gain"].astype(np.float32)
            centre = calibration[f"{name}.centre"].astype(np.float32)
            arrays = quantise(weights[f"{name}.weight"], weights[f"{name}.bias"], centre, gain)
            arrays += [centre, gain]
        else:
            arrays = [weights[name]]
        for values, (offset, shape) in zip(arrays, step["tensors"], strict=True):
            if list(values.shape) != shape:
                raise ModelError(f"{model.path}: '{name}' has shape {values.shape}, not {shape}")
            yield bytes(offset - position)
            yield values.tobytes()
            position = offset + values.nbytes
