"""Reading one passage for the words that answer a question, as SQuAD 2.0 defines the task."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from closeread.arrays import Arrays, Floats, Ints, sigmoid
from closeread.encoder.inputs import pack
from closeread.encoder.settings import EncoderSettings
from closeread.errors import InputError
from closeread.extractive.embeddings import Embeddings
from closeread.runtime.engine import Engine, Hardware, open_engine
from closeread.runtime.folder import SHIPPED, ModelFolder
from closeread.text.spans import Span
from closeread.text.tokens import Vocabulary
from closeread.text.windows import find_windows

if TYPE_CHECKING:
    from torch import nn

MODEL = "extractive"
QUESTION_TOKENS = 256
_LONGEST_ANSWER = 30  # words
_SPECIAL_TOKENS = 4


@dataclass(frozen=True)
class Extract(Span):
    score: float  # that this is the answer, as against the passage having none


def encode(vocabulary: Vocabulary, question: str, passage: Ints) -> tuple[Arrays, int]:
    """The network's inputs, and the place of the passage's first token in them."""
    separator = vocabulary.separator
    opening = [vocabulary.start, *vocabulary.encode(question.strip()), separator, separator]
    return pack([*opening, *passage.tolist(), separator]).encoder_inputs(), len(opening)


def _load_network(model: ModelFolder) -> "nn.Module":
    from closeread.extractive.network import extractive_network
    from closeread.runtime.networks import with_trained_weights

    network = extractive_network(model.base, model.settings(EncoderSettings))
    return with_trained_weights(network, model)


class ExtractiveReader:
    """The shipped `extractive` model. Nothing is opened until the first passage is read."""

    def __init__(self, hardware: Hardware | None = None, beside: Path | None = None) -> None:
        """`beside` is a model in a folder from `download --to`, which has the base too."""
        self.hardware, self.beside = hardware or Hardware(), beside

    @cached_property
    def model(self) -> ModelFolder:
        return replace(ModelFolder.open(SHIPPED / MODEL), beside=self.beside)

    @cached_property
    def engine(self) -> Engine:
        return open_engine(self.model, self.hardware, _load_network)

    @cached_property
    def _embeddings(self) -> Embeddings:
        return Embeddings(self.model.base)

    def embed(self, words: Sequence[str]) -> Floats:
        """The words' embeddings as unit vectors; zeros for a word of several tokens."""
        return self._embeddings(words)

    def read(self, question: str, passage: str) -> Extract | None:
        """The likeliest answer, with offsets into `passage`; None if the passage has no word.

        A passage too long for the encoder is read in overlapping windows. No answer crosses
        a blank line.
        """
        base, room = self.model.base, self._room(question)
        tokens = base.vocabulary.tokenize(passage)
        breaks = [found.start() for found in re.finditer(r"\n\r?\n", passage)]
        paragraphs = np.searchsorted(breaks, [word.start for word in tokens.words])
        best = None
        for low, high in find_windows(
            len(tokens.ids), tokens.sentence_starts, size=room, overlap=room // 4
        ):
            firsts, ends = tokens.word_tokens.T
            inside = np.flatnonzero((firsts >= low) & (ends <= high))
            if not len(inside):
                continue
            inputs, shift = encode(base.vocabulary, question, tokens.ids[low:high])
            outputs = self.engine(inputs)
            starts, stops = outputs["starts"], outputs["ends"]
            opens, closes = firsts[inside] + shift - low, ends[inside] + shift - low - 1
            spans = starts[opens, None] + stops[closes]
            first, last = np.indices(spans.shape)
            is_cut = paragraphs[inside, None] != paragraphs[inside]
            spans[(last < first) | (last - first >= _LONGEST_ANSWER) | is_cut] = -np.inf
            one, other = np.unravel_index(np.argmax(spans), spans.shape)
            score = float(sigmoid(spans[one, other] - starts[0] - stops[0]))
            if best is None or score > best.score:
                start, end = tokens.words[inside[one]].start, tokens.words[inside[other]].end
                best = Extract(passage[start:end], start, end, score)
        return best

    def weigh(self, question: str, parts: Sequence[str]) -> Floats:
        """For each of a few short texts, read as one, the log odds that it holds the answer.

        This ranks them and gives no answer, so the longest lose their ends to fit one pass.
        """
        vocabulary, room = self.model.base.vocabulary, self._room(question)
        encoded = [vocabulary.encode(" " + " ".join(part.split())) for part in parts]
        longest = next(
            n for n in range(room, 0, -1) if sum(min(len(e), n) for e in encoded) <= room
        )
        encoded = [tokens[:longest] for tokens in encoded]
        inputs, place = encode(vocabulary, question, np.concatenate(encoded))
        outputs = self.engine(inputs)
        starts, ends = outputs["starts"], outputs["ends"]
        odds = []
        for tokens in encoded:
            own = slice(place, place := place + len(tokens))
            odds.append((np.maximum.accumulate(starts[own]) + ends[own]).max())
        margins: Floats = np.array(odds, np.float32) - starts[0] - ends[0]
        return margins

    def _room(self, question: str) -> int:
        """How many tokens of a passage fit beside the question."""
        base = self.model.base
        asked = len(base.vocabulary.encode(question.strip()))
        if asked > QUESTION_TOKENS:
            raise InputError(
                f"the question that starts {question[:40]!r} has {asked} tokens, "
                f"and this model reads at most {QUESTION_TOKENS}: shorten it"
            )
        return base.config.max_tokens - _SPECIAL_TOKENS - asked
