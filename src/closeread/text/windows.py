"""Windows that cover a token sequence whole, cut at sentence starts where they can be."""

import numpy as np

from closeread.arrays import Ints
from closeread.errors import InputError


def find_windows(total: int, breaks: Ints, *, size: int, overlap: int) -> list[tuple[int, int]]:
    """[start, end) ranges of at most `size` tokens that share at most `overlap` with the next."""
    if not 0 <= overlap <= size // 2 or size < 1:
        raise InputError(
            f"a window of {size} tokens can't overlap the next by {overlap}: "
            "the window must hold a token, and the overlap lie between 0 and half of it"
        )
    windows = []
    start = 0
    while start + size < total:
        candidates = _between(breaks, start + size // 2 + 1, start + size)
        end = int(candidates[-1]) if len(candidates) else start + size
        windows.append((start, end))
        earliest = max(end - overlap, start + 1)
        candidates = _between(breaks, earliest, end)
        start = int(candidates[0]) if len(candidates) else earliest
    if total:
        windows.append((start, total))
    return windows


def _between(ordered: Ints, low: int, high: int) -> Ints:
    return ordered[np.searchsorted(ordered, low) : np.searchsorted(ordered, high, side="right")]


def own_ranges(windows: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Split each overlap down the middle, so that every token belongs to one window."""
    if not windows:
        return []
    cuts = [(windows[i][1] + windows[i + 1][0]) // 2 for i in range(len(windows) - 1)]
    return list(zip([0, *cuts], [*cuts, windows[-1][1]], strict=True))
