"""What the words round an event tell without a parser: its clause, a phrase for it, a negation."""

import re
from collections.abc import Sequence

from closeread.text.spans import Span

REACH = 160  # How far from an event or a time these rules look, in characters.

BREAK = re.compile(
    r"""[;()\[\]|"“”—–]|[,:](?!\d)|\s-\s
      |\b(?:and|but|or|so|then|after|before|while|whilst|when|whenever|where|whereas|because
        |although|though|until|since|once|if|unless|which|who|whom|whose|following|during|despite
        |that(?!\s+(?:same|day|night|morning|afternoon|evening|week|month|year)\b)
        |(?<!such\s)as(?=\s+(?:the|he|she|it|they|we|I)\b))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PREPOSITIONS = "of to in on at by for from with into onto over under about as than between near"
_DETERMINERS = "the a an his her its their our my your this these those"
_AUXILIARIES = "is are was were be been being has have had do does did will would may might could"
_FUNCTION_WORDS = frozenset(f"{_PREPOSITIONS} {_DETERMINERS} {_AUXILIARIES}".split())
_DANGLING = _FUNCTION_WORDS | {
    "around",
    "approximately",
    "early",
    "late",
    "shortly",
    "just",
    "some",
    "less",
    "more",
}
_HELPER = r"(?:be|been|being|have|had|get|got|yet|ever|even|once|\w+ly|able\s+to|manage\s+to)"
_NEGATED = re.compile(
    rf"""(?:\b(?:not|never|cannot|no\s+longer|without|neither|nor|nobody|no[-\s]one|nothing)|n['’]t
        |\b(?:fail(?:s|ed)?|refus(?:es|ed)|declined|unable|forgot|neglected)\s+to)
        \s+(?:(?:{_HELPER}|was|were|has)\s+){{0,3}}$
      |\b(?:no|without(?:\s+any?)?)\s+(?:(?:further|more|other|new|signs?\s+of|evidence\s+of)\s+)?$
      |\b(?:no|none\s+of\s+the|neither)\s+(?!sooner|fewer|less|more\s+than|doubt)(?:[\w-]+\s+){{1,2}}
        (?:was|were|has|have|had)\s+(?:{_HELPER}\s+){{0,2}}$
      |\b(?:(?:never|not)\s+(?:lost|had|suffered)|denie[sd]\s+any)\s+(?:an?y?\s+)?$""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_A_DENIAL = re.compile(
    r"\bnot\s+(?:only|merely|surprisingly|unexpectedly)\s"
    r"|\b(?:should|would|could)(?:\s+not|\s+never|n['’]t)\s+have\s"  # It did happen.
    r"|(?:^|\b(?:and|that|but)\s+|,\s*)had\s+(?:(?!not|never)\w+\s+){1,3}not\s",
    re.IGNORECASE,
)
_ONLY_LATE = re.compile(r"[^,;.]{0,60}?\b(?:until|till)\b")
_PAST_PERFECT = re.compile(
    r"(?:\b(?:had|having)|['’]d)\s+(?:(?:not|been|\w+ly|already|first|also|just|never)\s+){0,3}$"
)
_NOUN = re.compile(rf"(?:\b(?:{'|'.join(_DETERMINERS.split())}|of)|['’]s)\s+$", re.IGNORECASE)
_DENIAL = re.compile(r"no|not|never|nobody|none|neither|without|\w+n['’]t", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:[-*+•#_ ]|\d{1,3}\.\s)+")
_WORDS_BEFORE, _WORDS_AFTER = 6, 4


def is_negated(flat: str, event: Span, sentence: Span) -> bool:
    """ "Did not reach" is; "did not reach the village until Saturday" is not."""
    before = flat[max(sentence.start, event.start - 60) : event.start]
    cue = _NEGATED.search(before)
    if cue is None or _NOT_A_DENIAL.search(before[-36:]):
        return False
    return not _ONLY_LATE.match(flat, event.end, sentence.end)


def is_past_perfect(flat: str, event: Span) -> bool:
    return _PAST_PERFECT.search(flat[max(0, event.start - 40) : event.start]) is not None


def is_noun(flat: str, event: Span) -> bool:
    return _NOUN.search(flat[max(0, event.start - 8) : event.start]) is not None or bool(
        re.search(r"(?:tion|sion|ment|ance|ure|ery|age)s?$", event.text)
    )


def phrase(
    flat: str, event: Span, sentence: Span, times: Sequence[tuple[int, int]], previous: Span | None
) -> str:
    """A few words of the event's own clause, without the stated times in `times`.

    A noun leaves the `previous` event its own words: "an inquiry", not "he ordered an inquiry".
    """
    start, end = max(sentence.start, event.start - REACH), min(sentence.end, event.end + REACH)
    for time_start, time_end in times:
        if time_end <= event.start and not re.match(r"['’]s", flat[time_end : time_end + 2]):
            start = max(start, time_end)
        elif time_start >= event.end:
            end = min(end, time_start)
    before = BREAK.split(flat[start : event.start])[-1]
    if previous and previous.end >= event.start - len(before) and _is_plain_noun(before):
        before = before.split()[-1] + " "
    after = BREAK.split(flat[event.end : end])[0]
    # What touches the event stays with it: the "'s" of "the outage's cause".
    left = (before + "\0").split()
    right = ("\0" + after).split()
    words = [
        *_trimmed_left(left[:-1]),
        left[-1][:-1] + " ".join(event.text.split()) + right[0][1:],
        *_trimmed_right(right[1:]),
    ]
    return _LIST_MARK.sub("", " ".join(words)).rstrip(".!?…*_ ") or event.text


def _is_plain_noun(before: str) -> bool:
    words = before.lower().split()
    denied = any(_DENIAL.fullmatch(word) or word.startswith("denie") for word in words)
    return bool(words) and words[-1] in ("a", "an", "the") and not denied


def _trimmed_left(words: list[str]) -> list[str]:
    if len(words) <= _WORDS_BEFORE:
        return words
    # A cut phrase reads best from the start of a noun phrase, and must not lose its negation.
    tail = range(len(words) - _WORDS_BEFORE, len(words))
    cut = next((index for index in tail if words[index].lower() in _DETERMINERS.split()), None)
    if cut is None:
        cut = tail[0] + (words[tail[0]] in _FUNCTION_WORDS)
    denial = next((i for i in reversed(range(cut)) if _DENIAL.fullmatch(words[i])), None)
    if denial is None:
        return words[cut:]
    return words[denial:] if cut - denial <= 2 else [words[denial], "…", *words[cut:]]


def _trimmed_right(words: list[str]) -> list[str]:
    if len(words) > _WORDS_AFTER + 1:
        cuts = [
            i for i, word in enumerate(words[: _WORDS_AFTER + 2]) if word in _PREPOSITIONS.split()
        ]
        words = words[: cuts[-1] if cuts and cuts[-1] else _WORDS_AFTER]
    while words and words[-1].lower() in _DANGLING:
        words = words[:-1]
    return words
