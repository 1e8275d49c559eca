"""The words that name the event which a time counts from: "three weeks before *admission*"."""

import re
from dataclasses import replace

from closeread.timex.grammar.forms import Event, Expression, Offset
from closeread.timex.grammar.verbs import AUXILIARY, PAST_VERB
from closeread.timex.grammar.vocabulary import FLAGS

_DETERMINER = r"(?:the|an?|his|her|their|its|our|my|this|that|these|those)"
_PRONOUN = r"(?:he|she|we|they|it|I|you|there)"
_STOP = rf"""(?:{_DETERMINER}|{_PRONOUN}|{AUXILIARY}|and|but|or|with|without|for|in|on|at|to|by|from
    |as|when|which|who|because|due|while|after|before|until|during|of|so|no|also|then|if)\b"""
_WORD = rf"(?!{_STOP})[a-z][\w'’-]*+"
_NOUNS = rf"(?:{_DETERMINER}\s+)?{_WORD}(?:\s+(?!{PAST_VERB}(?!\s+[a-z]+(?:ion|ment|ery)\b)){_WORD}){{0,3}}"
_VERB = rf"(?:\s+{AUXILIARY}){{0,3}}(?:\s+\w+ly)?\s+"
_EVENT = re.compile(
    rf"""[-\s]*+(?P<words>{_PRONOUN}{_VERB}{_WORD}|(?:being|having(?:\s+been)?)\s+{_WORD}
    |{_NOUNS}(?:\s+of\s+{_NOUNS})?)(?P<verb>{_VERB}{PAST_VERB})?""",
    FLAGS,
)
_HAS_VERB = re.compile(rf"\b{PAST_VERB}|^\W*(?:\w+\W+){{0,2}}$", FLAGS)
_NO_EVENT = re.compile(r"the\s+(?:week|month|year|day)\b", FLAGS)
_REACH = 160


def with_event(text: str, start: int, end: int, one: Expression) -> Expression | None:
    """The expression with the event that its last word leads to, which lies before `end`."""
    offset = one.days
    if not isinstance(offset, Offset) or offset.base != "next":
        return one
    match = _EVENT.match(text, one.end, min(end, one.end + _REACH))
    if match is None:
        return replace(one, days=replace(offset, base="told")) if offset.length.most else None
    if _NO_EVENT.match(match["words"]):
        return None
    # In "a scan two days after surgery showed", the verb is the scan's.
    own_verb = match["verb"] and _HAS_VERB.search(text[max(start, one.start - _REACH) : one.start])
    last = match.end("verb" if own_verb else "words")
    event = Event(" ".join(text[match.start("words") : last].split()))
    return replace(one, end=last, days=replace(offset, base=event), rules=(*one.rules, "event"))
