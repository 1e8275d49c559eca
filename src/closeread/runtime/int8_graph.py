"""A linear map as int8 graph nodes, with one scale for each token.

Scales shared by a batch would make an answer depend on the other questions asked with it.
RoBERTa's few outlier features would take up a token's whole range, so each feature is first
centred, and the size of the large ones is partly moved into the weights.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from torch import Tensor, nn

from closeread.encoder.network import AdaptedLinear

_GELU_ZERO = 16  # GELU never goes below -0.17, so few levels are spent below zero.


def _follows_gelu(name: str) -> bool:
    return name.endswith(".contract")


def calibrate(
    model: nn.Module, linears: Mapping[str, AdaptedLinear], examples: Sequence[dict[str, Tensor]]
) -> dict[str, NDArray[Any]]:
    """Each map's `centre` and `gain`, from the inputs that it gets on `examples`."""
    seen = defaultdict(list)
    hooks = [
        linear.register_forward_pre_hook(lambda _, inputs, name=name: seen[name].append(inputs[0]))
        for name, linear in linears.items()
    ]
    for example in examples:
        model(example)
    for hook in hooks:
        hook.remove()
    found: dict[str, NDArray[Any]] = {}
    for name, linear in linears.items():
        rows = torch.cat(seen[name])
        # GELU's outputs are neither shifted nor enlarged, which keeps them above its floor.
        centre = torch.zeros(rows.shape[1]) if _follows_gelu(name) else rows.mean(0)
        spread = (rows - centre).square().mean(0).sqrt().clamp(min=1e-2)
        gain = (linear.weight.square().mean(0).sqrt().clamp(min=1e-6) / spread).sqrt()
        gain = (gain / gain.median()).clamp(0.01, 1 if _follows_gelu(name) else 4)
        found |= {f"{name}.centre": centre.half().numpy(), f"{name}.gain": gain.half().numpy()}
    return found


def int8_constants() -> list[TensorProto]:
    constants: dict[str, NDArray[Any]] = {
        "int8.features": np.array([1], np.int64),
        "int8.signed.step": np.array(1 / 127, np.float32),
        "int8.signed.zero": np.array(128, np.uint8),
        "int8.signed.least": np.array(1e-6, np.float32),
        "int8.gelu.step": np.array(1 / (255 - _GELU_ZERO), np.float32),
        "int8.gelu.zero": np.array(_GELU_ZERO, np.uint8),
        "int8.gelu.least": np.array(0.17 * (255 - _GELU_ZERO) / _GELU_ZERO, np.float32),
    }
    return [numpy_helper.from_array(values, name) for name, values in constants.items()]


def int8_linear(name: str, source: str, target: str) -> list[NodeProto]:
    nodes: list[NodeProto] = []

    def add(operator: str, *inputs: str, domain: str = "") -> str:
        output = f"{target}.{len(nodes)}"
        nodes.append(helper.make_node(operator, inputs, [output], domain=domain))
        return output

    if _follows_gelu(name):
        rows = add("Mul", source, f"{name}.gain")
        kind, sizes = "int8.gelu", rows
    else:
        rows = add("Mul", add("Sub", source, f"{name}.centre"), f"{name}.gain")
        kind, sizes = "int8.signed", add("Abs", rows)
    largest = add("Max", add("ReduceMax", sizes, "int8.features"), f"{kind}.least")
    unit = add("Div", rows, largest)
    levels = add("QuantizeLinear", unit, f"{kind}.step", f"{kind}.zero", domain="com.microsoft")
    product = add(
        "MatMulIntegerToFloat",
        *(levels, f"{name}.levels", f"{kind}.step", f"{name}.scales", f"{kind}.zero"),
        domain="com.microsoft",
    )
    scaled = add("Mul", product, largest)
    return [*nodes, helper.make_node("Add", [scaled, f"{name}.bias"], [target])]
