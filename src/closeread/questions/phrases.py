"""Cutting a question into the phrases that name its events."""

import re

from closeread.english import lexicon
from closeread.english.verbs import is_adverb, is_gerund, is_participle
from closeread.questions.queries import Phrase
from closeread.temporal.questions import Direction
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.text.words import find_words

AUXILIARY = r"(?:(?:did|does|do|was|were|is|are|has|have|had|would|could|should)(?:n['’]t)?|will)"
CONNECTIVE = lazy_regex(
    r"""\b(?:
      (?P<before>before|prior\s+to|earlier\s+than|ahead\s+of|by\s+the\s+time|preced(?:e[ds]?|ing)
        (?!\s+by)|followed\s+by)
      |(?P<after>after|later\s+than|subsequent\s+to|preceded\s+by|(?<!the\ )following
        |follow(?:ed|s)?(?![-\s]+up))
      |(?P<during>during|while|whilst|at\s+the\s+same\s+time\s+as)
    )\b(?!-)""",
    re.IGNORECASE | re.VERBOSE,
)
_EDGE = ' \t\r\n,;:?.!"“”—–'
_AND = lazy_regex(r",?\s+(?:and|&)\s+", re.IGNORECASE)
_TO = lazy_regex(r"\s+(?:(until|till|up\s+to|through\s+to)|to|through)\s+", re.IGNORECASE)
_OR = lazy_regex(r",?\s+(?:or|vs\.?|versus)\s+", re.IGNORECASE)
_ORDINAL_ALONE = lazy_regex(r"(?:\w+ )?(?:first|second|third|fourth|last|\d+(?:st|nd|rd|th))", re.I)
_ORDINAL = lazy_regex(r"\b(?:first|second|third|fourth|fifth|last|final|\d+(?:st|nd|rd|th)) ", re.I)
_OPENERS = lexicon.DETERMINERS | lexicon.PRONOUNS | {"when"}


def cut(within: Span, start: int = 0, end: int | None = None) -> Span:
    """A part of `within`, by offsets into its text, without the spaces and marks at its edges."""
    part = within.text[start:end]
    first = within.start + start + len(part) - len(part.lstrip(_EDGE))
    text = part.strip(_EDGE)
    return Span(text, first, first + len(text))


def group(within: Span, found: re.Match[str], name: str | int = 0) -> Span:
    return cut(within, *found.span(name))


def direction_of(connective: re.Match[str]) -> Direction:
    return "before" if connective["before"] else "after" if connective["after"] else "during"


def phrase(span: Span) -> Phrase:
    """ "The diet started after the operation" names the diet; the operation only says which."""
    found = CONNECTIVE.search(span.text)
    if found and not found[0].lower().startswith(("follow", "preced")):
        own, other = cut(span, 0, found.start()), cut(span, found.end())
        if len(find_words(own.text)) > 1 and find_words(other.text):
            return Phrase(own, own.text, (direction_of(found), Phrase(other, other.text)))
    return Phrase(span, span.text)


def pair(span: Span, joined_by: str) -> tuple[Phrase, Phrase] | None:
    """The two sides of "A and B" or "A to B", cut where the second most looks like a new event."""
    joins = list((_AND if joined_by == "and" else _TO).finditer(span.text))
    if not joins:
        return None

    def fitness(join: re.Match[str]) -> tuple[int, int]:
        before = [word.text.lower() for word in find_words(span.text[: join.start()])] or [""]
        after = [word.text.lower() for word in find_words(span.text[join.end() :])] or [""]
        opens = after[0] in _OPENERS or is_gerund(after[0])
        return 4 * bool(join.lastindex) + 2 * opens, -abs(len(before) - len(after))

    join = max(joins, key=fitness)
    first, second = cut(span, 0, join.start()), cut(span, join.end())
    if not (find_words(first.text) and find_words(second.text)):
        return None
    return _sharing(first, second), _completed(second, first)


def alternatives(span: Span) -> tuple[Phrase, ...]:
    """The parts of "A or B" and of "A, B or C"; none if there is no "or"."""
    joins = list(_OR.finditer(span.text))
    if not joins:
        return ()
    commas = lazy_regex(r",\s+(?=(?:the|an?|his|her|their|its)\s)", re.IGNORECASE)
    cuts = [*commas.finditer(span.text, 0, joins[0].start()), *joins]
    starts, ends = [0, *(one.end() for one in cuts)], [*(one.start() for one in cuts), None]
    parts = [cut(span, start, end) for start, end in zip(starts, ends, strict=True)]
    if not all(find_words(part.text) for part in parts):
        return ()
    return (*(_sharing(part, parts[-1]) for part in parts[:-1]), _completed(parts[-1], parts[0]))


def _completed(second: Span, first: Span) -> Phrase:
    """ "The sale of A or of B", "Ann's call or Bo's", "the first fall or the second"."""
    opening = second.text.split()[0].lower()
    if opening in lexicon.PREPOSITIONS and f" {opening} " in first.text:
        return Phrase(second, f"{first.text.partition(f' {opening} ')[0]} {second.text}")
    shared = re.search(r"['’]s ", first.text) if re.search(r"['’]s$", second.text) else None
    if _ORDINAL_ALONE.fullmatch(second.text):
        shared = _ORDINAL.search(first.text)
    return (
        Phrase(second, f"{second.text} {first.text[shared.end() :]}") if shared else phrase(second)
    )


def _sharing(first: Span, second: Span) -> Phrase:
    if _ORDINAL_ALONE.fullmatch(first.text) and (found := _ORDINAL.search(second.text)):
        return Phrase(first, f"{first.text} {second.text[found.end() :]}")
    return phrase(first)


def main_clause(span: Span) -> re.Match[str] | None:
    """The auxiliary that opens the question proper in "the page was updated was it rolled back"."""
    auxiliaries = [
        found for found in re.finditer(rf"\b{AUXILIARY}\b", span.text, re.I) if found.start()
    ]

    def fitness(found: re.Match[str]) -> int:
        words = (word.text for word in find_words(span.text[found.end() :]))
        after = next((word for word in words if not is_adverb(word.lower())), "")
        if not after or is_participle(after) or is_gerund(after) or after == "been":
            return 0
        return 1 + 2 * found[0].lower().startswith(("did", "do")) + (after in _OPENERS)

    return max(filter(fitness, reversed(auxiliaries)), key=fitness, default=None)
