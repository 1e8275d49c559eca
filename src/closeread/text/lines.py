"""The lines of a text, and the marks and stamps that open them."""

import re
from dataclasses import dataclass

from closeread.text.patterns import lazy_regex

LINE_ENDS = "\r\n\x0b\x0c\x85\u2028\u2029"
_LINE = lazy_regex(rf"([^{LINE_ENDS}]*+)(?:\r{{0,2}}\n|[{LINE_ENDS}]|\Z)")
# ">5%" and ">= 3" are comparisons.
QUOTE_MARKS = r"(?:[ \t]*+>(?![=\d]))"
_MARGIN = lazy_regex(rf"({QUOTE_MARKS}*+)([\s\ufeff]*+)")

MONTH = (
    r"(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
WEEKDAY = r"(?i:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,?\s{1,3}\d{4}\b)?"
DATE = (
    rf"(?:{WEEKDAY},?\s{{1,3}})?"
    rf"(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)\b"
    rf"|\d\d?[-/]{MONTH}[-/]\d{{2,4}}|{_DAY}\s(?:of\s)?{MONTH}{_YEAR}"
    rf"|{MONTH}\s{{1,2}}{_DAY}{_YEAR})"
)
_MERIDIEM = r"\s?(?i:[ap]\.m\b\.?|[ap]m\b)"
_ZONE = r"(?:\s?(?:Z|UTC|GMT|[A-Z]{1,3}[SD]?T)\b)?(?:\s?[+-]\d\d:?\d\d\b|(?<=[CT])[+-]\d\d?\b)?"
CLOCK = (
    rf"(?:\d\d?:\d\d(?::\d\d(?:[.,]\d{{1,9}})?)?(?:{_MERIDIEM})?|\d\d?(?:\.\d\d)?{_MERIDIEM}"
    rf"|\d\dh\d\d|\d\d\.?\d\d\s?(?:hrs|hours|h|Z|UTC)\b){_ZONE}"
)
DATE_AND_CLOCK = rf"{DATE}(?:T|:|,?\s{{1,5}}(?:(?:at|@|-|–)\s)?){CLOCK}(?:\s\d{{4}}\b)?"
# These only tell what kind of line it is. What a time means is for `timex` to say.
STAMP = rf"(?:{DATE_AND_CLOCK}|{CLOCK}(?:,?\s{DATE})?|{DATE})"
_PERIOD = rf"(?:(?:{MONTH}\s)?[12]\d{{3}}|{WEEKDAY}|\d\d?/\d\d?|(?i:day|week|pod)\s?\d{{1,3}})"
# "14:05 Site down" and "3 May 2019: sold", but not "3 May 2019 was the last day".
TIMED = lazy_regex(
    rf"""[\[(~≈]?\s?(?:
        (?:{DATE_AND_CLOCK}|{CLOCK})(?!\w)
      | (?>{DATE})[\])]?(?=\s*+(?:[:|–—]|-+\s)|\t|\s\s|\s[A-Z]|\s\d{{4}}:\s)
      | {_PERIOD}[\])]?(?=\s*+(?::|[-–—]+)\s++[^\s\d]|\t)
      | (?:[01]\d|2[0-3])\.[0-5]\d(?=\s++[-–—A-Z])
    )""",
    re.VERBOSE,
)
# Prose may open like this too, so it takes two such lines to make a list.
DATED = lazy_regex(
    rf"""(?:{DATE}|{_PERIOD}|[012]\d[0-5]\d|T\ ?[+-]\ ?\d\w*
         |(?i:approx\.?|about|around|at|ca?\.|UTC|GMT)\ {CLOCK})[:,]?\s""",
    re.VERBOSE,
)
BULLET = lazy_regex(
    r"""(?: [-*+–—]\s++ | [•◦▪▫‣●○■·\uf0b7\uf0a7]\s*+
          # A problem in a clinical note: "# AKI: Creatinine peaked on 3/6."
          | \#\ ?(?=[A-Z][^:]{1,40}+:\s.{0,200}?(?:[a-z]{3}|\d)\.(?:\s|$))
        )(?:\[[ xX]\]\s++)?(?=\S)""",
    re.VERBOSE,
)
NUMBER = lazy_regex(
    r"""(?: \(?(?P<number>\d{1,3}|[a-z]|[ivx]{2,5})\) | (?P<dotted>\d{1,3}|[a-z]|[ivx]{2,5})\.
          | \[\d{1,3}\](?=\s++[A-Z]) | ¶\s?\d{1,3}\.?
          | [1-9]\d?(?:\.[1-9]\d?){1,3}\.?(?=\s++[A-Z][a-z])
        )(?<!^v\.)(?<!^[cp]\.)(?:\s++(?=\S)|(?<=\d\.)(?=[A-Z][a-z]))""",
    re.VERBOSE,
)
FIELD = lazy_regex(
    r"(?!(?:The|An?|I|We|He|She|It|They|This|There|As|On|At|In|But|And)\s)"
    r"(?P<name>[A-Z][\w/&'’-]{0,30}+(?:\ [\w/&'’()#-]{1,20}+){0,3})\.?\s{0,2}:(?=\s)"
)
_CLOSED = lazy_regex(r"""[.!?…]["'”’)\]*_]*(?:(?<!\d\.)\d\d?|\s?\[\d+\]|&#x0D;)?$""")


@dataclass(frozen=True, slots=True)
class Line:
    """A line that is not blank. `text` starts at `start`, past its quote marks and indent."""

    text: str
    start: int
    end: int
    margin: int  # where its quote marks start, or else `start`
    indent: int
    quoted: int
    gap: int  # how many blank lines stand above it

    @property
    def width(self) -> int:
        return self.indent + self.end - self.start


def find_lines(text: str, start: int = 0, end: int | None = None) -> list[Line]:
    """A line of nothing but quote marks counts as blank."""
    lines = []
    gap = 0
    for found in _LINE.finditer(text, start, len(text) if end is None else end):
        whole = found.group(1)
        margin = _MARGIN.match(whole)
        assert margin is not None
        content = whole[margin.end() :].rstrip()
        if not content:
            gap += 1
            continue
        marks, space = margin.groups()
        first = found.start() + margin.end()
        lines.append(
            Line(
                text=content,
                start=first,
                end=first + len(content),
                margin=found.start() + marks.index(">") if marks else first,
                indent=len(space.expandtabs(4)),
                quoted=marks.count(">"),
                gap=gap,
            )
        )
        gap = 0
    return lines


def is_closed(text: str) -> bool:
    """Whether it ends as a sentence does, perhaps with a footnote's number."""
    return _CLOSED.search(text[-12:]) is not None
