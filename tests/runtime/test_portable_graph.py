import onnx
import pytest

from closeread.runtime.folder import SHIPPED
from closeread.runtime.portable_graph import portable


@pytest.mark.parametrize("precision", ["int8", "fp32"])
def test_only_the_domain_of_the_quantising_nodes_changes(precision):
    stored = (SHIPPED / "choice" / f"graph-{precision}.onnx").read_bytes()
    wanted = onnx.load_from_string(stored)
    quantising = [node for node in wanted.graph.node if node.op_type == "QuantizeLinear"]
    assert bool(quantising) == (precision == "int8")
    for node in quantising:
        node.domain = "com.microsoft"
    assert onnx.load_from_string(portable(stored)) == wanted
    assert portable(portable(stored)) == portable(stored)
