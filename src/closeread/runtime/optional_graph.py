"""The part of a graph that only questions need, run only when one is asked."""

from collections.abc import Collection

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, helper, numpy_helper

from closeread.runtime.engine import ASKED


def make_optional(graph: GraphProto, inputs: Collection[str]) -> None:
    """Outputs that depend on the content of `inputs` become empty unless `ASKED` is true."""
    dependent = set(inputs)
    for node in graph.node:
        if node.op_type != "Shape" and dependent.intersection(node.input):
            dependent.update(node.output)
    optional = [one for one in graph.output if one.name in dependent]
    if not optional:
        return
    needed = {one.name for one in graph.output} - dependent
    always: list[NodeProto] = []
    asked: list[NodeProto] = []
    for node in reversed(graph.node):
        is_needed = needed.intersection(node.output)
        (always if is_needed else asked).append(node)
        needed.update(node.input if is_needed else ())

    names = [one.name for one in optional]
    inner = {name: f"{name}.asked" for name in names}
    for node in asked:
        for values in (node.input, node.output):
            values[:] = [inner.get(name, name) for name in values]
    nothing = numpy_helper.from_array(np.zeros(0, np.float32))
    empty = [helper.make_node("Constant", [], [f"{n}.unasked"], value=nothing) for n in names]

    def branch(kind: str, nodes: list[NodeProto]) -> GraphProto:
        outputs = [helper.make_empty_tensor_value_info(f"{name}.{kind}") for name in names]
        return helper.make_graph(nodes, kind, [], outputs)

    choice = helper.make_node(
        "If",
        [ASKED],
        names,
        then_branch=branch("asked", asked[::-1]),
        else_branch=branch("unasked", empty),
    )
    for one in optional:
        one.type.tensor_type.ClearField("shape")
    del graph.node[:]
    graph.node.extend([*reversed(always), choice])
    graph.input.append(helper.make_tensor_value_info(ASKED, TensorProto.BOOL, []))
