"""The part of a graph that only questions need, as a graph of its own."""

import copy
from collections.abc import Collection, Iterable

from onnx import GraphProto, ModelProto, NodeProto, TensorProto, helper

from closeread.runtime.filling import HANDED_ON

# Their results are floats, and are handed on. What follows from those is cheap to compute twice.
_COSTLY = {"Gemm", "LayerNormalization", "MatMul", "MatMulIntegerToFloat"}


def split_off_questions(model: ModelProto, inputs: Collection[str]) -> ModelProto | None:
    """Moves the outputs that depend on the content of `inputs` to a second graph."""
    graph, dependent = model.graph, set(inputs)
    for node in graph.node:
        if node.op_type != "Shape" and dependent.intersection(node.input):
            dependent.update(node.output)
    outputs = [one.name for one in graph.output]
    if not dependent.intersection(outputs):
        return None
    second = copy.deepcopy(model)
    always = _nodes_for(graph, set(outputs) - dependent)
    known = {name for node in always if node.op_type in _COSTLY for name in node.output}
    asked = _nodes_for(graph, dependent.intersection(outputs), known)
    for name in sorted(known.intersection(name for node in asked for name in node.input)):
        handed = helper.make_tensor_value_info(HANDED_ON + name, TensorProto.FLOAT, None)
        always.append(helper.make_node("Identity", [name], [handed.name]))
        asked.insert(0, helper.make_node("Identity", [handed.name], [name]))
        graph.output.append(handed)
        second.graph.input.append(handed)
    _keep(graph, always, {one.name for one in graph.output} - dependent)
    _keep(second.graph, asked, dependent)
    return second


def _nodes_for(
    graph: GraphProto, outputs: Iterable[str], known: Collection[str] = ()
) -> list[NodeProto]:
    needed, nodes = set(outputs), []
    for node in reversed(graph.node):
        if needed.intersection(node.output):
            nodes.append(copy.deepcopy(node))
            needed.update(name for name in node.input if name and name not in known)
    return nodes[::-1]


def _keep(graph: GraphProto, nodes: list[NodeProto], outputs: Collection[str]) -> None:
    used = {name for node in nodes for name in node.input}
    del graph.node[:]
    graph.node.extend(nodes)
    for values, kept in ((graph.input, used), (graph.initializer, used), (graph.output, outputs)):
        for place in reversed(range(len(values))):
            if values[place].name not in kept:
                del values[place]
