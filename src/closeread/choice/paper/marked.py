"""The paper's input: context chunks, each followed by the question and all the candidates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from closeread.arrays import Ints
from closeread.choice.blanks import split_at_blanks
from closeread.encoder.inputs import Packed, pack
from closeread.errors import InputError
from closeread.text.tokens import Vocabulary

MARKERS = ("<s>", "</s>", "<q>", "</q>", "<ent>", "</ent>")
# Markers have negative ids, which no text can produce.
_CONTEXT, _END_CONTEXT, _QUESTION, _END_QUESTION, _ENT, _END_ENT = range(-1, -1 - len(MARKERS), -1)


@dataclass(frozen=True)
class Chunks:
    sequences: list[Packed]  # each with the context as its trunk
    candidates: Ints  # where each <ent> lies, counted from the end of the trunk


def encode_chunks(
    vocabulary: Vocabulary,
    passages: Sequence[str],
    question: str,
    options: Sequence[str],
    max_tokens: int,
) -> Chunks:
    tail = [_QUESTION]
    for number, part in enumerate(split_at_blanks(question)):
        tail += [vocabulary.mask] * bool(number) + vocabulary.encode(part.rstrip())
    tail.append(_END_QUESTION)
    candidates = []
    for option in options:
        candidates.append(len(tail))
        tail += [_ENT, *vocabulary.encode(" " + option.strip()), _END_ENT]
    room = max_tokens - len(tail) - 2
    if room < 1:
        raise InputError(
            f"the question and its options take {len(tail)} of the model's {max_tokens} tokens, "
            "which leaves no room for the document: shorten them"
        )
    context = [token for text in passages for token in vocabulary.tokenize(text).ids.tolist()]
    sequences = []
    for start in range(0, max(len(context), 1), room):
        trunk = [_CONTEXT, *context[start : start + room], _END_CONTEXT]
        sequences.append(replace(pack(trunk + tail, second_segment=len(trunk)), trunk=len(trunk)))
    return Chunks(sequences, np.array(candidates, np.int64))
