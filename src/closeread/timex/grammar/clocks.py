"""Rules for times of day."""

from dataclasses import replace

from closeread.timex.grammar.cues import LABEL, MEASURE
from closeread.timex.grammar.forms import Clock, Expression
from closeread.timex.grammar.rules import Found, Rules
from closeread.timex.grammar.vocabulary import HOUR_WORD, NUMBER_WORD, PART, number
from closeread.timex.values import DAY, HOUR, MINUTE
from closeread.timex.zones import NAMED_ZONE, NUMERIC_ZONE, UNKNOWN_ZONE

RULES = Rules()

_MERIDIEM = r"(?P<meridiem>[ap])(?:\.\s?m\b\.?|m\b)"
_ZONE = rf"""(?:\s{{0,3}}(?P<zone>{NAMED_ZONE}|{UNKNOWN_ZONE})(?:\s\((?-i:[A-Z]{{3,4}})\))?
    |(?:\s+(?:local|our|my|your)\s+time)?\s?\((?P<bracketed>{NAMED_ZONE})\)
    |\s+(?:local(?:\s+time)?|(?:our|my|your)\s+time)\b)?"""
_LEADS = r"""\b(?:at|about|around|approximately|approx\.?|roughly|circa|by|from|since|until|till|to
    |and|before|after|between|for|of|the|on|through)|[~@]"""
_AT = r"\b(?:at|about|around|approximately|approx\.?)|[~@]|(?-i:[A-Z]At)"
_RATIO = r"""\b(?:ratios?|titres?|titers?|dilut\w+|scale|odds|scored?|aspect|mix(?:ed|ture)|verses?
    |positive|ANA)\b[^.;]{0,30}"""
_HAPPENS_AT = r"""\b(?:arrived?|left|leaves?|woke(?:\s+up)?|met|meet|opens?|opened|came|returned
    |rang|called|phoned|departed|got\s+(?:up|home|back)|(?:bed|home|back|dinner|lunch|breakfast))
    \s+at(?:\s+(?:about|around))?"""
_HALF_A_DAY = 12 * HOUR


def _clock(found: Found, hour: int, minute: int, *, padded: bool = False) -> Clock:
    meridiem = (found["meridiem"] or found["letter"]).lower()
    seconds = hour * HOUR + minute * MINUTE + int(found["second"] or 0)
    clock = Clock(
        seconds,
        "second" if found["second"] else "minute",
        "24" if padded or not 0 < hour <= 12 else "12",
        found["zone"] or found["bracketed"] or found["offset"] or found["after_year"] or None,
        int(found["fraction"][:6].ljust(6, "0")),
    )
    if meridiem and hour <= 12:
        seconds = seconds % _HALF_A_DAY + _HALF_A_DAY * (meridiem == "p")
        return replace(clock, seconds=seconds, dial="am/pm")
    return clock


@RULES.add(
    "clock",
    rf"""(?:(?<=\d)T)?(?:(?<![\d:.+])|(?<=[/-]\d{{4}}:))(?P<hour>2[0-4]|[01]?\d):(?P<minute>[0-5]\d)
    (?::(?P<second>[0-5]\d)(?:(?:\.|,(?=\d{{3}}\b))(?P<fraction>\d{{1,9}}))?)?(?!\d|:\d)
    (?:\s{{0,3}}{_MERIDIEM}|(?P<letter>[ap])\b|\s?(?:hrs|hours|h)\b)?
    (?:(?:(?<=:\d\d:\d\d)\s?|(?<=T\d\d:\d\d)|(?<=\.\d{{3}})\s?|(?<=\d{{6}})\s?|\s?(?=\+)
      |\s(?=-\d{{4}})|(?<=[12]\d:\d\d)\s(?=-0))
    (?P<offset>{NUMERIC_ZONE})(?!:)|(?=\s\d{{4}}\s(?P<after_year>{NUMERIC_ZONE})))?{_ZONE}""",
)
def _with_colon(found: Found) -> Expression | None:
    clock = _clock(found, int(found["hour"]), int(found["minute"]), padded=found["hour"][0] == "0")
    if clock.seconds > DAY:
        return None
    if clock.dial == "am/pm" or clock.zone or found["second"]:
        return found.says(clock=clock)
    if found.follows(_RATIO) and (found["hour"] == "1" or not found.follows(r"\bat")):
        return None
    if found.precedes(r"(?:ratio|dilution|scale|mix\w*|titre|titer)\b") or found.follows(LABEL):
        return None
    sure = len(found["hour"]) == 2 or found.follows(rf"{_LEADS}|^[\W_]*|[(,–-]")
    return found.says(clock=clock, weak=not sure)


