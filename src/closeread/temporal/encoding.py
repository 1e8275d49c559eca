"""A passage and its questions as the network's input arrays, for training and inference alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from closeread.arrays import Arrays, Floats, Ints, index_ranges
from closeread.encoder.inputs import Packed, pack
from closeread.errors import InputError
from closeread.temporal.questions import ParsedQuestion, parse_question, relation_words
from closeread.temporal.settings import TemporalSettings
from closeread.text.spans import Span
from closeread.text.tokens import TokenizedText, Vocabulary
from closeread.text.windows import find_windows, own_ranges
from closeread.text.words import stem

WORD_FEATURES = 4
_SPECIAL_TOKENS = 4
_MOST_PIECES_POOLED = 16
_SHORT_WINDOWS = 2


@dataclass(frozen=True, kw_only=True)
class Question:
    parsed: ParsedQuestion
    tokens: TokenizedText
    stems: list[str]
    is_relation: list[bool]
    in_event_phrase: list[bool]


@dataclass(frozen=True, kw_only=True)
class Window:
    ids: Ints
    words: list[Span]
    word_tokens: Ints  # [words, 2], counted from the window's first token
    first_word: int  # its number in the document
    owned: range  # the words that this window, not a neighbour, answers for


@dataclass(frozen=True, kw_only=True)
class Reading:
    """One encoder sequence: a window, and the questions that are read with it."""

    packed: Packed
    word_tokens: Ints  # [words, pieces], padded with -1
    question_tokens: Ints  # [questions, width], padded with -1
    same_stem: Floats  # [questions, width, words]
    word_features: Floats  # [questions, words, WORD_FEATURES]
    relation_tokens: Floats  # [questions, width]: in the relation dictionary
    trailing_tokens: Floats  # [questions, width]: after the last relation word

    def head_inputs(self) -> dict[str, Ints | Floats]:
        return {name: value for name, value in vars(self).items() if name != "packed"}

    def inputs(self) -> Arrays:
        return {**self.packed.encoder_inputs(), **self.head_inputs()}


class TemporalEncoding:
    def __init__(self, vocabulary: Vocabulary, settings: TemporalSettings, max_tokens: int) -> None:
        self.vocabulary = vocabulary
        self.shared = settings.encoding == "shared"
        self.window_tokens = min(settings.window_tokens, (max_tokens - _SPECIAL_TOKENS) * 7 // 8)
        self.question_tokens = max_tokens - _SPECIAL_TOKENS - self.window_tokens
        self.overlap = int(self.window_tokens * settings.window_overlap)

    def fits(self, question: str) -> bool:
        """Whether the network has room for the question beside a full window."""
        return len(self.vocabulary.tokenize(question).ids) <= self.question_tokens

    def question(self, text: str) -> Question:
        tokens = self.vocabulary.tokenize(text)
        if not tokens.words:
            raise InputError(f"the question is empty: {text!r} has no word in it")
        if len(tokens.ids) > self.question_tokens:
            raise InputError(
                f"the question that starts {text[:40]!r} has {len(tokens.ids)} tokens, "
                f"and this model reads at most {self.question_tokens}: shorten it"
            )
        parsed = parse_question(text)
        phrase = parsed.event_phrase
        return Question(
            parsed=parsed,
            tokens=tokens,
            stems=[stem(word.text) for word in tokens.words],
            is_relation=relation_words(text, tokens.words),
            in_event_phrase=[bool(phrase and word.overlaps(phrase)) for word in tokens.words],
        )

    def windows(self, text: TokenizedText) -> list[Window]:
        """Every word is owned by exactly one window."""
        size = self.window_tokens
        # Half an overlap lets more pairs meet in a window, but doubles the cost of a long text.
        overlap = size // 2 if len(text.ids) <= _SHORT_WINDOWS * size else self.overlap
        ranges = find_windows(len(text.ids), text.sentence_starts, size=size, overlap=overlap)
        firsts = text.word_tokens[:, 0]
        windows = []
        for (start, end), owned in zip(ranges, own_ranges(ranges), strict=True):
            low, own_low, own_high, high = map(int, np.searchsorted(firsts, [start, *owned, end]))
            if low < high:
                windows.append(
                    Window(
                        ids=text.ids[start:end],
                        words=text.words[low:high],
                        word_tokens=np.minimum(text.word_tokens[low:high], end) - start,
                        first_word=low,
                        owned=range(own_low - low, own_high - low),
                    )
                )
        return windows

    def reading(
        self, window: Window, questions: Sequence[Question], width: int | None = None
    ) -> Reading:
        """With joint encoding, `questions` holds exactly one."""
        start, separator = self.vocabulary.start, self.vocabulary.separator
        passage = window.ids.tolist()
        if self.shared:
            branches = [[separator, *question.tokens.ids.tolist()] for question in questions]
            packed = pack([start, *passage, separator], branches, width=width)
            question_tokens, passage_start = packed.branches, 1
        else:
            (question,) = questions
            opening = [start, *question.tokens.ids.tolist(), separator]
            packed = pack([*opening, *passage, separator], second_segment=len(opening))
            question_tokens, passage_start = np.arange(len(opening) - 1)[None], len(opening)

        stems = [stem(word.text) for word in window.words]
        shape = question_tokens.shape
        same_stem = np.zeros((*shape, len(stems)), np.float32)
        features = np.zeros((len(questions), len(stems), WORD_FEATURES), np.float32)
        relation, trailing = np.zeros((2, *shape), np.float32)
        for row, question in enumerate(questions):
            matches = np.array(question.stems)[:, None] == np.array(stems)
            last = max((i for i, found in enumerate(question.is_relation) if found), default=-1)
            # Slot 0 of a question is its opening special token.
            for i, (first, end) in enumerate(question.tokens.word_tokens + 1):
                same_stem[row, first:end] = matches[i]
                relation[row, first:end] = question.is_relation[i]
                trailing[row, first:end] = i > last
            features[row] = _word_features(question, window.words, stems, matches)
        pieces = index_ranges(window.word_tokens + passage_start)[:, :_MOST_PIECES_POOLED]
        return Reading(
            packed=packed,
            word_tokens=np.ascontiguousarray(pieces),
            question_tokens=question_tokens,
            same_stem=same_stem,
            word_features=features,
            relation_tokens=relation,
            trailing_tokens=trailing,
        )


def _word_features(
    question: Question, words: list[Span], stems: list[str], matches: np.ndarray
) -> Floats:
    """Whether the question has the word: as it is, by stem, in its event phrase, in a bigram."""
    spelled = {word.text.lower() for word in question.tokens.words}
    bigrams = set(pairwise(question.stems))
    shared = np.array([False, *(pair in bigrams for pair in pairwise(stems)), False])
    columns = [
        np.array([word.text.lower() in spelled for word in words]),
        matches.any(0),
        matches[np.array(question.in_event_phrase)].any(0),
        shared[:-1] | shared[1:],
    ]
    return np.stack(columns, axis=1).astype(np.float32)
