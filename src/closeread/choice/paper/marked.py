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

    @property
    def options(self) -> list[range]:
        """Where each option's own tokens lie, counted likewise."""
        first = self.sequences[0]
        ends = [*self.candidates[1:], len(first.ids) - first.trunk]
        return [range(start + 1, end - 1) for start, end in zip(self.candidates, ends, strict=True)]


def encode_chunks(
    vocabulary: Vocabulary,
    passages: Sequence[str | Ints],
    question: str,
    options: Sequence[str],
    max_tokens: int,
) -> Chunks:
    """A passage is given as its text or its tokens."""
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
    context: list[int] = []
    for text in passages:
        context += (vocabulary.tokenize(text).ids if isinstance(text, str) else text).tolist()
    sequences = []
    for start in range(0, max(len(context), 1), room):
        trunk = [_CONTEXT, *context[start : start + room], _END_CONTEXT]
        sequences.append(replace(pack(trunk + tail, second_segment=len(trunk)), trunk=len(trunk)))
    return Chunks(sequences, np.array(candidates, np.int64))


def with_question_apart(chunks: Chunks, period: int) -> Chunks:
    """The question and options take positions below `period` that no context token has.

    An encoder finds a token's neighbours by position. Where its positions repeat, a global token
    can't tell its neighbours from the context tokens that lie a whole period away.
    """
    sequences = []
    for sequence in chunks.sequences:
        tail = len(sequence.ids) - sequence.trunk
        room = period - tail
        if not 1 < room < sequence.trunk:  # Nothing repeats, or the question alone does.
            sequences.append(sequence)
            continue
        context = 1 + np.arange(sequence.trunk - 1) % (room - 1)  # <s> alone has the first
        positions = np.concatenate([[0], context, room + np.arange(tail)]).astype(np.int64)
        sequences.append(replace(sequence, positions=positions))
    return replace(chunks, sequences=sequences)


def with_options_at_blank(chunks: Chunks, mask: int) -> Chunks:
    """Each option starts at the position of the question's first blank, if it has one."""
    sequences = []
    for sequence in chunks.sequences:
        positions = sequence.positions.copy()
        tail = positions[sequence.trunk :]
        for blank in np.flatnonzero(sequence.ids[sequence.trunk :] == mask)[:1]:
            for option in chunks.options:
                tail[option.start : option.stop] = tail[blank] + np.arange(len(option))
        sequences.append(replace(sequence, positions=positions))
    return replace(chunks, sequences=sequences)