@RULES.add(
    "hour-am-pm",
    rf"""(?<![:.])(?:(?P<hour>1[0-2]|0?[1-9])(?:[.\s]?(?P<minute>[0-5]\d))?
    |(?P<word>{HOUR_WORD})(?:[-\s](?P<minutes>{NUMBER_WORD}))?)\s{{0,3}}{_MERIDIEM}{_ZONE}""",
    needs=r"[ap]\.?\s?m\b",
)
@RULES.add(
    "o'clock",
    rf"""(?P<hour>1[0-2]|[1-9]|{HOUR_WORD})\s+o['’]?\s?clock(?:\s+{_MERIDIEM})?{_ZONE}
    (?!\s+position)""",
    needs="clock",
)
def _hour(found: Found) -> Expression | None:
    minute = number(found["minute"] or found["minutes"])
    if minute > 59 or found.follows(r"\b(?:the|his|her|their|your|its)"):  # a bearing
        return None
    return found.says(clock=_clock(found, number(found["hour"] or found["word"]), minute))


@RULES.add(
    "past-the-hour",
    rf"""(?:(?:a\s+)?(?P<share>half|quarter)|
    (?P<minutes>five|ten|twenty(?:[-\s]five)?|(?:5|10|2[05])(?=\spast))(?:\s+minutes)?)
    [-\s](?P<way>past|to)\s+(?P<hour>{HOUR_WORD}|1[0-2]\b|[1-9]\b)(?:\s{_MERIDIEM})?""",
    needs=r"past|quarter|at\s",
)
def _past_the_hour(found: Found) -> Expression | None:
    if found.precedes(MEASURE) or (
        found["way"].lower() == "to" and not found.follows(r"\b(?:at|by)")
    ):
        return None
    minutes = {"half": 30, "quarter": 15}.get(found["share"].lower()) or number(found["minutes"])
    clock = _clock(found, number(found["hour"]), 0)
    seconds = clock.seconds + minutes * MINUTE * (1 if found["way"].lower() == "past" else -1)
    return found.says(clock=replace(clock, seconds=seconds))


@RULES.add(
    "compact-clock",
    rf"""(?:(?P<iso>(?<=\d)T)|(?<![\d:.,/$£€\#]))(?P<hour>2[0-3]|[01]\d)(?P<minute>[0-5]\d)
    (?:(?::|(?<=T\d{{4}}))(?P<second>[0-5]\d)(?:\.(?P<fraction>\d{{1,6}}))?)?(?![\d%]|[.,]\d)
    (?P<hours>\s?(?:hrs|hours|h)\b)?{_ZONE}(?!\w)""",
)
def _compact(found: Found) -> Expression | None:
    clock = _clock(found, int(found["hour"]), int(found["minute"]), padded=True)
    says, digits = found.says(clock=clock), int(found["hour"] + found["minute"])
    if found.follows(LABEL) or found.precedes(MEASURE):
        return None
    if found["hours"]:  # "1500 hours of flying" is none.
        spelt = found["hours"].strip().lower() == "hours" and not clock.zone
        led = digits < 1000 or found.follows(r"\b(?:at|by|until|from|to)(?:\s+\w+)?")
        return says if not spelt or (led and not found.precedes(r"of\b|total|since")) else None
    if found["iso"] or found["second"] or clock.zone:
        return says
    if found.follows(r"\b(?:altitude|elevation|heading|speed|rate|squawk\w*)\s+(?:\w+\s+){0,3}"):
        return None
    like_year = 1900 <= digits < 2060 or (digits >= 1000 and found.style.early_years)
    counts = found.precedes(r"(?-i:(?!(?:was|has|as|is|his|its|this)\b)[a-z]+s)\b")
    if found.precedes(rf"(?:and|to|until|[-–])\s*\d{{4}}\s?(?:hrs|{NAMED_ZONE})"):
        return says
    if found.follows(_AT):
        if found.style.compact_clocks:
            return None if counts and digits % 100 == 0 else says
        ends = found.precedes(r"[,.;)]|$|(?:on|the|he|she|we|they|it|and|when|that|this)\b")
        timed = digits < 1000 or found.follows(r"\bat") or not like_year
        priced = found.follows(r"\b(?:valued|priced|stood|stands|peaked|was|were|is|of)\s+\w+")
        return says if ends and timed and not priced and digits % 500 else None
    if digits < 1000 or (found.style.compact_clocks and not like_year and not counts):
        done = digits < 1000 and found.follows(
            r"\b(?:(?!numbered|coded)[a-z]{3,}ed|taken|given|seen)"
        )
        led = (done or found.follows(rf"{_LEADS}|^\W*")) and not found.follows(r"\b(?:of|for|on)")
        return replace(says, weak=not led)
    stamps = found.follows(r"\d{4}-\d\d-\d\d\s") and found.precedes(r"[-–:]|$")
    return says if stamps else None


