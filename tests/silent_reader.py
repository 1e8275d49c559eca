"""A stand-in for the extractive reader, for tests that need no base encoder."""

import numpy as np


class SilentReader:
    """An extractive reader that never finds anything, so the wording alone decides."""

    def embed(self, words):
        return np.zeros((len(words), 1), np.float32)

    def weigh(self, question, parts):
        return np.zeros(len(parts), np.float32)

    def read(self, question, passage):
        return None
