"""The sentence that makes a blank's answer likelier, found with a few short readings."""

from collections.abc import Callable, Sequence

from closeread.choice.passages import Relevance
from closeread.choice.results import Evidence
from closeread.text.words import content_stems

_WORDS_TRIED = 160  # Each sentence is a reading of its own.
_CLEAR_GAIN = 2.0
_CLOSE = 0.15


def find_evidence(
    sentences: Sequence[Evidence],
    relevance: Relevance,
    option: int,
    score: Callable[[Sequence[Evidence]], float],
) -> Evidence:
    """`score` is the option's log probability given some sentences. Likely ones come first."""
    if len(sentences) == 1:
        return sentences[0]
    alone, words = score([]), 0
    gains: dict[Evidence, float] = {}
    for sentence in sentences:
        gains[sentence] = gain = score([sentence]) - alone
        stems = content_stems(sentence.text)
        states_it = stems & relevance.options[option] and stems & relevance.asked
        if gain >= _CLEAR_GAIN or (states_it and gain > 0):
            return sentence
        words += len(sentence.text.split())
        if words >= _WORDS_TRIED:
            break
    first, *others = sorted(gains, key=gains.__getitem__, reverse=True)
    is_short = len(gains) == len(sentences)  # A longer window would cost too much to read again.
    if not is_short or gains[first] - gains[others[0]] >= _CLOSE:
        return first
    # Too close to call, so it is the one whose loss from the whole window hurts the answer more.
    window = sorted(sentences, key=lambda one: (one.source, one.start))
    return min(first, others[0], key=lambda lost: score([one for one in window if one != lost]))
