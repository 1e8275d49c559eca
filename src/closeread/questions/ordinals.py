""" "The second time", "again", "the last visit": one of several like events."""

from collections.abc import Mapping, Sequence

from closeread.questions.matching import Match
from closeread.text.patterns import lazy_regex

_NAMES = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_NUMBERS = {name: number for number, name in enumerate(_NAMES, start=1)}
_NUMBERS |= {"1st": 1, "2nd": 2, "3rd": 3, "initial": 1, "original": 1, "initially": 1}
_NUMBERS |= {"again": 2, "repeat": 2, "last": -1, "final": -1, "latest": -1}
# Lower case only: "First National" is a name. "Last night" and "the 3rd of May" are times.
_ORDINAL = lazy_regex(
    rf"\b({'|'.join(_NUMBERS)})\b"
    r"(?! (?:of |night|week|month|year|\w+day|floor|degree"
    r"|aid|patient|case|officer|[A-Z][a-z]+ \d))"
)
_LIKE = 0.22  # below the best wording: like events differ in their details
_NEAR = 0.3  # below the best score
_NEARBY = 40  # characters


def ordinal_in(words: str) -> int | None:
    """From 1, or -1 for the last."""
    found = _ORDINAL.search(words)
    return _NUMBERS[found[1]] if found else None


def by_ordinal(words: str, matches: Sequence[Match], places: Mapping[str, int]) -> Match | None:
    """The match that `words` picks, the best first; None if the text has too few such events."""
    wanted, best = ordinal_in(words), matches[0]
    if wanted is None:
        return best
    alike = [
        match
        for match in matches
        if match is best
        or (
            match.wording >= best.wording - _LIKE
            and match.head >= best.head - _LIKE
            and match.score >= best.score - _NEAR
            and match.entry.status == best.entry.status
        )
    ]
    numbered = {id(match): _numbered(match) for match in alike}
    if called_so := [match for match in alike if numbered[id(match)] == wanted]:
        return called_so[0]
    # A row that only refers to the event would be counted as one more time.
    told = [one for one in alike if one.entry.key and numbered[id(one)] in (None, 1, 2)] or alike
    told.sort(key=lambda match: places[match.entry.id])
    if wanted <= len(told):
        return told[wanted - (wanted > 0)]
    return None if wanted > 2 else best


def _numbered(match: Match) -> int | None:
    """The number that the text itself gives it: "the second stent", "he vomited again"."""
    span, sentence = match.mention.span, match.mention.sentence
    start, end = max(span.start - _NEARBY, sentence.start), min(span.end + _NEARBY, sentence.end)
    around = match.mention.document.text[start:end]
    return ordinal_in(around[:1].lower() + around[1:])
