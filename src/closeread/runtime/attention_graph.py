"""`encoder.attention.attend` as graph nodes, with fewer copies and less padding than its trace."""

from collections.abc import Sequence

import numpy as np
import torch
from onnx import NodeProto, helper, numpy_helper
from torch import Tensor

from closeread.encoder.attention import MASKED, Layout
from closeread.encoder.network import EncoderLayer
from closeread.runtime.nodes import CONTRIB, Nodes

DOMAIN = "closeread"  # of the placeholders, which no finished graph has


def attention_placeholder(layer: EncoderLayer, hidden: Tensor, layouts: Sequence[Layout]) -> Tensor:
    """Stands in for `layer.attend` while it is traced."""
    (layout,) = layouts
    branches = [one for one in (layout.branches, layout.branch_places) if one is not None]
    mixed: Tensor = torch.onnx.ops.symbolic(
        f"{DOMAIN}::Attend",
        [layer.query_key_value(hidden), *branches],
        {"heads": layer.heads, "width": int(hidden.shape[1])},
        dtype=hidden.dtype,
        shape=hidden.shape,
        version=1,
    )
    return mixed


def attention_nodes(placeholder: NodeProto) -> list[NodeProto]:
    """From [tokens, 3 * width] projections to [tokens, width].

    ONNX Runtime computes once what every layer derives alike from the branches.
    """
    sizes = {one.name: helper.get_attribute_value(one) for one in placeholder.attribute}
    heads, width = sizes["heads"], sizes["width"]
    projected, *layout = placeholder.input
    add = Nodes(placeholder.output[0])
    end = add("Shape", projected, end=1)
    trunk = add("Sub", end, add("Shape", layout[1])) if layout else end
    query, key, value = (
        add("Unsqueeze", add("Slice", projected, [0, n * width], stop), [0])
        for n in range(3)
        for stop in [add("Concat", trunk, [(n + 1) * width], axis=0)]
    )
    fused = add("MultiHeadAttention", query, key, value, num_heads=heads, domain=CONTRIB)
    mixed = add("Squeeze", fused, [0])
    if layout:
        rows = add("Slice", projected, trunk, end, [0])
        branches = _branches(add, rows, key, value, trunk, layout, (heads, width // heads))
        add("Concat", mixed, branches, axis=0)
    return add.finished()


def _branches(
    add: Nodes,
    rows: str,
    trunk_key: str,
    trunk_value: str,
    trunk: str,
    layout: list[str],
    head_shape: tuple[int, int],
) -> str:
    """Each branch token attends to its own branch and the trunk.

    The products within branches are padded only to the longest, since further zeros change no bit
    of them. The softmax sums in lanes, so its rows keep the width that the caller chose.
    """
    branches, places = layout
    heads, size = head_shape
    scaled = {"alpha": size**-0.5, "domain": CONTRIB}
    width = add("Shape", branches, start=1)
    longest = add("Add", add("ReduceMax", add("Mod", places, width)), [1])
    grid = add("Slice", branches, [0], longest, [1])  # [branches, longest]
    index = add("Max", add("Sub", grid, trunk), 0)
    cells = add("Add", add("Mul", add("Div", places, width), longest), add("Mod", places, width))
    padding = add("Where", add("Less", grid, 0), np.float32(MASKED), np.float32(0))

    def by_branch(values: str) -> str:  # [heads, tokens, n] -> [heads, branches, longest, n]
        return add("Gather", values, index, axis=1)

    def by_token(values: str, last: str | list[int]) -> str:
        shape = add("Concat", [heads, -1], last, axis=0)
        return add("Gather", add("Reshape", values, shape), cells, axis=1)

    def by_head(values: str, count: int = heads) -> str:
        return add("Transpose", add("Reshape", values, [-1, count, size]), perm=[1, 0, 2])

    query, key, value = add.several(3, "Split", by_head(rows, 3 * heads), num_outputs=3)
    own = add("FusedMatMul", by_branch(query), by_branch(key), transB=1, **scaled)
    own = by_token(add("Add", own, add("Unsqueeze", padding, [1])), longest)
    spare = add("Sub", width, longest)
    masked = numpy_helper.from_array(np.array([MASKED], np.float32))
    shape = add("Concat", [heads], add("Shape", places), spare, axis=0)
    filler = add("ConstantOfShape", shape, value=masked)
    shared = add("FusedMatMul", query, by_head(trunk_key), transB=1, **scaled)
    weights = add("Softmax", add("Concat", own, filler, shared, axis=2))
    on_own = by_branch(add("Slice", weights, [0], longest, [2]))
    on_trunk = add("Slice", weights, width, add("Add", width, trunk), [2])
    mixed = add(
        "Add",
        by_token(add("MatMul", on_own, by_branch(value)), [size]),
        add("MatMul", on_trunk, by_head(trunk_value)),
    )
    return add("Reshape", add("Transpose", mixed, perm=[1, 0, 2]), [-1, heads * size])
