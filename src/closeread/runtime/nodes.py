"""Writing ONNX nodes by hand."""

from typing import Any

import numpy as np
from onnx import NodeProto, helper, numpy_helper

CONTRIB = "com.microsoft"  # the domain of ONNX Runtime's own operators


class Nodes:
    """The nodes that compute one value, which names all those on the way to it."""

    def __init__(self, target: str) -> None:
        self.target = target
        self.nodes: list[NodeProto] = []

    def several(self, count: int, operator: str, *inputs: Any, **attributes: Any) -> list[str]:
        """An input is a value's name, or else the content of a constant."""
        names = [one if isinstance(one, str) else self.constant(one) for one in inputs]
        outputs = [f"{self.target}.{len(self.nodes)}" + "'" * n for n in range(count)]
        self.nodes.append(helper.make_node(operator, names, outputs, **attributes))
        return outputs

    def __call__(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        return self.several(1, operator, *inputs, **attributes)[0]

    def constant(self, content: Any) -> str:
        return self("Constant", value=numpy_helper.from_array(np.asarray(content)))

    def finished(self) -> list[NodeProto]:
        """The last node's output is the target."""
        self.nodes[-1].output[0] = self.target
        return self.nodes
