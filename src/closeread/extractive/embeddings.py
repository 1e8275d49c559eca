"""The base encoder's word embeddings, which tell how near two words are in sense."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from closeread.arrays import Floats
from closeread.encoder.pretrained import Pretrained
from closeread.runtime.base import Base


class Embeddings:
    """Only the rows that are asked for are read."""

    def __init__(self, base: Base) -> None:
        self.base = base

    @cached_property
    def _mean(self) -> Floats:
        count = self.base.config.vocabulary_size
        mean: Floats = self._rows(range(0, count, count // 256 + 1)).mean(0)
        return mean

    @cached_property
    def _weights(self) -> Pretrained:
        return Pretrained(self.base.weights_file())

    def _rows(self, tokens: Sequence[int]) -> Floats:
        return self._weights.rows("word_embeddings", tokens)

    def __call__(self, words: Sequence[str]) -> Floats:
        """Unit vectors. A word of several tokens gets zeros: its pieces say little of its sense."""
        pieces = [self.base.vocabulary.encode(" " + word) for word in words]
        whole = [n for n, word in enumerate(words) if len(pieces[n]) == 1 and word.isalpha()]
        vectors = np.zeros((len(words), self.base.config.width), np.float32)
        if whole:
            rows = self._rows([pieces[number][0] for number in whole]) - self._mean
            vectors[whole] = rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
        return vectors
