"""Finds the time expressions of a sentence."""

import re
from dataclasses import replace
from functools import cache

from closeread.text.patterns import lazy_regex
from closeread.timex.grammar import clocks, counts, dates, nearby, numbers, stretches
from closeread.timex.grammar.events import with_event
from closeread.timex.grammar.forms import Expression, Offset
from closeread.timex.grammar.joining import joined, with_prefixes
from closeread.timex.grammar.ranges import with_bare_numbers, with_ranges
from closeread.timex.grammar.rules import Style
from closeread.timex.grammar.vocabulary import FLAGS, MONTH_NAME
from closeread.timex.values import Relation
from closeread.timex.zones import NAMED_ZONE

# Of two matches of the same words, that of the earlier rule is kept.
RULES = [
    rule for kind in (clocks, stretches, nearby, counts, dates, numbers) for rule in kind.RULES
]

_RELATION = lazy_regex(
    r"""\b(?:(?P<at>(?:shortly|just|soon|right|immediately|little|on\s+or)\s+(?:after|before))
      |(?P<since>since|from|(?:starting|beginning|effective)(?:\s+(?:on|in|at|from))?)
      |(?P<after>after|following|post)|(?P<until>until|till|through|up\s+to)
      |(?P<by>by|within|no\s+later\s+than)|(?P<before>before|prior\s+to|ahead\s+of|pre))
    [-\s]+(?:(?:the|about|around|approximately|at\s+least)\s+)?~?$""",
    FLAGS,
)
_RELATIONS: tuple[Relation, ...] = ("since", "after", "until", "by", "before")
_FOR = lazy_regex(r"\b(?:for|since)\s+$", FLAGS)
_CLOCK = r"(?:[01]\d|2[0-3])[0-5]\d"
_COMPACT = lazy_regex(
    rf"""\b(?:at|about)\s+(?:0\d[0-5]\d\b(?![.,]\d)|{_CLOCK}(?::[0-5]\d|\s?(?:hrs|local|{NAMED_ZONE})))
    |\d{{4}},?\s+(?:at|about)\s+(?:about\s+|approximately\s+)?{_CLOCK}\b
    |\b(?:airplane|air\s+traffic|runway)\b""",
    FLAGS,
)
_EARLY = lazy_regex(
    rf"\b(?:in|{MONTH_NAME}(?:\s\d\d?,)?)\s+1[0-8]\d\d\b|\d\s?(?-i:BC|AD|CE)", FLAGS
)
_DOTTED = lazy_regex(
    r"\b(?:at|about)\s+(?:0\d\.[0-5]\d(?![\d%])|\d\d?\.[0-5]\d\s?(?:[ap]\.?m\b|hrs\b|on\s\d))",
    FLAGS,
)
_SLASHED = lazy_regex(r"\b\d\d?/\d\d?/(?:\d\d){1,2}\b")
_REACH = 40


def find_style(text: str) -> Style:
    """The habits of a whole document."""
    return Style(
        compact_clocks=_COMPACT.search(text) is not None,
        dotted_clocks=_DOTTED.search(text) is not None,
        early_years=_EARLY.search(text) is not None,
        slashed_dates=_SLASHED.search(text) is not None,
    )


def find_expressions(text: str, start: int, end: int, style: Style) -> list[Expression]:
    """The expressions of the sentence `text[start:end]`, in order."""
    pieces = _pieces(text, start, end, style)
    pieces = with_prefixes(text, with_bare_numbers(text, start, end, pieces))
    whole: list[Expression] = []
    limit = end
    for piece in reversed(pieces):
        whole += filter(None, [with_event(text, start, limit, piece)])
        limit = limit if piece.weak else piece.start
    return [
        _with_relation(text[max(start, one.start - _REACH) : one.start], one)
        for one in with_ranges(text, start, joined(text, whole[::-1]))
        if not one.weak or (style.is_question and one.clock)
    ]


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, FLAGS)


def _pieces(text: str, start: int, end: int, style: Style) -> list[Expression]:
    """Where two pieces overlap, the one that starts first and then the longer one is kept."""
    found: list[Expression] = []
    holds: dict[str, bool] = {}
    for rule in RULES:
        if rule.needs not in holds:
            holds[rule.needs] = _compiled(rule.needs).search(text, start, end) is not None
        if holds[rule.needs]:
            found += rule.find(text, start, end, style)
    kept: list[Expression] = []
    for piece in sorted(found, key=lambda piece: (piece.start, -piece.end, piece.weak)):
        if not kept or piece.start >= kept[-1].end:
            kept.append(piece)
        elif piece.end > kept[-1].end and _gives_way(kept[-1]):
            kept[-1] = piece
    return kept


def _gives_way(first: Expression) -> bool:
    """ "After two days" does to "two days later", and "that May" to "May 5"."""
    return first.weak or first.rules[0] in ("after-a-length", "in-a-length", "at-a-length", "month")


def _with_relation(before: str, one: Expression) -> Expression:
    if one.until:
        return one
    if isinstance(one.days, Offset) and one.days.direction < 0 and _FOR.search(before):
        return replace(one, relation="since")  # "for two days before the fall"
    match = _RELATION.search(before)
    return replace(one, relation=next((r for r in _RELATIONS if match and match[r]), "at"))
