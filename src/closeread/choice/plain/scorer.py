"""Plain questions, and those with several blanks, put to an instruction-tuned model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from closeread.arrays import Floats
from closeread.choice.blanks import split_at_blanks
from closeread.choice.passages import Passage
from closeread.choice.plain import prompts
from closeread.choice.plain.encoding import PromptEncoding
from closeread.choice.results import Evidence
from closeread.choice.scoring import Request, Verdict
from closeread.choice.thresholds import Thresholds
from closeread.errors import InputError
from closeread.progress import shown
from closeread.runtime.engine import Engine
from closeread.text.tokens import Vocabulary

_WINDOW_TOKENS = 160
_WINDOWS_A_PROMPT = 5
_MOST_QUESTION_TOKENS = 1024
_ANSWER_TOKENS_A_CALL = 512  # Each has a row of logits as long as the vocabulary.
# Sentences are tried as evidence in the order of their shared words, which is usually right: each
# must beat those before it by a step in log odds, and one that is convincing ends the search.
_MOST_CANDIDATES = 4
_STEP = 0.5
_CONVINCING = 2.0
_POLARITY = {"yes": 0, "no": 1}  # as in prompts.YES_NO_UNKNOWN


@dataclass(frozen=True)
class InstructionScorer:
    engine: Engine
    encoding: PromptEncoding
    vocabulary: Vocabulary  # only to measure out windows
    thresholds: Thresholds

    def __call__(self, request: Request) -> Verdict:
        question, options = "_".join(split_at_blanks(request.question)), request.options
        self._check_length(question, options)
        relevance = request.relevance(self.vocabulary, _WINDOW_TOKENS)
        ranked = request.promising(relevance, _WINDOWS_A_PROMPT)
        groups = [
            ranked[i : i + _WINDOWS_A_PROMPT] for i in range(0, len(ranked), _WINDOWS_A_PROMPT)
        ]
        read = [
            self._read(_text(_sentences(group)), question, options)
            for group in shown(groups, "prompt")
        ]
        # The surest prompt decides, so that those which don't hold the answer can't outvote it.
        surest = int(np.argmax([scores.max() for scores in read]))
        logits, group = read[surest], groups[surest]
        index = int(logits.argmax())
        answer = options[index]
        evidence = self._evidence(relevance.sentences(group, index), question, answer)
        if _is_yes_no(options):
            belief = _log_odds(float(logits[index]))
        else:
            belief = self._belief(_text(_around(evidence, _sentences(group))), question, answer)
        least = self.thresholds.response_log_odds
        if _polarity(answer) is not None:
            least = self.thresholds.yes_no_log_odds
        return Verdict(logits=logits, evidence=evidence, supported=belief >= least)

    def _check_length(self, question: str, options: Sequence[str]) -> None:
        offered = options if len(options) <= len(prompts.LETTERS) else []
        length = len(self.encoding.encode(prompts.choice("", question, offered)))
        if length > _MOST_QUESTION_TOKENS:
            raise InputError(
                f"the question and its options take {length} tokens, and at most "
                f"{_MOST_QUESTION_TOKENS} leave room for the document: shorten them"
            )

    def _read(self, text: str, question: str, options: Sequence[str]) -> Floats:
        """A log probability for each option."""
        if _is_yes_no(options):
            chances = self._among(prompts.yes_no(text, question), prompts.YES_NO_UNKNOWN)
            return np.array([chances[_POLARITY[_bare(option)]] for option in options])
        if len(options) > len(prompts.LETTERS):
            answers = [[*self.encoding.encode(option), self.encoding.end] for option in options]
            spelled = self._chances(prompts.choice(text, question, []), answers)
            return np.array([tokens.mean() for tokens in spelled])
        # The model writes either "B" or "(B)", so both spellings count.
        letters = prompts.LETTERS[: len(options)]
        replies = [*letters, *(f"({letter}" for letter in letters)]
        bare, bracketed = self._replies(prompts.choice(text, question, options), replies).reshape(
            2, -1
        )
        return np.asarray(np.logaddexp(bare, bracketed))

    def _evidence(self, sentences: Sequence[Evidence], question: str, answer: str) -> Evidence:
        """The sentence that, read alone, best convinces the model of the answer."""
        if len(sentences) == 1:
            return sentences[0]
        beliefs: list[float] = []
        for rank, sentence in enumerate(sentences[:_MOST_CANDIDATES]):
            belief = self._belief(_text([sentence]), question, answer)
            beliefs.append(belief - _STEP * rank)
            if belief >= _CONVINCING:
                break
        return sentences[int(np.argmax(beliefs))]

    def _belief(self, text: str, question: str, answer: str) -> float:
        """The log odds that `text` makes `answer` right, whatever the other options are."""
        if (polarity := _polarity(answer)) is not None:
            chances = self._among(prompts.yes_no(text, question), prompts.YES_NO_UNKNOWN)
            return _log_odds(float(chances[polarity]))
        prompt = prompts.response(text, question, answer)
        correct, incorrect = self._replies(prompt, prompts.CORRECT_INCORRECT)
        return float(correct - incorrect)

    def _among(self, prompt: str, replies: Sequence[str]) -> Floats:
        chances = self._replies(prompt, replies)
        return np.asarray(chances - np.logaddexp.reduce(chances))

    def _replies(self, prompt: str, replies: Sequence[str]) -> Floats:
        """The log probability that the model's reply starts with each of `replies`."""
        answers = [self.encoding.encode(reply) for reply in replies]
        return np.array([tokens.sum() for tokens in self._chances(prompt, answers)])

    def _chances(self, prompt: str, answers: Sequence[list[int]]) -> Iterator[Floats]:
        """For each answer, the log probabilities of its tokens."""
        count = max(_ANSWER_TOKENS_A_CALL // max(map(len, answers)), 1)
        for start in range(0, len(answers), count):
            some = answers[start : start + count]
            chances = self.engine(self.encoding.inputs(prompt, some))["chances"]
            yield from np.split(
                chances, np.cumsum([len(answer) for answer in some[:-1]], dtype=int)
            )


def _bare(option: str) -> str:
    return option.strip().rstrip(".!").lower()


def _polarity(option: str) -> int | None:
    return _POLARITY.get(_bare(option))


def _is_yes_no(options: Sequence[str]) -> bool:
    return sorted(map(_bare, options)) == sorted(_POLARITY)


def _log_odds(log_probability: float) -> float:
    return log_probability - float(np.log(max(-np.expm1(log_probability), 1e-9)))


def _sentences(passages: Sequence[Passage]) -> list[Evidence]:
    """Each once, in the order of the documents."""
    sentences = {sentence for passage in passages for sentence in passage.sentences}
    return sorted(sentences, key=lambda one: (one.source, one.start, one.end))


def _around(sentence: Evidence, sentences: Sequence[Evidence]) -> list[Evidence]:
    """With its neighbours, which say who "he" is and what "it" was."""
    place = sentences.index(sentence)
    near = sentences[max(place - 1, 0) : place + 2]
    return [one for one in near if one.source == sentence.source]


def _text(sentences: Sequence[Evidence]) -> str:
    return " ".join(prompts.as_prose(sentence.text) for sentence in sentences)
