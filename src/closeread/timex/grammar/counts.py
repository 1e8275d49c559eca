"""Rules for times that are counted: from today, the time being told or an event."""

import re
from dataclasses import replace
from typing import cast

from closeread.timex.grammar.forms import Event, Expression, Length, Offset
from closeread.timex.grammar.rules import Found, Rules
from closeread.timex.grammar.vocabulary import (
    CLAUSE_ENDS,
    LENGTH,
    NUMBER_WORD,
    ORDINAL,
    number,
    read_direction,
    read_length,
)
from closeread.timex.values import Grain

RULES = Rules()

UNITS = r"sec|min|hour|hr|day|night|week|wk|month|year|yr|decade|centur|\d\s?h(?![a-z])"
_PLURAL = r"(?P<plural>(?:second|minute|hour|day|week|month|year|decade)s)"
_SOME = rf"(?:{LENGTH}|{_PLURAL})"
_AFTER_SURGERY = r"post[-\s]?(?:op(?:erati(?:ve(?:ly)?|on))?|surg(?:ery|ical))\b"
_NUMBER = rf"(?:\#\s?)?(?P<number>\d{{1,3}}\b|{NUMBER_WORD})(?![:.,/]\d)"
_IN_HOSPITAL = r"(?:hospital|hospitali[sz]ation|admission|inpatient)"


def _length(found: Found) -> Length:
    return read_length(found["length"] or found["plural"])


def _whole(count: int, unit: Grain = "day") -> Length:
    return Length(count, count, unit)


@RULES.add("ago", rf"{_SOME}\s+(?P<way>ago|back{CLAUSE_ENDS}|from\s+now|hence)\b", UNITS)
def _ago(found: Found) -> Expression:
    direction = -1 if found["way"].lower() in ("ago", "back") else 1
    return found.says(Offset(_length(found), direction, "now"))


@RULES.add(
    "later",
    rf"""{_SOME}\s+(?P<way>earlier|later|previously|afterwards?|beforehand|thereafter
    |(?:after|before)\s+(?:that|this){CLAUSE_ENDS}|(?:before|after|prior|on){CLAUSE_ENDS})\b
    (?!\s+than)""",
    UNITS,
)
def _later(found: Found) -> Expression:
    return found.says(Offset(_length(found), read_direction(found["way"]), "told"))


@RULES.add(
    "before-or-after",
    rf"""{_SOME}\s+(?P<way>before|after|following|prior\s+to|ahead\s+of|from|into|preceding
    |post(?!\w))""",
    UNITS,
)
def _before_or_after(found: Found) -> Expression | None:
    way = found["way"].lower()
    counts = rf"(?:\d|\b{NUMBER_WORD}|\bflight|\btotal)\s+(?:[a-z]+\s+){{0,2}}"
    if found["plural"] and (way in ("from", "into") or found.follows(counts)):
        return None
    # These give how long something lasted, as does "a 30-minute post-flight check".
    lasts = found.follows(r"\b(?:lasted|took|waited|it\s+was|the\s+(?:first|last))")
    if lasts or (found.follows(r"\ban?") and re.search(r"-[a-z]+$", found["length"])):
        return None
    return found.says(Offset(_length(found), read_direction(way), "next"), weak=way == "from")


@RULES.add(
    "postoperatively",
    rf"{LENGTH}\s+(?:(?P<surgery>{_AFTER_SURGERY})|post[-\s]?(?:partum|natally)\b)",
    needs="post",
)
def _postoperatively(found: Found) -> Expression:
    event = Event("operation" if found["surgery"] else "delivery")
    return found.says(Offset(_length(found), 1, event))


@RULES.add(
    "after-a-length",
    rf"after\s+(?:(?:a\s+further|another|only|just|a\s+period\s+of)\s+)?{LENGTH}(?!-)(?P<of>\s+of\b)?",
    UNITS,
)
def _after(found: Found) -> Expression | None:
    glosses = found.follows(r"\d,") or found.precedes(
        r"(?:had|has|have)\b"
    )  # "in 2004, after two years"
    if found.precedes(r"(?:age|gestation|ago)\b") or (glosses and not found["of"]):
        return None
    if found.precedes(r"follow[-\s]?up"):
        says = found.says(Offset(_length(found), 1, "follow-up"))
        return replace(says, end=found.match.end("length"))
    return found.says(Offset(_length(found), 1, "next" if found["of"] else "told"))


