"""A question about what lies between two events, put as those that the network knows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from closeread.temporal.questions import has_connective
from closeread.temporal.results import Answer
from closeread.text.spans import Span
from closeread.text.words import find_words
from closeread.timeline.answering import is_time_phrase

_FRAME = r"""(?P<frame>(?:what|which)\b[\w\s'’]{0,40}?
    \b(?:happ?en(?:s|ed|ing)?|occ?urr?(?:s|ed)?|t(?:ook|akes?|aken)\s+place|(?:went|going)\s+on
      |c[ao]mes?)(?:\s+to(?:\s+\w+){1,3}?)?)"""
_ENDS = r"(?P<between>(?:in\s+)?between)\s+(?P<ends>.*\w)"
# Only beside the verb: in "after the talks between A and B", it joins no events.
_FORMS = [
    re.compile(pattern, re.IGNORECASE | re.VERBOSE | re.DOTALL)
    for pattern in (rf"\W*{_FRAME}\s+{_ENDS}\W*", rf"\W*{_ENDS}\W*,\s+{_FRAME}\W*")
]
_SHARED_HALF_DAY = re.compile(r"^(\d\d?)( and [\d:.]+ ?([ap])\.?m)$", re.IGNORECASE)
_AND = re.compile(r"\s+and\s+(?=(the|an?|his|her|their|our|my|its|when)\b)?", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Between:
    question: str
    frame: str
    connective: Span
    ends: tuple[Span, Span]
    time_range: str | None

    @classmethod
    def of(cls, question: str) -> "Between | None":
        found = next(filter(None, (form.fullmatch(question) for form in _FORMS)), None)
        joins = list(_AND.finditer(question, *found.span("ends"))) if found else []
        if not found or not joins or has_connective(question):
            return None
        # In "the search and rescue and the inquest", the second event starts with its own "the".
        join = next((one for one in joins if one[1]), joins[0])
        start, end = found.span("ends")
        whole = "between " + _SHARED_HALF_DAY.sub(r"\1 \3m\2", found["ends"])
        return cls(
            question=question,
            frame=found["frame"],
            connective=Span.of(question, *found.span("between")),
            ends=(Span.of(question, start, join.start()), Span.of(question, join.end(), end)),
            time_range=whole if is_time_phrase(whole) else None,
        )

    def parts(self) -> list[str]:
        if self.time_range:
            return [f"{self.frame} during {self.time_range}?"]
        ways = ("after", "before")
        halves = [f"{self.frame} {way} {end.text}?" for end in self.ends for way in ways]
        return [*halves, self.question]

    def combine(self, answers: Sequence[Answer]) -> Answer:
        """From the answers to `parts`. The two events may be named in either order."""
        answer = replace(
            answers[0],
            question=self.question,
            relation=self.connective.text,
            relation_words=_words(self.connective),
            event_words=_words(Span.of(self.question, self.ends[0].start, self.ends[1].end)),
            other_anchors=[],
        )
        if self.time_range:
            return answer
        after_first, before_first, after_second, before_second, plain = answers
        if not (after_first.anchor or before_second.anchor) and plain.events:
            return plain  # As in "between Peru and Chile", the two are no events.
        warnings = []
        for end, part in zip(self.ends, (after_first, before_second), strict=True):
            if part.outcome == "anchor_not_found":
                missing = f"the text has no event that fits {end.text!r}"
                return replace(
                    answer, events=[], anchor=None, outcome=part.outcome, warnings=[missing]
                )
            if part.anchor and part.other_anchors:
                warnings.append(
                    f"several events fit {end.text!r}, and the one at {part.anchor.start} was "
                    "taken: to pick another, ask 'after' and 'before' apart"
                )
        for lower, upper in ((after_first, before_second), (after_second, before_first)):
            scores = {event.start: event.score for event in upper.events}
            events = [
                replace(event, score=min(event.score, scores[event.start]))
                for event in lower.events
                if event.start in scores
            ]
            if events:
                break
        return replace(
            answer, events=events, outcome="answered" if events else "none", warnings=warnings
        )


def _words(phrase: Span) -> list[Span]:
    return [
        Span(word.text, phrase.start + word.start, phrase.start + word.end)
        for word in find_words(phrase.text)
    ]
