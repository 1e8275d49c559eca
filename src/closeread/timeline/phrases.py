"""A few words for each event that a person can read: its clause, or a noun's noun phrase."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from closeread.text.spans import Span
from closeread.timeline.wording import (
    AUXILIARIES,
    BREAK,
    DETERMINERS,
    PREPOSITIONS,
    REACH,
    find_nouns,
)

_FUNCTION_WORDS = PREPOSITIONS | DETERMINERS | AUXILIARIES
_HEDGES = {"around", "approximately", "early", "earlier", "late", "later", "shortly", "just"}
_DANGLING = _FUNCTION_WORDS | _HEDGES | {"that", "some", "less", "more"}
_PARTICLES = ("over", "on", "in", "by")  # those that are prepositions too
_DENIAL = re.compile(r"no|not|never|nobody|none|neither|without|denie[sd]|\w+n['’]t", re.IGNORECASE)
_LIST_MARK = re.compile(r"^(?:[-*+•#_ ]|\d{1,3}\.\s)+")
_EMPHASIS = re.compile(r"\*\*|`")
_THAT = re.compile(r"\s+that\s")
_WORDS_BEFORE, _WORDS_AFTER, _MODIFIERS = 6, 6, 3


def find_phrases(
    flat: str, events: Sequence[Span], sentences: Sequence[Span], times: Sequence[Span]
) -> list[str]:
    """`sentences` are those of the `events`. The stated `times` are left out of the phrases."""
    nouns = find_nouns(flat, events)
    starts = [time.start for time in times]
    phrases = []
    for index, (event, sentence) in enumerate(zip(events, sentences, strict=True)):
        first, last = (bisect_left(starts, event.start + way * REACH) for way in (-1, 1))
        before, after = _clause(flat, event, sentence, times[first:last])
        # What touches the event stays with it: the "'s" of "the outage's cause".
        *left, prefix = (before + "\0").split()
        suffix, *right = ("\0" + after).split()
        own = len(left)  # how many of the words on the left no earlier verb has
        for other in range(max(0, index - _MODIFIERS), index):
            verb = events[other]
            if not nouns[other] and verb.end > event.start - len(before):
                is_helper = verb.text.lower() in AUXILIARIES
                own = own if is_helper else len(flat[verb.end : event.start].split())
        if own < len(left) and left[-1] == "without":
            own = 1
        if nouns[index]:
            left, right = _noun_left(left, own), _noun_right(right)
        else:
            left, right = _verb_left(left[max(0, len(left) - own) :]), _verb_right(right)
            if event.text.lower() in AUXILIARIES and events[index + 1 : index + 2]:
                follows = not flat[event.end : events[index + 1].start].strip()
                right = [] if follows and not nouns[index + 1] else right
        words = [*left, prefix[:-1] + " ".join(event.text.split()) + suffix[1:], *right]
        text = _LIST_MARK.sub("", _EMPHASIS.sub("", " ".join(words)))
        phrases.append(text.rstrip(".!?*_ ") or event.text)
    return phrases


def _clause(flat: str, event: Span, sentence: Span, times: Sequence[Span]) -> tuple[str, str]:
    """The text on each side of the event, up to a stated time or the edge of its clause."""
    start, end = max(sentence.start, event.start - REACH), min(sentence.end, event.end + REACH)
    for time in times:
        if time.end <= event.start and not re.match(r"['’]s", flat[time.end : time.end + 2]):
            start = max(start, time.end)
        elif time.start >= event.end:
            end = min(end, time.start)
    # "Found" alone says nothing; "found that the room was warm" does.
    that = _THAT.match(flat, event.end, end)
    rest = that.end() if that else event.end
    after = flat[event.end : rest] + BREAK.split(flat[rest:end])[0]
    return BREAK.split(flat[start : event.start])[-1], after


def _noun_left(words: list[str], own: int) -> list[str]:
    near = range(len(words) - 1, max(len(words) - _MODIFIERS - 2, -1), -1)
    denial = next((index for index in near if _DENIAL.fullmatch(words[index])), None)
    if denial is not None:
        return words[denial:]  # "never had a fit" must not become "a fit"
    cut = len(words)
    for index in near[:own]:
        word = words[index].lower()
        if word in DETERMINERS:
            return words[index:]
        if word in _FUNCTION_WORDS or word.endswith("ed"):
            break
        cut = index
    return words[cut:]


def _noun_right(words: list[str]) -> list[str]:
    """ "Of goodwill", in "a gesture of goodwill was made"."""
    if words[:1] != ["of"]:
        return []
    kept = words[:2]
    for word in words[2 : _MODIFIERS + 1]:
        if word in _FUNCTION_WORDS or word.endswith("ed"):
            break
        kept.append(word)
    return _without_dangling(kept)


def _verb_left(words: list[str]) -> list[str]:
    if len(words) <= _WORDS_BEFORE:
        return words
    # A cut phrase reads best from the start of a noun phrase, and must not lose its negation.
    tail = range(len(words) - _WORDS_BEFORE, len(words))
    cut = next((index for index in tail if words[index].lower() in DETERMINERS), None)
    if cut is None:
        cut = tail[0] + (words[tail[0]] in _FUNCTION_WORDS)
    denial = next((i for i in reversed(range(cut)) if _DENIAL.fullmatch(words[i])), None)
    if denial is None:
        return words[cut:]
    return words[denial:] if cut - denial <= 2 else [words[denial], "…", *words[cut:]]


def _verb_right(words: list[str]) -> list[str]:
    kept = _without_dangling(words)
    # "Took over at 20:00" keeps its "over"; "left on Monday" loses its "on".
    if not kept and len(words) > 1 and words[0] in _PARTICLES and words[1] in ("at", "on", "in"):
        return words[:1]
    if words == ["over"]:
        return words
    if len(kept) <= _WORDS_AFTER:
        return kept
    cuts = [i for i in range(2, _WORDS_AFTER + 1) if kept[i] in PREPOSITIONS | AUXILIARIES]
    # "Of" binds more tightly than the others.
    cuts = [i for i in cuts if kept[i] != "of"] or cuts
    if cuts and (whole := _without_dangling(kept[: cuts[-1]])):
        return whole
    return [*_without_dangling(kept[:_WORDS_AFTER]), "…"]


def _without_dangling(words: list[str]) -> list[str]:
    while words and words[-1].lower() in _DANGLING:
        words = words[:-1]
    return words
