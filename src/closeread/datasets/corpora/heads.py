"""The one word that stands for an event of several words."""

from bisect import bisect_left, bisect_right

from closeread.english import lexicon
from closeread.english.verbs import is_adverb, is_gerund, is_past_form
from closeread.text.spans import Span
from closeread.text.words import find_words, stem

_PARTICLES = lexicon.PREPOSITIONS | lexicon.words("up down out off back away forward around")
_PRO_FORMS = lexicon.words("it its this that these those which they them one what so both")
_LEADING = _PARTICLES | _PRO_FORMS | lexicon.DETERMINERS | lexicon.AUXILIARIES | {"not", "be"}


class Heads:
    def __init__(self, text: str) -> None:
        self._words = find_words(text)
        self._starts = [word.start for word in self._words]
        self._ends = [word.end for word in self._words]

    def of(self, start: int, end: int, *, verbal: bool | None = None) -> Span | None:
        """A whole word of the text; None for a pronoun, or where there is no word.

        `verbal` says whether it is a verb phrase, if the corpus tells.
        """
        words = self._words[bisect_right(self._ends, start) : bisect_left(self._starts, end)]
        words = [word for word in words if any(map(str.isalpha, word.text))]
        while len(words) > 1 and words[0].text.lower() in _LEADING:
            words = words[1:]
        lower = [word.text.lower() for word in words]
        if not words or lower[0] in _PRO_FORMS:
            return None
        if verbal is None:
            verbal = is_past_form(lower[0]) or is_gerund(lower[0])
            verbal = verbal or stem(lower[0]) in lexicon.LIGHT_VERBS
        if verbal:
            return words[1] if len(words) > 1 and is_adverb(lower[0]) else words[0]
        # A noun phrase's head is its last word before any complement, and is no "A" or "II".
        ends = (i for i, word in enumerate(lower) if i and word in _PARTICLES | lexicon.DETERMINERS)
        phrase = words[: next(ends, len(words))]
        return next((word for word in reversed(phrase) if len(word.text) > 2), phrase[-1])
