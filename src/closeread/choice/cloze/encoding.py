"""A fill-the-blank question as the cloze network's inputs, for training and inference alike."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from closeread.arrays import Ints
from closeread.choice.blanks import Blank
from closeread.encoder.inputs import Packed, pack
from closeread.errors import InputError
from closeread.text.tokens import Vocabulary

_SPECIAL_TOKENS = 2
_SMALLEST_WINDOW = 8
_PHRASE_REACH = 2


@dataclass(frozen=True, kw_only=True)
class Filling:
    """One encoder sequence, for the options that have as many tokens as it has masks."""

    packed: Packed
    options: list[int]
    blanks: Ints  # [tokens]
    option_tokens: Ints  # [options, tokens]

    def head_inputs(self) -> dict[str, Ints]:
        return {"blanks": self.blanks, "option_tokens": self.option_tokens}

    def inputs(self) -> dict[str, Ints]:
        return self.packed.encoder_inputs() | self.head_inputs()


class Cloze:
    def __init__(
        self, vocabulary: Vocabulary, question: str, options: Sequence[str], context: str
    ) -> None:
        self.vocabulary = vocabulary
        blank = Blank.of(question)
        self.before = [vocabulary.start, *vocabulary.encode(blank.before.rstrip())]
        closed = blank.after.rstrip("\"')").endswith((".", "!", "?"))
        self.after = vocabulary.encode(blank.after if closed else blank.after + ".")
        self.options = [vocabulary.encode(form) for form in blank.fillings(options, context)]
        self._by_length = defaultdict(list)
        for index, tokens in enumerate(self.options):
            if not tokens:
                raise InputError(f"option {index + 1} is empty: {options[index]!r}")
            self._by_length[len(tokens)].append(index)

    def window_size(self, preferred: int, max_tokens: int) -> int:
        used = len(self.before) + max(self._by_length) + len(self.after) + _SPECIAL_TOKENS
        if max_tokens - used < _SMALLEST_WINDOW:
            raise InputError(
                f"the question and its longest option take {used} of the model's {max_tokens} "
                "tokens, which leaves no room for the document: shorten them"
            )
        return min(preferred, max_tokens - used)

    def fillings(self, window: Sequence[int]) -> list[Filling]:
        """The question runs straight into the text, as a first sentence would."""
        return self._fillings(self.before, [*self.after, *window])

    def phrase_fillings(self) -> list[Filling]:
        """With only the tokens next to the blank."""
        start, *before = self.before
        return self._fillings([start, *before[-_PHRASE_REACH:]], self.after[:_PHRASE_REACH])

    def _fillings(self, before: Sequence[int], after: Sequence[int]) -> list[Filling]:
        vocabulary = self.vocabulary
        fillings = []
        for length, options in self._by_length.items():
            ids = [*before, *[vocabulary.mask] * length, *after]
            fillings.append(
                Filling(
                    packed=pack([*ids, vocabulary.separator]),
                    options=options,
                    blanks=len(before) + np.arange(length),
                    option_tokens=np.array([self.options[index] for index in options], np.int64),
                )
            )
        return fillings
