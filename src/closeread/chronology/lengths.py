"""Claims from stated lengths of time: "lasted 45 minutes", "for three nights"."""

import re
from collections.abc import Iterator, Sequence

from closeread.chronology.claims import Lasts
from closeread.chronology.mentions import Statement
from closeread.english import lexicon
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem
from closeread.timex.values import Duration

_HEDGE = (
    r"(?:(?:about|around|approximately|roughly|nearly|almost|over|only|just|some|a total of"
    r"|more than|the next|another)\s+)*"
)
_FOR_A_LENGTH = lazy_regex(
    rf"\b(?:for|last(?:ed|s|ing)|t(?:ook|akes)|spent|(?:length|duration)\b[\w\s:*]{{0,30}}?)\s*{_HEDGE}$",
    re.IGNORECASE,
)
# The length after these is that of what they bring about.
_IMPOSING = lexicon.stems(
    "sentence order prescribe schedule adjourn extend ban suspend remand grant"
)


def length_claims(together: list[Statement], durations: Sequence[Duration]) -> Iterator[Lasts]:
    for duration in durations:
        span, sentence = duration.span, together[0].head.sentence
        text = together[0].head.document.prose
        mentions = [mention for statement in together for mention in statement.mentions]
        noun = next((one for one in mentions if 0 < one.span.start - span.end <= 1), None)
        holder = next(
            (
                one
                for one in together
                if any(one.parse.words[i].span.overlaps(span) for i in one.clause.words)
            ),
            None,
        )
        before = text[max(sentence.start, span.start - 60) : span.start]
        introduced = _FOR_A_LENGTH.search(before) or span.text.lower().startswith(("for ", "last"))
        if noun and noun.is_noun and not introduced:
            mention = noun  # "a two-hour operation"
        elif holder and introduced and stem(holder.head.span.text) not in _IMPOSING:
            mention = holder.head
        else:
            continue
        yield Lasts(
            mention=mention,
            seconds=duration.seconds,
            least=duration.least,
            most=duration.most,
            source="stated",
            score=0.9,
            evidence=span.text,
        )
