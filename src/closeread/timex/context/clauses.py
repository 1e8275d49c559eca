"""How a time is told: as a step of the story, or as an aside that leaves the story's day alone."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from closeread.text.patterns import lazy_regex
from closeread.timex.context.sentences import Sentence
from closeread.timex.grammar.forms import (
    Event,
    Expression,
    Neighbour,
    Offset,
    innermost,
    is_counted,
    is_narrated,
)
from closeread.timex.grammar.verbs import PARTICIPLE, PAST_VERB
from closeread.timex.grammar.vocabulary import FLAGS

PAST_PERFECT = -2

_ADVERBS = r"(?:(?:not|never|also|already|just|first|then|now|\w+ly)\s+){0,2}"
_PLANNED = r"(?:due(?!\s+to)|set|scheduled|expected|planned|booked|slated|rescheduled|postponed)"
_VERB = lazy_regex(
    rf"""(?P<future>(?:\b(?:will|shall|won['’]t|would(?!\s+have)|(?-i:may|might)(?!\s+have))|['’]ll)
        \s+{_ADVERBS}(?:be\s+)?\w+
      |\b(?:is|are|was|were|been)\s+{_ADVERBS}(?:{_PLANNED}|going\s+to|to\s+be\s+\w+)\b
      |\b(?:is|are)\s+to\b|\b(?:plans?|hopes?|intends?|expects?|planned|planning)\s+to\b
      |\b(?:{_PLANNED}|deadline)\s+(?:\w+\s+){{0,3}}?(?:for|until)\b)
    |(?P<perfect>\bhad\s+{_ADVERBS}(?:been\s+{_ADVERBS})?{PARTICIPLE})
    |(?P<present>\b(?:is|are|be)\s+{_ADVERBS}\w+)
    |(?P<past>(?<!\bthe\s)(?<!\ba\s)\b(?:(?:was|were|has|have)\s+{_ADVERBS}(?:been\s+)?{PARTICIPLE}
      |{PAST_VERB}))""",
    FLAGS,
)
_TENSES = {"future": 1, "perfect": PAST_PERFECT, "present": 0, "past": -1}
# "When" is not here: "two died when a bus crashed on Tuesday" is a story about Tuesday.
_OPENS_CLAUSE = lazy_regex(
    r"""\b(?:because|which|who|whom|whose|although|though|despite|unlike)\b|\(
      |(?<!\bis\s)(?<!\bare\s)\bdue\s+to\b
      |\b(?P<that>that)\b(?!\s+(?:same|day|night|morning|afternoon|evening))
      |\b(?P<sequence>after|before|since|following)(?=\s+\w+\s+\w+\s)""",
    FLAGS,
)
_CLOSES_CLAUSE = lazy_regex(r"[,;)](?!\d)")
_FRONTED = lazy_regex(r"\W*+(?:\w++[\s,]++){0,3}")
_NEW_CLAUSE = lazy_regex(r"(?:;|\b(?:and|but|that),?)\s+(?:on|in|at|by)\s+$", FLAGS)
_NAMES_A_THING = lazy_regex(
    r"\b(?:dated|born(?:\s+(?:on|in))?|birth|DOB|(?:decision|judgment|letter|order|report)\s+of)\W+$",
    FLAGS,
)
_PREPOSITION = lazy_regex(r"\b(?:in|during|by|until|from|since|of|throughout)\s+$", FLAGS)
_DEADLINE = lazy_regex(
    r"\b(?:(?:ha(?:s|ve)\s+(?:been\s+)?given|gives?|deadline|remain|stay)\b[^.;]*until|ha(?:s|ve)\s+until)\s+$",
    FLAGS,
)
_APPOSITION = lazy_regex(r"\s*+[,(]\s*+(?:(?:only|just|on|in|i\.e\.)\s++)?", FLAGS)
_DETERMINER = lazy_regex(r"(?:\b(?:the|an?|its|his|her|their)|['’]s)\s+$", FLAGS)
_NOUN = lazy_regex(
    rf"""\s+(?!{PAST_VERB}|(?:the|an?|he|she|we|they|it|and|or|but|at|in|on|to|for|of|with|by|from
    |when|as|after|before|that)\b)(?-i:[a-z])""",
    FLAGS,
)
_PREPOSITION_FIRST = lazy_regex(r"\W*(?:in|at|on|during)\b", FLAGS)
_REACH = 160


@dataclass(frozen=True, kw_only=True)
class Clause:
    tense: int  # PAST_PERFECT, -1 past, 1 future, 0 unknown
    fronted: bool = False  # "On Monday we ..." sets a scene
    adverbial: bool = True  # "in 1986", rather than "the 1986 plan"
    subordinate: bool = False  # "because ...", "which ...", "since Monday", "Monday's fire"
    sequence: bool = False  # "... after a bus crashed on Monday": an aside only to a story begun
    aside: bool = False
    counts: bool = True  # whether "the next day" may count from it


def read_clause(text: str, sentence: Sentence, time: Expression, known_tense: int) -> Clause:
    """The clause in which a time stands. `known_tense` is the caller's, or 0."""
    near = max(sentence.start, time.start - _REACH)
    verbs = list(_VERB.finditer(text, near, min(sentence.end, time.end + _REACH)))
    earlier = [verb for verb in verbs if verb.start() < time.start]
    later = [verb for verb in verbs if verb.start() >= time.end]
    before = text[max(near, time.start - 48) : time.start]
    opening = all(verb[0].lower() == "dated" for verb in earlier)  # "By letter dated 3 May, ..."
    fronted = opening and _FRONTED.fullmatch(text, near, time.start) is not None
    leads = opening or _NEW_CLAUSE.search(before)
    verb = later[0] if leads and later else earlier[-1] if earlier else None
    tense = _TENSES[verb.lastgroup or "present"] if verb else -(time.relation == "since")
    if known_tense > 0 or (known_tense < 0 and tense != PAST_PERFECT):
        tense = known_tense
    if _DEADLINE.search(before):
        tense = 1
    in_passing = (time.relation == "since" and not fronted) or text.startswith(("'", "’"), time.end)
    restates = _restates(text, sentence, time)
    opener = _open_clause(text, near, sentence.start, time, earlier)
    sequence = bool(opener and opener["sequence"])
    names_a_thing = _names_a_thing(before, text[time.end : time.end + 24], time, fronted=fronted)
    subordinate = in_passing or restates or names_a_thing or (opener is not None and not sequence)
    # "By Tuesday it had spread" brings the story up to Tuesday.
    out_of_time = tense in (PAST_PERFECT, 1) and not (fronted and time.relation in ("by", "until"))
    looks_back = _looks_back(time)
    return Clause(
        tense=tense,
        fronted=fronted,
        adverbial=fronted or _PREPOSITION.search(before) is not None,
        subordinate=subordinate,
        sequence=sequence,
        aside=subordinate or looks_back or out_of_time,
        counts=not (in_passing or restates or (looks_back and is_narrated(time.days))),
    )


def _names_a_thing(before: str, after: str, time: Expression, *, fronted: bool) -> bool:
    """Whether it only says which one: "the decision of 3 May", "the May 3 order"."""
    if not fronted and _NAMES_A_THING.search(before):
        return True
    attributive = _DETERMINER.search(before) and _NOUN.match(after) and not is_counted(time.days)
    return bool(attributive) and not (fronted and _PREPOSITION_FIRST.match(before))


def _restates(text: str, sentence: Sentence, time: Expression) -> bool:
    """Whether it is the gloss in "on 30 April, the day of the assault, ..."."""
    if not is_counted(time.days):
        return False
    index = bisect_left(sentence.times, time.start, key=lambda other: other.start)
    pairs = pairwise(sentence.times[max(index - 1, 0) : index + 2])
    return any(
        not (is_counted(first.days) and is_counted(second.days))
        and _APPOSITION.fullmatch(text, first.end, second.start)
        for first, second in pairs
    )


def _looks_back(time: Expression) -> bool:
    match innermost(time.days):
        case Offset(_, direction, base):
            is_age = base == Event("birth")
            return is_age or (direction < 0 and (base == "told" or isinstance(base, Event)))
        case Neighbour(sign):
            return sign.narrated and sign.steps < 0
    return False


def _open_clause(
    text: str, near: int, start: int, time: Expression, verbs: list[re.Match[str]]
) -> re.Match[str] | None:
    """The word that opens the subordinate clause in which the time stands."""
    openers = list(_OPENS_CLAUSE.finditer(text, near, time.start))
    if not openers or _CLOSES_CLAUSE.search(text, openers[-1].end(), time.start):
        return None
    opener = openers[-1]
    in_subject = not any(verb.start() < opener.start() for verb in verbs)
    if opener["that"] and not in_subject:
        return None  # What "police said that" reports is the story.
    if opener["sequence"] and opener.start() == start:
        return None  # "After we landed on Tuesday, ..."
    # In "a flag that we added blocked it at 10:00" the second verb is the main clause's.
    resumed = (
        in_subject
        and len(verbs) > 1
        and not re.search(r"\b(?:and|to)\b", text[verbs[0].end() : verbs[-1].start()])
    )
    return None if resumed else opener
