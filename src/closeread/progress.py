"""Progress bars for reading, shown only where the `closeread` logger shows information."""

import logging
from collections.abc import Iterable, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")
_FEW = 8


def shown(items: Sequence[_Item], unit: str) -> Iterable[_Item]:
    if len(items) <= _FEW or not logging.getLogger("closeread").isEnabledFor(logging.INFO):
        return items
    from tqdm import tqdm

    return tqdm(items, desc="Reading", unit=unit, delay=2, mininterval=1, leave=False)
