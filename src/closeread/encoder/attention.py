"""Who attends to whom in a batch of unpadded sequences."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

MASKED = -1e4  # Finite, so that half precision and ONNX Runtime give no NaN.
# cuDNN plans anew for every shape, and no two of our inputs have the same.
torch.backends.cuda.enable_cudnn_sdp(False)


@dataclass(frozen=True, kw_only=True)
class Layout:
    """The tensor form of a `Packed` sequence's shape."""

    length: int
    trunk: int
    branches: Tensor | None = None  # [branches, width], padded with -1
    branch_places: Tensor | None = None  # where each branch token lies in that padded grid


@dataclass(frozen=True, kw_only=True)
class Grid(Layout):
    """Several sequences that attend in one padded call, since a GPU is slow to start each."""

    rows: Tensor  # [sequences, longest]: the token in each cell
    places: Tensor  # the cell of each token
    mask: Tensor  # [sequences, 1, longest, longest]

    @classmethod
    def of(cls, length: int, rows: Tensor, places: Tensor, parts: Tensor) -> "Grid":
        """`parts` is 0 in a trunk, a branch's number from 1, and -1 in padding."""
        seen = parts[:, None, None]
        allowed = (seen == 0) | (seen == parts[:, None, :, None])
        mask = torch.where(allowed, 0.0, MASKED)
        return cls(length=length, trunk=length, rows=rows, places=places, mask=mask)

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        query, key, value = (
            part.index_select(0, self.rows.flatten()).unflatten(0, self.rows.shape).transpose(1, 2)
            for part in (query, key, value)
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, self.mask)
        return mixed.transpose(1, 2).flatten(0, 1).index_select(0, self.places)


def attend(query: Tensor, key: Tensor, value: Tensor, layouts: Sequence[Layout]) -> Tensor:
    """Attention over [tokens, heads, size] tensors that hold one sequence after another."""
    if len(layouts) == 1:
        return _attend_one(query, key, value, layouts[0])
    lengths = [layout.length for layout in layouts]
    parts = zip(
        query.split(lengths), key.split(lengths), value.split(lengths), layouts, strict=True
    )
    return torch.cat([_attend_one(*part) for part in parts])


def _attend_one(query: Tensor, key: Tensor, value: Tensor, layout: Layout) -> Tensor:
    if isinstance(layout, Grid):
        return layout.attend(query, key, value)
    if layout.branches is None or layout.branch_places is None:
        return full_attention(query, key, value)
    # `narrow`, unlike a slice, lets the exporter see how long the result is.
    trunk_query, trunk_key, trunk_value = (
        p.narrow(0, 0, layout.trunk) for p in (query, key, value)
    )
    trunk = full_attention(trunk_query, trunk_key, trunk_value)

    # Each branch is a row of its own, so its result can't depend on the other branches.
    count, width = layout.branches.shape
    heads, size = query.shape[1:]
    index = layout.branches.clamp(min=0).flatten()
    own_query, own_key, own_value = (
        part.index_select(0, index).view(count, width, heads, size).transpose(1, 2)
        for part in (query, key, value)
    )
    own_query = own_query * size**-0.5
    padding = torch.where(layout.branches < 0, MASKED, 0.0)[:, None, None]
    to_trunk = own_query @ trunk_key.permute(1, 2, 0)
    to_self = own_query @ own_key.transpose(2, 3) + padding
    weights = torch.cat([to_self, to_trunk], dim=-1).softmax(-1)
    mixed = weights[..., :width] @ own_value + weights[..., width:] @ trunk_value.transpose(0, 1)
    branches = mixed.transpose(1, 2).flatten(0, 1).index_select(0, layout.branch_places)
    return torch.cat([trunk, branches.to(trunk.dtype)])


def full_attention(query: Tensor, key: Tensor, value: Tensor) -> Tensor:
    query, key, value = (part.transpose(0, 1)[None] for part in (query, key, value))
    return functional.scaled_dot_product_attention(query, key, value)[0].transpose(0, 1)
