"""A torch network as ONNX graphs that hold no weights, only where each will lie in a file."""

import copy
import json
import logging
import math
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import numpy as np
import onnx
import onnxscript.optimizer
import torch
from onnx import TensorProto, helper
from onnxscript import ir
from safetensors.numpy import save
from torch import nn

from closeread.arrays import Arrays
from closeread.encoder.network import AdaptedLinear, EncoderLayer, as_tensors
from closeread.runtime.attention_graph import DOMAIN, attention_nodes, attention_placeholder
from closeread.runtime.filling import (
    CALIBRATION,
    GRAPH_WEIGHTS,
    PLAN,
    graph_file,
    question_graph_file,
)
from closeread.runtime.int8_graph import Linear, calibrate, int8_linear
from closeread.runtime.nodes import CONTRIB
from closeread.runtime.question_graph import split_off_questions
from closeread.runtime.torch_engine import OneSequence, merge_adapters

_OPSET = 23  # The first with a fused Attention operator.
_ALIGNMENT = 64
_PREFIX = "network."


def export(network: nn.Module, examples: Sequence[Arrays]) -> dict[str, bytes]:
    """The files for a model folder. This merges `network`'s adapters and moves it to the CPU.

    Every axis that may vary must be longer than 1 in `examples[0]`; all calibrate int8.
    The encoder's maps run in int8, and those whose names start with one of `network.int8_heads`.
    What depends on `network.question_inputs` goes into a second graph.
    """
    merge_adapters(network.cpu().eval().requires_grad_(False))
    linears: dict[str, Linear] = {}
    for name, module in network.named_modules():
        if isinstance(module, AdaptedLinear):
            module.int8, linears[name] = None, module
        elif isinstance(module, nn.Linear) and name.startswith(getattr(network, "int8_heads", ())):
            linears[name] = module
    tensors = [as_tensors(example, torch.device("cpu")) for example in examples]
    model = OneSequence(network).eval()
    shapes = {name: list(weight.shape) for name, weight in network.named_parameters()}
    traced = _trace(model, tensors[0], linears)
    files, plans = {CALIBRATION: save(calibrate(model, linears, tensors))}, {}
    for precision, quantised in (("fp32", {}), ("int8", linears)):
        graph = copy.deepcopy(traced)
        plans[precision] = _place_weights(graph, shapes, quantised)
        if second := split_off_questions(graph, getattr(network, "question_inputs", ())):
            files[question_graph_file(precision)] = second.SerializeToString()
        files[graph_file(precision)] = graph.SerializeToString()
    return files | {PLAN: json.dumps(plans, separators=(",", ":")).encode()}


def _on_rows(linear: Linear, values: torch.Tensor) -> torch.Tensor:
    """As one Gemm, whatever the axes."""
    rows = nn.functional.linear(values.flatten(0, -2), linear.weight, linear.bias)
    return rows.view(*values.shape[:-1], rows.shape[1])


@contextmanager
def _traceable(model: nn.Module, linears: Mapping[str, Linear]) -> Iterator[None]:
    layers = [one for one in model.modules() if type(one) is EncoderLayer]
    heads = [one for one in linears.values() if isinstance(one, nn.Linear)]
    for layer in layers:
        vars(layer)["attend"] = partial(attention_placeholder, layer)
    for linear in heads:
        vars(linear)["forward"] = partial(_on_rows, linear)
    try:
        yield
    finally:
        for modules, method in ((layers, "attend"), (heads, "forward")):
            for module in modules:
                del vars(module)[method]


def _trace(
    model: OneSequence, example: dict[str, torch.Tensor], linears: Mapping[str, Linear]
) -> onnx.ModelProto:
    """The graph, with the weights as further inputs, so that no optimisation folds them in."""
    axes = {k: dict.fromkeys(range(v.ndim), torch.export.Dim.AUTO) for k, v in example.items()}
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    outputs = list(model(example))
    with warnings.catch_warnings(action="ignore"), _traceable(model, linears):
        program = torch.onnx.export(
            model,
            (),
            kwargs={"inputs": example},
            dynamic_shapes={"inputs": axes},
            input_names=list(example),
            output_names=outputs,
            opset_version=_OPSET,
            optimize=False,
            verbose=False,
        )
    assert program is not None
    graph = program.model.graph
    for name in sorted(dict(model.named_parameters()).keys() & graph.initializers.keys()):
        weight = graph.initializers.pop(name)
        weight.const_value = None
        graph.inputs.append(weight)
    onnxscript.optimizer.optimize(program.model)
    proto = ir.to_proto(program.model)
    # Stack traces name the machine that exported, and would outweigh the graph.
    del proto.graph.value_info[:]
    whole = proto.graph
    parts: list[Any] = [proto, whole, *whole.input, *whole.output, *whole.node, *whole.initializer]
    for part in parts:
        del part.metadata_props[:]
    nodes = [
        one
        for node in whole.node
        for one in (attention_nodes(node) if node.domain == DOMAIN else [node])
    ]
    del whole.node[:], proto.opset_import[:]
    whole.node.extend(nodes)
    proto.opset_import.extend([helper.make_opsetid("", _OPSET), helper.make_opsetid(CONTRIB, 1)])
    return proto


def _place_weights(
    model: onnx.ModelProto, shapes: dict[str, list[int]], quantised: Mapping[str, Linear]
) -> list[dict[str, Any]]:
    """Turn the weight inputs into references to the weights file, and return its plan."""
    graph = model.graph
    plan: list[dict[str, Any]] = []
    end = 0

    def place(name: str, shape: list[int], kind: int = TensorProto.FLOAT) -> list[Any]:
        nonlocal end
        offset = math.ceil(end / _ALIGNMENT) * _ALIGNMENT
        length = math.prod(shape) * np.dtype(helper.tensor_dtype_to_np_dtype(kind)).itemsize
        end = offset + length
        tensor = graph.initializer.add(name=name, dims=shape, data_type=kind)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in (("location", GRAPH_WEIGHTS), ("offset", offset), ("length", length)):
            tensor.external_data.add(key=key, value=str(value))
        return [offset, shape]

    nodes = []
    for node in graph.node:
        weight = node.input[1] if node.op_type == "Gemm" else ""
        name = weight.removeprefix(_PREFIX).removesuffix(".weight")
        if name not in quantised:
            nodes.append(node)
            continue
        outputs, inputs = shapes[f"{name}.weight"]
        tensors = [
            place(f"{name}.levels", [inputs, outputs], TensorProto.INT8),
            *(place(f"{name}.{part}", [outputs]) for part in ("scales", "bias")),
            *(place(f"{name}.{part}", [inputs]) for part in ("centre", "gain")),
        ]
        plan.append({"name": name, "quantised": True, "tensors": tensors})
        fixed = isinstance(quantised[name], nn.Linear)
        nodes += int8_linear(name, node.input[0], node.output[0], fixed=fixed)
    if len(plan) != len(quantised):
        raise RuntimeError("the exporter did not write every int8 map as one Gemm")

    used = {name for node in nodes for name in node.input}
    for value in graph.input:
        if value.name.startswith(_PREFIX) and value.name in used:
            name = value.name.removeprefix(_PREFIX)
            tensors = [place(value.name, shapes[name])]
            plan.append({"name": name, "quantised": False, "tensors": tensors})
    kept = [v for v in graph.input if v.name in used and not v.name.startswith(_PREFIX)]
    kept, nodes = copy.deepcopy((kept, nodes))
    del graph.input[:], graph.node[:]
    graph.input.extend(kept)
    graph.node.extend(nodes)
    return plan