@RULES.add("hour-h-minute", rf"(?P<hour>2[0-3]|[01]?\d)h(?P<minute>[0-5]\d)\b{_ZONE}")
@RULES.add(
    "dotted-clock",
    rf"""(?<![\d.,$£€])(?P<hour>2[0-3]|[01]?\d)\.(?P<minute>[0-5]\d)(?![\d%]|\.\d)
    (?P<hours>\s?(?:hrs|h)\b)?{_ZONE}(?!\w)""",
)
def _dotted(found: Found) -> Expression | None:
    padded = len(found["hour"]) == 2 and found["hour"][0] == "0"
    clock = _clock(found, int(found["hour"]), int(found["minute"]), padded=padded)
    if found.precedes(MEASURE) or not found.follows(rf"{_LEADS}|^\W*|[\d,–-]"):
        return None
    if found.name == "hour-h-minute":
        return None if found.follows(r"\b(?:for|of|after)") else found.says(clock=clock)
    usual = (padded or found.style.dotted_clocks) and found.follows(rf"{_AT}|^\W*")
    if clock.zone or usual or found.follows(_HAPPENS_AT):
        return found.says(clock=clock)
    led = found.follows(rf"{_AT}|\b(?:from|between|to|and)")
    return found.says(clock=clock, weak=True) if led else None


@RULES.add(
    "bare-hour",
    rf"""(?<![\d:.,/$£€\#])(?P<hour>1[0-2]|[1-9]|{HOUR_WORD})\b
    (?:[-\s](?P<minutes>fifteen|thirty|forty[-\s]five))?(?![:.,/]\d)
    (?=\s?[-–]\s?\d|\s*(?:[,.;]|$)|\s+(?:to|and|until|till|on|in\s+the|at\s+night|that|this|the\s+next
    |last|yesterday|today|tonight|tomorrow|sharp)\b)""",
    needs=r"\b(?:at|from|between|by|until|around|about)\b|[ap]\.?m\b",
)
def _bare_hour(found: Found) -> Expression | None:
    ranged = found.precedes(r"(?:[-–]|to)\s*[\d:.]+\s*[ap]\.?m\b")
    ranged = ranged or found.follows(r"(?:[ap]\.?m\.?|noon)\s*(?:[-–]|to|until|and)")
    if not (ranged or found.follows(r"\b(?:at|from|between|by|until|till|around)(?:\s+about)?")):
        return None
    timed = found.follows(_HAPPENS_AT)
    clock = _clock(found, number(found["hour"]), number(found["minutes"]))
    return found.says(clock=clock, weak=not timed)


@RULES.add(
    "noon-midnight", rf"(?:12(?::00)?\s+)?(?P<word>noon|mid-?day|midnight)\b{_ZONE}", "noon|mid"
)
def _noon(found: Found) -> Expression:
    # "After midnight on Friday" is early that day; "at midnight on Friday" ends it.
    midnight = 0 if found.follows(r"\b(?:after|past)") else 24
    hour = midnight if found["word"].lower() == "midnight" else 12
    return found.says(clock=_clock(found, hour, 0, padded=True))


@RULES.add(
    "part-of-day",
    rf"""(?P<early>(?:early|small)\s+(?:morning\s+)?hours)\b
    |(?P<part>{PART}|lunchtime|dawn|dusk|daybreak|sunrise|sunset)\b""",
    needs=rf"{PART}|hours|lunchtime|dawn|dusk|daybreak|sunrise|sunset",
)
def _part(found: Found) -> Expression:
    word = "early hours" if found["early"] else found["part"].lower()
    part = {"daybreak": "dawn", "sunrise": "dawn", "sunset": "dusk"}.get(word, word)
    fronted = found.follows(r"^\W*(?:(?:later|early|late)\s+)?(?:in|during|by|at)(?:\s+the)?")
    return found.says(
        part=part, weak=not (fronted and found.precedes(r",|(?:he|she|we|they|the)\b"))
    )
