"""Sequences padded to one shape, so that a GPU attends over all of them in one call."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.attention import SDPBackend, sdpa_kernel

from closeread.encoder.attention import MASKED
from closeread.encoder.inputs import Packed

_ALIGNMENT = 16  # The fused kernels copy a mask whose rows are not aligned.
# Not cuDNN's, which builds a plan for each new shape.
_KERNELS = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]


class Padded:
    """A row for each sequence: its trunk, padding, then from column `trunk` its other tokens."""

    def __init__(self, sequences: Sequence[Packed], device: torch.device) -> None:
        self.count = len(sequences)
        self.trunk = _aligned(max(one.trunk for one in sequences))
        self.tail = _aligned(max(len(one.ids) - one.trunk for one in sequences))
        table = np.zeros((4, self.count, self.trunk + self.tail), np.int64)
        for row, one in enumerate(sequences):
            columns = np.arange(len(one.ids))
            columns[one.trunk :] += self.trunk - one.trunk
            table[:, row, columns] = [one.ids, one.positions, one.types, np.ones_like(one.ids)]
        placed = torch.from_numpy(table).to(device)
        self.ids, self.positions, self.types = placed[:3].flatten(1)
        half = torch.is_autocast_enabled(device.type)
        kind = torch.get_autocast_dtype(device.type) if half else torch.float32
        self.padding = torch.where(placed[3] > 0, 0.0, MASKED).to(kind)[:, None, None]
        self._windows: dict[int, Tensor] = {}

    def window(self, reach: int) -> Tensor:
        """The mask by which a trunk token sees those within `reach`, and all after the trunk."""
        if reach not in self._windows:
            seen = torch.arange(self.trunk + self.tail, device=self.padding.device)
            far = ((seen - seen[: self.trunk, None]).abs() > reach) & (seen < self.trunk)
            self._windows[reach] = torch.where(far, MASKED, self.padding)
        return self._windows[reach]

    def heads(self, projected: Tensor, heads: int) -> list[Tensor]:
        """The queries, keys and values, each [sequences, heads, tokens, size]."""
        parts = projected.view(self.count, self.trunk + self.tail, 3, heads, -1).unbind(2)
        return [part.transpose(1, 2) for part in parts]


def masked_attention(query: Tensor, key: Tensor, value: Tensor, mask: Tensor) -> Tensor:
    """[sequences, queries, heads, size]."""
    with sdpa_kernel(_KERNELS):
        return functional.scaled_dot_product_attention(query, key, value, mask).transpose(1, 2)


def _aligned(length: int) -> int:
    return length + -length % _ALIGNMENT
