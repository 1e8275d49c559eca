"""Time expressions as the text words them, before any is put on a calendar."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from closeread.timeline.patterns import PIECES, Fields

Bound = Literal["at", "since", "after", "until", "before"]

_GLUE = re.compile(
    r"""[\s,]*(?:[-–@]\s*|\(\s*)?
    (?:(?:on|at|of|in|around|about|approximately|roughly|the|early|late|just|shortly)\s+){0,3}""",
    re.IGNORECASE | re.VERBOSE,
)
_RANGE = re.compile(r"\s*(?:[-–—]|(?:to|until|till|through|(?P<and>and))(?:\s+(?:about|the))?)\s*")
_BOUND = re.compile(
    r"""\b(?:(?P<at>(?:shortly|just|soon|minutes)\s+(?:after|before))
      |(?P<since>since|from|starting|as\s+of)|(?P<after>after|following)
      |(?P<until>until|till|by|through)|(?P<before>before|prior\s+to|ahead\s+of))
    \s+(?:(?:the|about|around|at\s+least)\s+)?$""",
    re.IGNORECASE | re.VERBOSE,
)
_INTRODUCED = re.compile(
    r"""(?:\b(?:in|on|at|by|of|for|to|and|from|since|until|till|through|during|before|after|between
        |around|about|approximately|the|an?|his|her|its|their)\s+|^[\W_]*|[(,–-]\s*)$""",
    re.IGNORECASE | re.VERBOSE,
)
_PREPOSITION = re.compile(
    r"\b(?:in|for|from|to|and|since|until|till|by|of|through(?:out)?|during|before|after|between)"
    r"\s+(?:the\s+)?$",
    re.IGNORECASE,
)
_COUNTED = re.compile(r"\s+(?:(?!(?:was|has|as|is|his|its)\b)[a-z]+s|people|men|women|ms|mg|km)\b")
_NOUN_FOLLOWS = re.compile(
    r"\s+(?!(?:and|but|at|in|to|for|with|when|after|before|the|he|she|we|they|it)\b)[a-z]"
)
_NAME_FOLLOWS = re.compile(r" (?:Times|Telegraph|Mail|Herald|Express|Mirror|Show)\b")
_ASIDE = re.compile(r"\s*\(\d[^()]{0,30}\)")
_LOOK_BACK = 32
_SLOTS = {
    "date": {"year", "month", "day", "numbers", "season", "stay_day"},
    "weekday": {"weekday"},
    "shift": {"shift"},
    "clock": {"clock"},
    "part": {"part"},
}


@dataclass(frozen=True, kw_only=True)
class Expression:
    start: int
    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    numbers: tuple[int, int] | None = None  # the 03 and 04 of 03/04/2024
    last_day: int | None = None  # the 5 of "3-5 March"
    decade: bool = False
    season: str | None = None
    portion: int | None = None  # the first, second or last third: "late May"
    weekday: int | None = None
    stay_day: int | None = None  # "day 3"
    sign: int | None = None  # "last", "this" or "next" Friday
    shift: float | None = None  # how many units away
    unit: str = "day"
    measured: bool = False  # "a week ago" rather than "last week"
    rough: bool = False  # "a few days ago"
    narrated: bool = False  # counted from the time last told of, not from the time of writing
    clock: float | None = None  # seconds since midnight
    precision: float = 60.0
    twelve_hour: bool = False  # may lack its "p.m."
    zone: str | None = None
    part: str | None = None  # of the day
    until: "Expression | None" = None  # the end of a range
    bound: Bound = "at"

    @property
    def names_day(self) -> bool:
        """Whether it says more than the time of day."""
        parts = (self.year, self.month, self.day, self.season, self.weekday, self.stay_day)
        return self.shift is not None or any(part is not None for part in parts)


def find_expressions(text: str, start: int, end: int) -> list[Expression]:
    """The expressions of the sentence `text[start:end]`, in order."""
    found: list[Expression] = []
    for fields in _joined(text, _pieces(text, start, end)):
        expression = Expression(**fields)
        before = text[max(start, expression.start - _LOOK_BACK) : expression.start]
        if found and _ends_range(text, found[-1], expression):
            found[-1] = replace(found[-1], end=expression.end, until=expression, bound="at")
        elif _stands_alone(
            expression, before, text[expression.end : min(end, expression.end + 24)]
        ):
            found.append(replace(expression, bound=_bound(before)))
    return found


def _pieces(text: str, start: int, end: int) -> list[Fields]:
    """Where two pieces overlap, the one that starts first and then the longer one is kept."""
    found = []
    for pattern, read in PIECES:
        for match in pattern.finditer(text, start, end):
            if fields := read({key: value for key, value in match.groupdict().items() if value}):
                found.append(fields | {"start": match.start(), "end": match.end()})
    kept: list[Fields] = []
    for fields in sorted(found, key=lambda fields: (fields["start"], -fields["end"])):
        if not kept or fields["start"] >= kept[-1]["end"]:
            kept.append(fields)
    return kept


def _joined(text: str, pieces: list[Fields]) -> list[Fields]:
    """ "Tuesday", "6 June" and "15:42" side by side are one expression."""
    joined: list[Fields] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        if (
            last
            and "clock" in last
            and "clock" in piece
            and (aside := _ASIDE.match(text, last["end"]))
        ):
            last["end"] = aside.end()  # "9 a.m. local time (0100 UTC)" states one time twice
        elif last and piece["start"] < last["end"]:
            continue
        elif last and _GLUE.fullmatch(text, last["end"], piece["start"]) and _fit(last, piece):
            last |= piece | {"start": last["start"]}
        else:
            joined.append(piece)
    return joined


def _fit(first: Fields, second: Fields) -> bool:
    if second.keys() == {"year", "start", "end"} and {"day", "clock"} <= first.keys():
        return "year" not in first  # "Thu Mar 14 09:00:00 2024"
    return not any(keys & first.keys() and keys & second.keys() for keys in _SLOTS.values())


def _ends_range(text: str, first: Expression, second: Expression) -> bool:
    link = _RANGE.fullmatch(text, first.end, second.start)
    if link is None or first.until or (first.clock is None) != (second.clock is None):
        return False
    before = text[max(0, first.start - _LOOK_BACK) : first.start].lower()
    if re.search(
        r"\b(?:moved|postponed|rescheduled|changed|forward|back|pushed)\s+from\s+$", before
    ):
        return False
    return not link["and"] or re.search(r"between\s+(?:\w+\s+)?$", before) is not None


def _stands_alone(found: Expression, before: str, after: str) -> bool:
    """Whether the words round it show that this is a time: "in May", but not "Theresa May"."""
    if _NAME_FOLLOWS.match(after):
        return False
    if found.clock is not None:
        return found.names_day or not found.twelve_hour or bool(_INTRODUCED.search(before))
    if not found.names_day:
        return False
    if found.shift is not None or found.stay_day is not None or found.sign is not None:
        return True
    if found.weekday is not None:
        spelt_out = found.end - found.start > len("Thurs")
        return spelt_out or bool(re.search(r"(?:\b[Oo]n\s+|^\W*)$", before) and after[:1] in ":,.")
    if found.month is None and found.day is not None:
        dated = re.search(r"(?i)\b(?:on|by|for|from|since|until|before|after)\s+$", before)
        return dated is not None and not _NOUN_FOLLOWS.match(after)
    if found.day or found.numbers or found.decade or found.portion is not None:
        return True
    if found.year is None:
        is_label = not re.search(r"\w", before) and after.strip()[:1] in ("", ":")
        return is_label or (
            bool(_PREPOSITION.search(before)) and not re.match(r"['’]s| [A-Z][a-z]", after)
        )
    if found.month or found.season:
        return True
    if _COUNTED.match(after):  # "by 2000 votes"
        return found.year % 100 != 0 and bool(re.search(r"\b(?:[Ii]n|[Tt]he|[Ss]ince)\s+$", before))
    return bool(_INTRODUCED.search(before)) and not re.search(r"(?:\w-|\b(?:at|about)\s+)$", before)


def _bound(before: str) -> Bound:
    match = _BOUND.search(before)
    bounds: tuple[Bound, ...] = ("since", "after", "until", "before")
    return next((bound for bound in bounds if match and match[bound]), "at")
