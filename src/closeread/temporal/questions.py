"""What rules can tell about a question: its relation words, its event phrase and its kind."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, cast

from closeread.datasets.examples import Direction as Direction
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.text.words import find_words, stem

# Appendix A.1 of the paper. Its "don't" is "do" and "not" once the contraction is opened.
_DICTIONARY = """before after while not future might happen will may have begin but finish continue
do start eventually during likely needs occur take place lead when prior same time end ongoing now
past since already expect go fail around once be"""
_RELATION_STEMS = frozenset(map(stem, _DICTIONARY.split()))
_CONTRACTED = {"t": "not", "won": "will", "ll": "will", "ve": "have"}

Modality = Literal["actual", "future", "uncertain", "negated"]
Tense = Literal["finished", "past", "ongoing", "future"]

_STRONG = lazy_regex(
    r"""\b(?:
      (?P<before>before|prior\s+to|earlier\s+than|ahead\s+of|followed\s+by|until|till
        |preced(?:e[ds]?|ing)(?!\s+by)|le(?:d|ads?|ading)\s+(?:up\s+)?to|by\s+the\s+time
        |in\s+the\s+(?:run|lead)[-\s]up\s+to)
      |(?P<after>after|since|preceded\s+by|follow(?:ed|s)?|(?<!the\ )following|later\s+than
        |subsequent\s+to|in\s+the\s+wake\s+of|as\s+a\s+(?:result|consequence)\s+of|now\s+that
        |as\s+soon\s+as)
      |(?P<during>during|while|whilst|throughout|simultaneously\s+with
        |(?:at|around)\s+(?:about\s+)?the\s+(?:same\s+)?time(?:\s+(?:as|that|of))?)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
# These words have other uses, so they count only where the question has no strong connective.
_WEAK = lazy_regex(
    r"""\b(?:(?P<after>once)|(?P<during>when|as|(?:at|on|in)(?=\s+(?:the\s+)?(?:\d|noon|midnight
      |(?-i:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Jan|Feb|Ma[ry]|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec)
    ))))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_OPPOSITE: dict[Direction, Direction] = {"before": "after", "after": "before", "during": "during"}
_QUESTION_WORD = lazy_regex(r"\b(?:what|which|who|whom|whose|where|why|how)\b", re.IGNORECASE)
_SUBJECT = lazy_regex(r"\b(?:what|which)(?: \w+)? (?:was|were|is|are|did|does|do) ", re.IGNORECASE)
_QUALIFIER = lazy_regex(r",?\s+(?:but|and\s+(?:is\s+|are\s+)?still)\b|[\s?.!]*$", re.IGNORECASE)
_THEN = lazy_regex(r"\b(?:next|afterwards?|then)\W*$", re.IGNORECASE)
# Lower case only: "May" and "Will" are a month and a name.
_MODALITIES: tuple[tuple[Modality, re.Pattern[str]], ...] = (
    ("negated", lazy_regex(r"(?i)\b(?:not(?! long)|never|fail\w* to)\b|n['’]t\b")),
    ("uncertain", lazy_regex(r"\b(?:might|may|could|would|should|possibly|probably|likely)\b")),
    ("future", lazy_regex(r"\b(?:will|going to|future|planned|scheduled)\b")),
)
_OTHER_QUESTION = lazy_regex(
    r"\W*(?:who|whom|whose|where|why|how|(?:at )?what (?:time|date|day)|when)\b"
    r"|\W*(?:is|are|was|were|do|does|did|has|have|had)\b(?! (?:there )?(?:any|some)thing)",
    re.IGNORECASE,
)
_TEMPORAL_CUE = lazy_regex(
    r"""\b(?:(?:happ?en|occ?ur|beg[aiu]n|start|finish|continu|caus|result|expect|fail)\w*|events?
      |end(?:s|ed)?|ongoing|going\ on|underway|t(?:ake|akes|aken|aking|ook)\ place|next|first|last
      |now|then|past|future|plans?|still|already|afterwards?|beforehand|meanwhile|earlier|later)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_EVENTS = r"(?:what|which)(?: events?)?"
_TENSES: tuple[tuple[Tense, re.Pattern[str]], ...] = (
    ("finished", lazy_regex(rf"{_EVENTS} (?:has|have) (?:already )?(?:finished|ended)")),
    ("past", lazy_regex(rf"{_EVENTS} (?:has|have) already happened")),
    ("ongoing", lazy_regex(rf"{_EVENTS} (?:has|have) begun but (?:has |have )?not finished")),
    ("ongoing", lazy_regex(rf"{_EVENTS} (?:is|are) (?:happening now|still going on|ongoing)")),
    ("future", lazy_regex(rf"{_EVENTS} will happen in the future")),
)


@dataclass(frozen=True, kw_only=True)
class ParsedQuestion:
    text: str
    direction: Direction | None
    connective: Span | None
    modality: Modality
    event_phrase: Span | None  # what the connective governs: "the outage"
    inverted: bool  # as in "What was followed by the outage?", a form that training lacks
    tense: Tense | None  # set for TORQUE's warm-up questions
    is_temporal: bool  # events can't answer "Who fixed it after the outage?"

    @property
    def kind(self) -> str:
        if self.tense:
            return "warm-up"
        if not self.direction:
            return "other"
        return self.direction if self.modality == "actual" else self.modality


@lru_cache(maxsize=256)
def parse_question(question: str) -> ParsedQuestion:
    connective = _STRONG.search(question) or _WEAK.search(question)
    direction: Direction | None = None
    phrase, inverted = None, False
    asking = _QUESTION_WORD.search(question)
    frame = question[asking.start() :] if asking else question  # without "Could you say"
    if connective:
        direction = cast(Direction, connective.lastgroup)
        inverted = connective.group().lower().endswith("ed by")
        phrase, frame = _split(question, connective, frame)
        subject = _SUBJECT.search(question, 0, connective.start())
        if phrase is None and subject and _is_verb(connective):  # "What did the outage lead to?"
            phrase = _phrase(question, subject.end(), connective.start())
            direction, inverted = _OPPOSITE[direction], True
        elif connective.group().lower() == "when" and _THEN.search(frame):
            direction = "after"
    cased = frame.lower() if frame.isupper() or frame.istitle() else frame
    modality: Modality = next((name for name, cue in _MODALITIES if cue.search(cased)), "actual")
    cued = direction or modality != "actual" or _TEMPORAL_CUE.search(question)
    plain = " ".join(word.text.lower() for word in find_words(question))
    return ParsedQuestion(
        text=question,
        direction=direction,
        connective=Span.of(question, *connective.span()) if connective else None,
        modality=modality,
        event_phrase=phrase,
        inverted=inverted,
        tense=next((name for name, form in _TENSES if form.fullmatch(plain)), None),
        is_temporal=bool(cued) and not _OTHER_QUESTION.match(frame),
    )


def has_connective(question: str) -> bool:
    """Whether it has a word like "before", which always speaks of order."""
    return _STRONG.search(question) is not None


def _is_verb(connective: re.Match[str]) -> bool:
    return connective.group().lower().startswith(("follow", "preced", "le"))


def _split(question: str, connective: re.Match[str], frame: str) -> tuple[Span | None, str]:
    """The event phrase, and the words that do the asking."""
    asking = _QUESTION_WORD.search(question)
    if asking and asking.start() >= connective.end():  # "After the outage, what happened?"
        later = [
            m for m in _QUESTION_WORD.finditer(question) if question[: m.start()].endswith(", ")
        ]
        if later or not _opens_main_clause(question, connective):
            start = (later[-1] if later else asking).start()
            return _phrase(question, connective.end(), start), question[start:]
        frame = question
    stop = _QUALIFIER.search(question, connective.end())
    phrase = _phrase(question, connective.end(), stop.start() if stop else len(question))
    if phrase is None:
        return None, frame
    return phrase, question[len(question) - len(frame) : phrase.start] + question[phrase.end :]


def _opens_main_clause(question: str, connective: re.Match[str]) -> bool:
    """As "List the events before ..." does, where "Right after ..." does not."""
    return len(find_words(question[: connective.start()])) > 1


def _phrase(question: str, start: int, end: int) -> Span | None:
    text = question[start:end]
    start += len(text) - len(text.lstrip())
    text = text.strip().rstrip(",")
    return Span(text, start, start + len(text)) if find_words(text) else None


def relation_words(question: str, words: list[Span]) -> list[bool]:
    """Which words are in the paper's dictionary, in any inflected form."""
    return [stem(_expanded(question, word)) in _RELATION_STEMS for word in words]


def _expanded(question: str, word: Span) -> str:
    lower = word.text.lower()
    if question[word.end : word.end + 2].lower() in ("'t", "’t"):
        return _CONTRACTED.get(lower, lower.removesuffix("n"))
    if word.start and question[word.start - 1] in "'’":
        return _CONTRACTED.get(lower, lower)
    return lower
