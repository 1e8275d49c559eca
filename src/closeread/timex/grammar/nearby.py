"""Rules for the days, weeks and years next to another: "yesterday", "the following month"."""

import re
from dataclasses import replace
from typing import cast

from closeread.timex.grammar.forms import Expression, Length, Neighbour, Offset, Sign, Unit
from closeread.timex.grammar.rules import Found, Rules
from closeread.timex.grammar.vocabulary import (
    CLAUSE_ENDS,
    PART,
    WEEKDAY,
    read_direction,
    read_length,
    read_sign,
)
from closeread.timex.values import Grain

RULES = Rules()


@RULES.add(
    "named-day",
    r"(?P<name>today|tonight|yesterday|y['’]day|tomorrow|last\s+night)\b",
    needs="day|night|tomorrow",
)
@RULES.add("this-morning", rf"this\s+(?P<part>{PART})\b", needs=PART)
def _named_day(found: Found) -> Expression | None:
    name = found["name"].lower()
    if found.follows(r"(?-i:USA|India|Russia)"):
        return None
    steps = -1 if name.startswith(("y", "last")) else int(name == "tomorrow")
    part = "night" if name.endswith("night") else found["part"].lower() or None
    return found.says(Neighbour(Sign(steps)), part=part)


@RULES.add("overnight", r"overnight\b", needs="overnight")
def _overnight(found: Found) -> Expression | None:
    if not found.follows(r"^\W*") or not found.precedes(r"[,:]|(?:he|she|we|they|it|the)\b"):
        return None  # "kept overnight" is a length
    return found.says(Neighbour(Sign(0, narrated=True)), part="night")


@RULES.add("before-last", r"the\s+(?:(?P<unit>week|month|year)|night)\s+before\s+last\b", "last")
def _before_last(found: Found) -> Expression | None:
    if found.precedes(r"[a-z]+day|week|month|year"):
        return None
    unit = cast(Unit, found["unit"].lower() or "day")
    return found.says(Neighbour(Sign(-2), unit), part=None if found["unit"] else "night")


@RULES.add(
    "a-week-on",
    rf"""(?P<length>a\s+fortnight|(?:a|one|two|three)\s+weeks?)
    (?:\s+on(?=\s+{WEEKDAY})|(?=\s+(?:today|tomorrow)\b))""",
    needs="week|fortnight",
)
def _a_week_on(found: Found) -> Expression | None:
    lasts = found.follows(r"\b(?:for|once|twice|times|days|hours|per)")
    return None if lasts else found.says(Offset(read_length(found["length"]), 1, "next"))


@RULES.add("now", r"(?:now|the\s+present|present|(?<=to\s)date)\b", needs="now|present|date")
def _now(found: Found) -> Expression | None:
    ends_range = found.follows(r"\b(?:and|to|until|till)|[-–]")
    return found.says(Neighbour(Sign(0)), weak=True) if ends_range else None


@RULES.add(
    "neighbouring",
    rf"""(?:(?:later|earlier)\s+(?:on\s+|in\s+)?(?=th))?
    (?P<sign>(?:the\s+)?(?:very\s+)?(?:next|previous|following|preceding|prior|subsequent|same)
    |last|this(?:\s+(?:past|coming|same))?|that(?:\s+(?:same|very))?)\s+
    (?:(?P<unit>day|date|weekend|week|month|quarter|year)|(?P<part>{PART}))\b(?!-)""",
    needs=rf"day|date|week|month|quarter|year|{PART}",
)
def _neighbouring(found: Found) -> Expression | None:
    sign, unit = read_sign(found["sign"]), found["unit"].lower().replace("date", "day") or "day"
    assert sign is not None
    if found.follows(r"\b(?:the|his|her|their|its|my|our|every|each)") and not sign.narrated:
        return None  # "the last day" of something
    if found.follows(r"\b(?:over|for|within)") and sign.steps and sign.narrated:
        return None  # "over the next week" is a length
    if found["unit"].lower() == "date" and sign.steps:
        return None
    if found["sign"].lower().endswith("same") and found.precedes(r"(?:that|as)\b"):
        return None  # It is tied to another event, not to the story's day.
    if unit == "day":  # "Next day we left"; "on this day"
        sign = replace(sign, narrated=True)
        if found["sign"].lower() == "last" or (found.follows(r"\bto") and sign.steps == 0):
            return None
    return found.says(Neighbour(sign, cast(Unit, unit)), part=found["part"].lower() or None)


@RULES.add("the-unit", r"the\s+(?P<unit>weekend|week|month|year)\b(?!-|\s+of\b)", "week|month|year")
def _the_unit(found: Found) -> Expression | None:
    unit = cast(Unit, found["unit"].lower())
    if unit == "weekend":
        return found.says(
            Neighbour(Sign(0), unit), weak=not found.follows(r"\b(?:over|at|on|during)")
        )
    sure = found.follows(r"\b(?:later|earlier)\s+in")
    return found.says(Neighbour(Sign(0, narrated=True), unit), weak=not sure)


@RULES.add(
    "the-day-before",
    rf"""(?:the\s+)(?:(?P<unit>day|week|month|year)|(?P<part>{PART}))\s+
    (?P<way>before|after|following|preceding|prior(?:\s+to)?|of)\b""",
    needs=rf"day|week|month|year|{PART}",
)
def _the_day_before(found: Found) -> Expression | None:
    unit, part = found["unit"].lower() or "day", found["part"].lower() or None
    steps = 0 if found["way"].lower() == "of" else read_direction(found["way"])
    if steps == 0 and unit != "day":
        return None
    if steps and re.match(rf"{CLAUSE_ENDS}|\s+that\b(?!\s+[a-z]+\s+(?:was|had))", found.after):
        return found.says(Neighbour(Sign(steps, narrated=True), cast(Unit, unit)), part=part)
    length = Length(abs(steps), abs(steps), cast(Grain, unit), hedged=unit == "week")
    return found.says(Offset(length, steps or 1, "next"), part=part)