@RULES.add("in-a-length", rf"in\s+{LENGTH}(?P<time>['’]s?\s+time)?", UNITS)
def _in(found: Found) -> Expression | None:
    # "It was built in two years" is a length. Only what is yet to come is put off by it.
    ahead = r"""(?:\b(?:will|shall|due|again|back|review|recheck|follow[-\s]?up|expires?|starts
        |is\s+to|(?:plan|going|expect|hope)s?\s+to)\b|['’]ll\b)[^.;]*"""
    if not (found["time"] or found.follows(ahead) or found.precedes(r",?\s*\w+\s+will\b")):
        return None
    return found.says(Offset(_length(found), 1, "now"))


@RULES.add(
    "follow-up",
    rf"""(?:(?<=at\s)|(?<=the\s)|(?<=his\s)|(?<=her\s)|(?<=on\s)|(?<=at\sa\s))
    {LENGTH}['’]?\s+(?:of\s+)?follow[-\s]?up\b""",
    needs="follow",
)
@RULES.add("at-a-length", rf"(?<=at\s){LENGTH}(?=\s*,|\s+(?:the|he|she|there|showed)\b)", UNITS)
def _follow_up(found: Found) -> Expression | None:
    if found.name == "at-a-length" and _length(found).unit not in ("month", "week", "hour"):
        return None
    if found.follows(r"\b(?:born|deliver\w+|pregnan\w+|section|gestation)\b[^.;]*"):
        return None
    return found.says(Offset(_length(found), 1, "follow-up"))


@RULES.add(
    "age",
    rf"""(?<=at\s)(?:(?:the\s+)?age\s+(?:of\s+)?(?:{LENGTH}|{_NUMBER}))""",
    needs=r"\bage\b",
)
@RULES.add("of-age", rf"(?<=at\s){LENGTH}\s+(?:of\s+(?:age|life)|old)\b", r"\b(?:age|life|old)\b")
def _age(found: Found) -> Expression:
    length = _whole(number(found["number"]), "year") if found["number"] else _length(found)
    if length.unit == "year":  # Someone is 14 in two years of the calendar.
        length = replace(length, most=length.most + 1)
    return found.says(Offset(length, 1, Event("birth")))


@RULES.add(
    "postoperative-day",
    rf"""(?-i:POD)[-\s]?{_NUMBER}
    |{_AFTER_SURGERY}[-\s]+(?P<unit>day|week|month)[-\s]+(?:\(POD\)\s+)?
      (?P<count>\d{{1,3}}\b|{NUMBER_WORD})
    |(?:the\s+)?(?P<nth>{ORDINAL})\s+(?:{_AFTER_SURGERY}\s+(?P<of>day|week|month)\b|(?-i:POD)
      |day\s+{_AFTER_SURGERY})
    |(?:day\s+|(?-i:D))(?P<day>\d{{1,3}}|{NUMBER_WORD})\s+{_AFTER_SURGERY}""",
    needs="pod|post",
)
def _postoperative_day(found: Found) -> Expression:
    count = number(found["number"] or found["count"] or found["nth"] or found["day"])
    unit = cast(Grain, (found["unit"] or found["of"]).lower() or "day")
    return found.says(Offset(_whole(count, unit), 1, Event("operation", 0)))


@RULES.add(
    "hospital-day",
    rf"""(?:{_IN_HOSPITAL}\s+day\s+|(?-i:HD)[-\s]?){_NUMBER}
    |(?:the\s+)?(?P<nth>{ORDINAL})\s+{_IN_HOSPITAL}\s+day\b""",
    needs="day|hd",
)
def _hospital_day(found: Found) -> Expression:
    count = number(found["number"] or found["nth"])
    return found.says(Offset(_whole(count), 1, Event("admission", 1)))


@RULES.add(
    "numbered-day",
    rf"""(?:day\s+{_NUMBER}|(?:the\s+)?(?P<nth>{ORDINAL})\s+day\b(?!-))
    (?:\s+(?P<way>of|after|following|post(?!\w)))?""",
    needs="day",
)
def _numbered_day(found: Found) -> Expression | None:
    count, way = number(found["number"] or found["nth"]), found["way"].lower()
    if found.follows(r"\b(?:a|per|each|every|his|her|their|same|next|that)|/"):
        return None
    if found["nth"] and not way and not found.follows(r"\b(?:on|by|at|in|from|until)"):
        return None
    return found.says(Offset(_whole(count), 1, "next" if way else Event("")))
