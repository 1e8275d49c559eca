"""A stored graph in the form that every supported release of ONNX Runtime can run."""

from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2, message_factory

# ONNX Runtime 1.23 has no kernel for opset 23's QuantizeLinear. Its own node gives the same output.
_OPERATOR, _DOMAIN = "QuantizeLinear", "com.microsoft"


def portable(graph: bytes) -> bytes:
    """`graph` with its quantising nodes in ONNX Runtime's domain, which int8 graphs import.

    Folders from release 0.1.0 have them in the standard domain. Their files stay as they are, so
    that their fingerprints do too.
    """
    model = _model_proto().FromString(graph)
    for node in model.graph.node:
        if node.op_type == _OPERATOR:
            node.domain = _DOMAIN
    return bytes(model.SerializeToString())


@cache
def _model_proto() -> Any:
    """Only the fields of onnx.proto that are changed here: protobuf keeps the others as they are.

    The `onnx` package would be too heavy for the base install.
    """
    field = descriptor_pb2.FieldDescriptorProto
    one, many = field.LABEL_OPTIONAL, field.LABEL_REPEATED
    schema = descriptor_pb2.FileDescriptorProto(name="nodes.proto")
    model, graph, node = (schema.message_type.add(name=n) for n in ("Model", "Graph", "Node"))
    model.field.add(name="graph", number=7, label=one, type=field.TYPE_MESSAGE, type_name="Graph")
    graph.field.add(name="node", number=1, label=many, type=field.TYPE_MESSAGE, type_name="Node")
    node.field.add(name="op_type", number=4, label=one, type=field.TYPE_STRING)
    node.field.add(name="domain", number=7, label=one, type=field.TYPE_STRING)
    return message_factory.GetMessages([schema])["Model"]
