"""Word vectors from a file in GloVe's text format."""

from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from closeread.arrays import Floats
from closeread.errors import InputError


def read_vectors(
    path: Path, words: Collection[str], size: int, *, commonest: int = 0
) -> Iterator[tuple[str, Floats]]:
    """The vectors of `words`, and those on the file's first `commonest` lines."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, start=1):
                word, *values = line.rstrip().split(" ")
                # A few of GloVe's "words" contain spaces, so only line 1 must fit exactly.
                if word and (len(values) < size or (number == 1 and len(values) > size)):
                    raise InputError(
                        f"{path}: line {number} has {len(values)} numbers, "
                        f"but embedding_size is {size}"
                    )
                if (word in words or number <= commonest) and len(values) == size:
                    yield word, _numbers(values, f"{path}: line {number}")
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path}: can't read the word vectors: {error}") from error


def _numbers(values: list[str], place: str) -> Floats:
    try:
        return np.array(values, np.float32)
    except ValueError as error:
        raise InputError(f"{place}: {error}") from error
