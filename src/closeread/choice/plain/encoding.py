"""A prompt and its possible answers as the sequence-to-sequence network's inputs."""

from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from closeread.arrays import Ints
from closeread.errors import ModelError
from closeread.runtime.base import Base


class PromptEncoding:
    def __init__(self, base: Base) -> None:
        path = base.file("tokenizer.json")
        try:
            self._tokenizer = Tokenizer.from_file(str(path))
        except Exception as error:  # The tokenizers library raises plain Exception.
            raise ModelError(f"{path} is damaged: {error}") from error
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._start = int(base.hub_config["decoder_start_token_id"])
        self.end = int(base.hub_config["eos_token_id"])

    def encode(self, text: str) -> list[int]:
        """The tokens of `text`, without the one that ends a sequence."""
        # The vocabulary itself holds "</s>" and "<extra_id_0>"; a space keeps them plain text.
        return list(self._tokenizer.encode(text.replace("<", "< "), add_special_tokens=False).ids)

    def inputs(self, prompt: str, answers: Sequence[Sequence[int]]) -> dict[str, Ints]:
        rows = {
            "prompt": [*self.encode(prompt), self.end],
            "previous": [token for answer in answers for token in (self._start, *answer[:-1])],
            "targets": [token for answer in answers for token in answer],
            "owners": [number for number, answer in enumerate(answers) for _ in answer],
        }
        return {name: np.array(values, np.int64) for name, values in rows.items()}
