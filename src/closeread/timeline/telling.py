"""How a time is told: as a step of the story, or as an aside that leaves the story's day alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from closeread.datasets.examples import Status
from closeread.text.spans import Span
from closeread.timeline.dates import PAST_PERFECT
from closeread.timeline.expressions import Expression
from closeread.timeline.layout import Line
from closeread.timeline.wording import REACH, is_noun, is_past_perfect

_FUTURE = re.compile(
    r"\b(?:will|shall|won['’]t|(?:is|are|now)\s+(?:\w+\s+)?(?:due|set|scheduled|expected|planned"
    r"|booked|going)|(?:plans?|hopes?|intends?|expects?)\s+to)\b|['’]ll\b"
)
_MAY = re.compile(r"\b(?:may|might|could|would)\s+(?!have)")
# "When" is not here: "two died when a bus crashed on Tuesday" is a story about Tuesday.
_OPENS_CLAUSE = re.compile(
    r"""\b(?:because|which|who|whom|whose|although|though|despite|unlike)\b|\(
      |(?<!\bis\s)(?<!\bare\s)\bdue\s+to\b
      |\b(?P<that>that)\b(?!\s+(?:same|day|night|morning|afternoon|evening))
      |\b(?P<sequence>after|before|since|following)(?=\s+\w+\s+\w+\s)""",
    re.IGNORECASE | re.VERBOSE,
)
_CLOSES_CLAUSE = re.compile(r"[,;)](?!\d)")
_FRONTED = re.compile(r"\W*(?:\w+[\s,]+){0,3}")


@dataclass(frozen=True, kw_only=True)
class Telling:
    tense: int  # PAST_PERFECT, -1 past, 1 future, 0 unknown
    fronted: bool = False  # "On Monday we ..." sets a scene
    subordinate: bool = False  # "because ...", "which ...", "since Monday", "Monday's fire"
    sequence: bool = False  # "... after a bus crashed on Monday": an aside only to a story begun
    aside: bool = False
    counts: bool = True  # whether "the next day" may count from it


def find_telling(
    flat: str,
    line: Line,
    time: Expression,
    events: Sequence[Span],
    event: Span | None,
    status: Status | None,
) -> Telling:
    """`events` are the sentence's; `event` is the one that the time dates, of that `status`."""
    tense = _tense(flat, line, time, status)
    if tense < 0 and event and is_past_perfect(flat, event):
        tense = PAST_PERFECT
    fronted = _FRONTED.fullmatch(flat, max(line.start, time.start - REACH), time.start) is not None
    looks_back = time.narrated and (time.shift or 0) < 0
    in_passing = time.bound == "since" or flat[time.end : time.end + 1] in ("'", "’")
    opener = _open_clause(flat, line, time, events, event)
    sequence = bool(opener and opener["sequence"])
    subordinate = in_passing or (opener is not None and not sequence)
    # "By Tuesday it had spread" brings the story up to Tuesday.
    out_of_time = tense in (PAST_PERFECT, 1) and not (fronted and time.bound == "until")
    is_stamp = line.role != "prose" and time is line.times[0]
    return Telling(
        tense=tense,
        fronted=fronted,
        subordinate=subordinate,
        sequence=sequence,
        aside=not is_stamp and (subordinate or looks_back or out_of_time),
        counts=not (looks_back or in_passing),
    )


def _tense(flat: str, line: Line, time: Expression, status: Status | None) -> int:
    if status == "future" or _FUTURE.search(flat, max(line.start, time.start - 60), time.start):
        return 1 if status != "happened" or time.bound == "at" else 0
    if status == "uncertain" and _MAY.search(flat, max(line.start, time.start - 60), time.start):
        return 1
    if time.bound == "since" or status in ("happened", "negated"):
        return -1
    return 1 if status is not None and time.bound in ("until", "before") else 0


def _open_clause(
    flat: str, line: Line, time: Expression, events: Sequence[Span], event: Span | None
) -> re.Match[str] | None:
    """The word that opens the subordinate clause in which the time stands."""
    start = max(line.start, time.start - REACH)
    openers = list(_OPENS_CLAUSE.finditer(flat, start, time.start))
    if not openers or _CLOSES_CLAUSE.search(flat, openers[-1].end(), time.start):
        return None
    opener = openers[-1]
    verbs = [e for e in events if start <= e.start < time.start and not is_noun(flat, e)]
    in_subject = not any(verb.start < opener.start() for verb in verbs)
    if opener["that"] and not in_subject:
        return None  # What "police said that" reports is the story.
    if opener["sequence"] and opener.start() == line.start:
        return None  # "After we landed on Tuesday, ..."
    # In "a flag that we added blocked it at 10:00" the second verb is the main clause's.
    resumed = (
        in_subject
        and event in verbs[1:]
        and not re.search(r"\b(?:and|to)\b", flat[verbs[0].end : verbs[-1].start])
    )
    return None if resumed else opener
