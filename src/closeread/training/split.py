"""A validation part that shares no text with the training part."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from closeread.errors import InputError

_Example = TypeVar("_Example")


def hold_out(
    examples: Sequence[_Example], share: float, texts: Callable[[_Example], Iterable[str]]
) -> tuple[list[_Example], list[_Example]]:
    """Examples that have any of their `texts` in common stay together.

    The choice goes by content and not by seed, so that runs can be compared.
    """
    parents: dict[str, str] = {}

    def root(key: str) -> str:
        while parents.setdefault(key, key) != key:
            key = parents[key]
        return key

    keys = [[hashlib.sha256(text.encode()).hexdigest() for text in texts(e)] for e in examples]
    for some in keys:
        roots = sorted({root(key) for key in some})
        parents.update(dict.fromkeys(roots, roots[0]))
    groups = defaultdict(list)
    for index, some in enumerate(keys):
        groups[root(some[0])].append(index)
    if len(groups) < 2:
        raise InputError("the training data is too small to hold out a validation part: give --dev")
    held: set[int] = set()
    # Hashed again: the smallest key of a large group would otherwise nearly always come first.
    for key in sorted(groups, key=lambda key: hashlib.sha256(key.encode()).digest())[:-1]:
        if len(held) >= share * len(examples):
            break
        held.update(groups[key])
    kept = [example for index, example in enumerate(examples) if index not in held]
    return kept, [examples[index] for index in sorted(held)]
