"""The words that name the event which a time counts from: "three weeks before *admission*"."""

from dataclasses import replace

from closeread.text.patterns import lazy_regex
from closeread.timex.grammar.forms import Event, Expression, Offset
from closeread.timex.grammar.verbs import AUXILIARY, PAST_VERB
from closeread.timex.grammar.vocabulary import CLAUSE_ENDS, FLAGS

_DETERMINER = r"(?:the|an?|his|her|their|its|our|my|this|that|these|those)"
_PRONOUN = r"(?:he|she|we|they|it|I|you|there)"
_STOP = rf"""(?:{_DETERMINER}|{_PRONOUN}|{AUXILIARY}|and|but|or|with|without|for|in|on|at|to|by|from
    |as|when|which|who|because|due|while|after|before|until|during|of|so|no|also|then|if)\b"""
_WORD = rf"(?!{_STOP})[a-z][\w'’-]*+"
_NOUN = (
    rf"(?!{PAST_VERB}(?!\s+[a-z]+(?:ion|ment|ery)\b)){_WORD}"  # or the "planned" of an operation
)
_NOUNS = rf"(?:{_DETERMINER}\s+)?{_WORD}(?:\s+{_NOUN}){{0,3}}"
_VERB = rf"(?:\s+{AUXILIARY}){{0,3}}(?:\s+\w+ly)?\s+"
# In "a scan done two days after surgery showed", the verb is the scan's.
_REPORTS = rf"(?:{AUXILIARY}|(?:show|reveal|demonstrat|confirm|includ|indicat)ed\b)"
_EVENT = lazy_regex(
    rf"""[-\s]*+(?P<words>{_PRONOUN}{_VERB}{_WORD}|(?:being|having(?:\s+been)?)\s+{_WORD}
    |(?:[a-z]+ing\s+(?={_DETERMINER}\s))?{_NOUNS}(?:\s+of\s+{_NOUNS})?)
    (?P<verb>{_VERB}(?!{_REPORTS}){PAST_VERB})?""",
    FLAGS,
)
_HAS_VERB = lazy_regex(rf"\b{PAST_VERB}|^\W*+(?:\w++\W++){{0,2}}$", FLAGS)
_NO_EVENT = lazy_regex(r"(?:the\s+(?:week|month|year|day|date)|each|every|anything)\b", FLAGS)
_ENDS = lazy_regex(rf"{CLAUSE_ENDS}|\s+(?:that|this|when|he|she|we|they|with|for|at|in)\b", FLAGS)
_REACH = 160


def with_event(text: str, start: int, end: int, one: Expression) -> Expression | None:
    """The expression with the event that its last word leads to, which lies before `end`."""
    offset = one.days
    if not isinstance(offset, Offset) or offset.base != "next":
        return one
    match = _EVENT.match(text, one.end, min(end, one.end + _REACH))
    word = text[one.start : one.end].split()[-1].lower()
    if match is None:
        stands = word in ("before", "after", "prior") and _ENDS.match(text, one.end)
        return replace(one, days=replace(offset, base="told")) if stands else None
    if _NO_EVENT.match(match["words"]):
        return None
    own_verb = match["verb"] and _HAS_VERB.search(text[max(start, one.start - _REACH) : one.start])
    last = match.end("verb" if own_verb else "words")
    words = " ".join(text[match.start("words") : last].split())
    # The first day of something is the day on which it starts.
    first_day = int(word == "of") if one.rules[0] == "numbered-day" else None
    event = Event("birth" if words.lower() == "life" else words, first_day)
    return replace(one, end=last, days=replace(offset, base=event), rules=(*one.rules, "event"))
