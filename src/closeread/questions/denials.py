"""Where the text denies what a question asks, in a sentence that need not tell any event."""

import re

import numpy as np

from closeread.english.negation import find_excluded
from closeread.questions.index import Index, Passage, Search
from closeread.questions.likeness import SYNONYM, Term, are_opposite
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span

_PASSAGES = 5
_LEAST_SHARE, _BEHIND_THE_BEST = 0.5, 0.12  # of the question's words
_ALIKE = 0.5
_REACH = 70  # characters
_DENIAL = lazy_regex(
    r"""(?:\b(?:no|not(?!\s+(?:only|until))|never|none|neither|nor|without|nobody|cannot
      |(?:unable|failed|refused|declined)\s+to|instead\s+of|negative\s+for)\b|n['’]t)
    (?:(?!\b(?:and|but|so|which|when|until|because|after|before|while)\b)[^,;:.()|])*$""",
    re.IGNORECASE | re.VERBOSE,
)


def find_denial(index: Index, search: Search) -> Passage | None:
    """One of the passages that fit the words best, if it denies one or says the opposite."""
    if not search.terms or not index.passages:
        return None
    scores = search.scores
    least = max(_LEAST_SHARE, scores.max() - _BEHIND_THE_BEST)
    for number in map(int, np.argsort(-scores, kind="stable")[:_PASSAGES]):
        if scores[number] >= least and denies(index, search, number):
            return index.passages[number]
    return None


def denies(index: Index, search: Search, number: int) -> bool:
    """Whether passage `number` has a word of the question only to deny it, or has its opposite."""
    passage = index.passages[number]
    there = [index.terms[term] for term in passage.terms]
    for asked, likeness in zip(search.terms, search.likeness[:, passage.terms], strict=True):
        if not asked.span.text.islower():  # A name is not what is denied.
            continue
        if likeness.max() < SYNONYM and any(are_opposite(asked, term) for term in there):
            return True
        best = np.flatnonzero(likeness >= max(_ALIKE, likeness.max()))
        if len(best) and all(_is_denied(passage, there[term]) for term in best):
            return True
    return False


def _is_denied(passage: Passage, term: Term) -> bool:
    text, start = passage.document.prose, term.span.start
    if _DENIAL.search(text, max(passage.start, start - _REACH), start):
        return True
    return find_excluded(text, Span.of(text, passage.start, passage.end)).get(start, False)
