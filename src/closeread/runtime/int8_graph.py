"""A linear map as int8 graph nodes.

Scales shared by a batch would make an answer depend on the other questions asked with it, so an
encoder's map has one for each token. RoBERTa's few outlier features would take up a token's whole
range, so each feature is first centred, and the size of the large ones is partly moved into the
weights. A head's map has no such outliers, and is so small that finding a token's scale would cost
as much as the product: its range is fixed by calibration.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from onnx import NodeProto
from torch import Tensor, nn

from closeread.encoder.network import AdaptedLinear
from closeread.runtime.nodes import CONTRIB, Nodes

Linear = AdaptedLinear | nn.Linear  # an encoder's map, or a head's
_ZERO, _LEVELS = 128, 127
_GELU_FLOOR = 0.17  # GELU never goes further below zero, so few levels are spent there.
_GELU_ZERO, _GELU_LEVELS = 16, 239
_HEADROOM = 1.5  # of a fixed range, over the largest value seen in calibration


def _follows_gelu(name: str) -> bool:
    return name.endswith(".contract")


def calibrate(
    model: nn.Module, linears: Mapping[str, Linear], examples: Sequence[dict[str, Tensor]]
) -> dict[str, NDArray[Any]]:
    """Each map's `centre` and `gain`, from the inputs that it gets on `examples`."""
    seen = defaultdict(list)

    def note(name: str, _: nn.Module, inputs: tuple[Tensor]) -> None:
        rows = inputs[0].flatten(0, -2).double()
        sums = [torch.full_like(rows[0], len(rows)), rows.sum(0), rows.square().sum(0)]
        seen[name].append(torch.stack([*sums, rows.amin(0), rows.amax(0)]))

    hooks = [one.register_forward_pre_hook(partial(note, name)) for name, one in linears.items()]
    for example in examples:
        model(example)
    for hook in hooks:
        hook.remove()
    found: dict[str, NDArray[Any]] = {}
    for name, linear in linears.items():
        notes = torch.stack(seen[name])
        count, total, squares = notes[:, :3].sum(0)
        # GELU's outputs are neither shifted nor enlarged, which keeps them above its floor.
        centre = torch.zeros_like(total) if _follows_gelu(name) else total / count
        spread = (squares / count - centre.square()).clamp(min=1e-4).sqrt()
        gain = (linear.weight.square().mean(0).sqrt().clamp(min=1e-6) / spread).sqrt()
        gain = (gain / gain.median()).clamp(0.01, 1 if _follows_gelu(name) else 4)
        if isinstance(linear, nn.Linear):
            reach = ((notes[:, 3:] - centre) * gain).abs().max().clamp(min=1e-2)
            gain *= _LEVELS / (_HEADROOM * reach)
        found |= {f"{name}.centre": centre.half().numpy(), f"{name}.gain": gain.half().numpy()}
    return found


def int8_linear(name: str, source: str, target: str, *, fixed: bool = False) -> list[NodeProto]:
    """With a `fixed` range, the gain alone turns an input into levels."""
    add, gelu = Nodes(target), _follows_gelu(name)
    one, zero = np.float32(1), np.uint8(_GELU_ZERO if gelu else _ZERO)
    rows = add("Mul", source if gelu else add("Sub", source, f"{name}.centre"), f"{name}.gain")
    weights = (f"{name}.levels", one, f"{name}.scales", zero)
    if fixed:
        levels = add("QuantizeLinear", rows, one, zero, domain=CONTRIB)
        add("MatMulIntegerToFloat", levels, *weights, "", f"{name}.bias", domain=CONTRIB)
        return add.finished()
    largest = add("ReduceMax", rows if gelu else add("Abs", rows), [1], keepdims=0)
    steps = add("Mul", largest, np.float32(1 / (_GELU_LEVELS if gelu else _LEVELS)))
    steps = add("Max", steps, np.float32(_GELU_FLOOR / _GELU_ZERO if gelu else 1e-8))
    zeros = add("Expand", zero, add("Shape", steps))
    levels = add("QuantizeLinear", rows, steps, zeros, axis=0, domain=CONTRIB)
    product = add("MatMulIntegerToFloat", levels, *weights, domain=CONTRIB)
    add("Add", add("Mul", product, add("Unsqueeze", steps, [1])), f"{name}.bias")
    return add.finished()
