"""What rules can tell about a question: its relation words, its event phrase and its kind."""

import re
from dataclasses import dataclass
from typing import Literal

from closeread.text.spans import Span
from closeread.text.words import find_words, stem

# Appendix A.1 of the paper. Its "don't" is "do" and "not" once the contraction is opened.
_DICTIONARY = """before after while not future might happen will may have begin but finish continue
do start eventually during likely needs occur take place lead when prior same time end ongoing now
past since already expect go fail around once be"""
_RELATION_STEMS = frozenset(map(stem, _DICTIONARY.split()))
_CONTRACTED = {"t": "not", "won": "will", "ll": "will", "ve": "have"}

Direction = Literal["before", "after", "during"]
Modality = Literal["actual", "future", "uncertain", "negated"]
Tense = Literal["finished", "past", "ongoing", "future"]

_CONNECTIVE = re.compile(
    r"""\b(?:
      (?P<before>before|prior\s+to|earlier\s+than|ahead\s+of|preced(?:e[ds]?|ing)|until|till
        |le(?:d|ads?|ading)\s+(?:up\s+)?to|by\s+the\s+time|in\s+the\s+(?:run|lead)[-\s]up\s+to)
      |(?P<after>after|since|follow(?:ed|s|ing)?|later\s+than|subsequent\s+to|once
        |in\s+the\s+wake\s+of|as\s+a\s+result\s+of|now\s+that)
      |(?P<during>during|while|whilst|when|throughout|as|simultaneously\s+with
        |(?:at|around)\s+(?:about\s+)?the\s+(?:same\s+)?time(?:\s+(?:as|that|of))?)
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
_QUALIFIER = re.compile(r",?\s+(?:but|and\s+(?:is\s+|are\s+)?still)\b|[\s?.!]*$", re.IGNORECASE)
_MODALITIES: tuple[tuple[Modality, re.Pattern[str]], ...] = (
    ("negated", re.compile(r"\b(?:not|never|fail\w*)\b|n['’]t\b")),
    ("uncertain", re.compile(r"\b(?:might|may|could|would|should|possibly|probably|likely)\b")),
    ("future", re.compile(r"\b(?:will|going to|future|planned|scheduled)\b")),
)
_OTHER_QUESTION = re.compile(
    r"\W*(?:who|whom|whose|where|why|how|is|are|was|were|do|does|did|has|have|had)\b"
    r"|\W*(?:when|(?:at )?what (?:time|date|day))\b(?!.*\b(?:what|which)\b)",
    re.IGNORECASE,
)
_TEMPORAL_CUE = re.compile(
    r"""\b(?:happ?en|occ?ur|event|beg[aiu]n|start|finish|end|continu|ongoing|going\ on|underway
      |t(?:ake|akes|aken|aking|ook)\ place|caus|result|next|first|last|now|then|past|future|plan
      |expect|still|already|afterward|beforehand|meanwhile|earlier|later)""",
    re.IGNORECASE | re.VERBOSE,
)
_EVENTS = r"(?:what|which)(?: events?)?"
_TENSES: tuple[tuple[Tense, re.Pattern[str]], ...] = (
    ("finished", re.compile(rf"{_EVENTS} (?:has|have) (?:already )?(?:finished|ended)")),
    ("past", re.compile(rf"{_EVENTS} (?:has|have) already happened")),
    ("ongoing", re.compile(rf"{_EVENTS} (?:has|have) begun but (?:has |have )?not finished")),
    ("ongoing", re.compile(rf"{_EVENTS} (?:is|are) (?:happening now|still going on|ongoing)")),
    ("future", re.compile(rf"{_EVENTS} will happen in the future")),
)


@dataclass(frozen=True, kw_only=True)
class ParsedQuestion:
    text: str
    direction: Direction | None
    connective: Span | None
    modality: Modality
    event_phrase: Span | None  # what follows the connective: "the outage"
    tense: Tense | None  # set for TORQUE's warm-up questions

    @property
    def is_temporal(self) -> bool:
        """Whether events can answer it, which they can't for "Who fixed it after the outage?"."""
        if _OTHER_QUESTION.match(self.text):
            return False
        cued = self.direction or self.modality != "actual" or _TEMPORAL_CUE.search(self.text)
        return bool(cued)

    @property
    def kind(self) -> str:
        if self.tense:
            return "warm-up"
        if not self.direction:
            return "other"
        return self.direction if self.modality == "actual" else self.modality


def parse_question(question: str) -> ParsedQuestion:
    connective = _CONNECTIVE.search(question)
    direction: Direction | None = None
    phrase, frame = None, question
    if connective:
        direction = (
            "before" if connective["before"] else "after" if connective["after"] else "during"
        )
        phrase = _event_phrase(question, connective)
    if phrase:
        frame = question[: phrase.start] + question[phrase.end :]
    plain = " ".join(word.text.lower() for word in find_words(question))
    return ParsedQuestion(
        text=question,
        direction=direction,
        connective=Span.of(question, *connective.span()) if connective else None,
        modality=next((name for name, cue in _MODALITIES if cue.search(frame.lower())), "actual"),
        event_phrase=phrase,
        tense=next((name for name, form in _TENSES if form.fullmatch(plain)), None),
    )


def _event_phrase(question: str, connective: re.Match[str]) -> Span | None:
    start = len(question) - len(question[connective.end() :].lstrip())
    # "After the outage, what happened?" names its event first.
    fronted = re.compile(r",?\s+(?:what|which)\b", re.IGNORECASE).search(question, start)
    stop = fronted if fronted and connective.start() == 0 else _QUALIFIER.search(question, start)
    end = stop.start() if stop else len(question)
    return Span.of(question, start, end) if find_words(question[start:end]) else None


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
