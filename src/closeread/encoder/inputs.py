"""What an encoder reads: a trunk of tokens, then branches that see the trunk and themselves."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from closeread.arrays import Ints, index_ranges

_ALIGNMENT = 16  # A GPU's attention kernel copies a mask of any other width.


@dataclass(frozen=True, kw_only=True)
class Packed:
    """One unpadded sequence. The trunk never sees a branch, and no branch sees another."""

    ids: Ints
    positions: Ints
    types: Ints
    trunk: int
    branches: Ints  # [branches, width]: indices into `ids`, padded with -1

    def encoder_inputs(self) -> dict[str, Ints]:
        inputs = {"ids": self.ids, "positions": self.positions, "types": self.types}
        if len(self.branches):
            places = np.flatnonzero(self.branches >= 0).astype(np.int64)
            inputs |= {"branches": self.branches, "branch_places": places}
        return inputs


def pack(
    trunk: Sequence[int],
    branches: Sequence[Sequence[int]] = (),
    *,
    second_segment: int | None = None,
    width: int | None = None,
) -> Packed:
    """Every branch takes the positions after the trunk, as if it alone followed it."""
    lengths = np.array([len(branch) for branch in branches], np.int64)
    ends = len(trunk) + np.cumsum(lengths)
    ids = np.array([*trunk, *(token for branch in branches for token in branch)], np.int64)
    positions = [np.arange(len(trunk)), *(len(trunk) + np.arange(length) for length in lengths)]
    boundary = len(trunk) if second_segment is None else second_segment
    return Packed(
        ids=ids,
        positions=np.concatenate(positions).astype(np.int64),
        types=(np.arange(len(ids)) >= boundary).astype(np.int64),
        trunk=len(trunk),
        branches=index_ranges(np.stack([ends - lengths, ends], axis=1), width),
    )


def grid_inputs(sequences: Sequence[Packed]) -> dict[str, Ints]:
    """The sequences end to end, and the arrays of an `attention.Grid` over them."""
    lengths = np.array([len(sequence.ids) for sequence in sequences], np.int64)
    ends = np.cumsum(lengths)
    width = -(-int(lengths.max()) // _ALIGNMENT) * _ALIGNMENT
    rows = index_ranges(np.stack([ends - lengths, ends], axis=1), width)
    parts = np.minimum(rows, 0)
    for row, sequence in zip(parts, sequences, strict=True):
        inside = sequence.branches >= 0
        row[sequence.branches[inside]] = 1 + np.nonzero(inside)[0]
    joined = {
        name: np.concatenate([getattr(sequence, name) for sequence in sequences])
        for name in ("ids", "positions", "types")
    }
    places = np.flatnonzero(rows >= 0).astype(np.int64)
    return joined | {"rows": np.maximum(rows, 0), "places": places, "parts": parts}
