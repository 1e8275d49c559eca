"""Who, where, why and how many: the text's own words, from the passages that bear on them."""

from dataclasses import dataclass

import numpy as np

from closeread.chronology.mentions import Mention
from closeread.documents.document import LONGEST_QUOTE, Quote
from closeread.questions.index import Passage
from closeread.questions.likeness import DERIVED
from closeread.questions.matching import Matcher
from closeread.questions.outcomes import Result
from closeread.temporal.results import Reply

_MOST_TERMS = 270  # about one pass of the encoder
_NEIGHBOUR = 0.6  # of a passage's score goes to those beside it, which may name who or why
_READINGS = 2
_SURE, _ENOUGH = 0.5, 0.3
_LIKELY = 0.05  # is enough in a passage that has most of the question's words
_MOST_WORDS = 0.7
_UNLIKE, _MOST_UNKNOWN = 0.5, 0.6  # a likeness, and the share of a question that may fall below it


@dataclass(frozen=True)
class Extracted:
    text: str
    words: Quote
    passage: Quote  # the sentence or line that has them
    score: float


def extract(question: str, matcher: Matcher) -> Extracted | None:
    """The reader's answer, if it is sure enough. It reads the likeliest few passages only."""
    index = matcher.index
    if not index.passages:
        return None
    search = index.search(question)
    # The reader would else take "the fire" for any mishap that the text does have.
    unknown = search.weights[search.by_passage.max(axis=1, initial=0) < _UNLIKE].sum()
    if unknown >= _MOST_UNKNOWN and (search.by_passage >= DERIVED).sum(axis=0).max() < 2:
        return None
    scores = search.scores
    padded = np.pad(scores, 1)
    spread = np.maximum(scores, _NEIGHBOUR * np.maximum(padded[:-2], padded[2:]))
    ranked = np.argsort(-spread, kind="stable").tolist()
    for _ in range(_READINGS):
        excerpt = index.excerpt(ranked, _MOST_TERMS)
        if found := matcher.reader.read(question, excerpt.text):
            passage, start, end = excerpt.place(found.start, found.end)
            is_close = scores[index.passage_of(passage.terms.start)] >= _MOST_WORDS
            if found.score >= (_LIKELY if is_close else _ENOUGH):
                return _extracted(passage, start, end, found.score)
        ranked = ranked[len(excerpt.passages) :]
    return None


def extract_at(question: str, mention: Mention, matcher: Matcher) -> Extracted | None:
    """The reader's answer from the mention's own passage, if it is sure enough."""
    excerpt = matcher.index.excerpt([matcher.passage_of(mention)])
    found = matcher.reader.read(question, excerpt.text)
    if found is None or found.score < _SURE:
        return None
    return _extracted(*excerpt.place(found.start, found.end), found.score)


def _extracted(passage: Passage, start: int, end: int, score: float) -> Extracted:
    document = passage.document
    words = document.quote(*_with_signs(document.text, start, end))
    text = " ".join(document.prose[words.start : words.end].split())
    return Extracted(text, words, passage.quote(words.start, words.end), score)


def fact(question: str, matcher: Matcher) -> Result:
    found = extract(question, matcher)
    if found is None:
        return Result(outcome="none")
    reply = Reply(text=found.text, evidence=list(dict.fromkeys([found.words, found.passage])))
    doubt = f"the text may not answer {question!r}: check the quote"
    return Result(reply=reply, warnings=[doubt] * (found.score < _SURE))


def _with_signs(text: str, start: int, end: int) -> tuple[int, int]:
    """With the "$" or "%" that touches it, and the bracket that it leaves open."""
    start -= text[max(start - 1, 0) : start] in ("$", "£", "€", "#", "@")
    is_open = text.count("(", start, end) > text.count(")", start, end)
    end += text[end : end + 1] in ("%", "°", *")" * is_open)
    return start, min(end, start + LONGEST_QUOTE)
