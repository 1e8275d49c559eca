"""A question in plain English as a typed query."""

import re
from dataclasses import replace

from closeread.errors import InputError
from closeread.questions import forms, phrases
from closeread.questions.phrases import CONNECTIVE, cut, group, phrase
from closeread.questions.queries import (
    Between,
    Edge,
    Fact,
    HowLong,
    Phrase,
    Query,
    Related,
    When,
    Whether,
    WhichFirst,
)
from closeread.temporal.questions import parse_question
from closeread.text.spans import Span
from closeread.text.words import content_stems, find_words

# What is left of a question that names no event: "in the future", "that happened", "all events".
_VAGUE = content_stems(
    """future past all everything event thing happen occur finish end already far yet text document
    case story report order take place me us timeline chronology overall main key"""
)


def parse(question: str) -> Query:
    """Whatever fits no other form is a `Fact`. A question without a word raises `InputError`."""
    if not find_words(question):
        raise InputError(f"the question is empty: {question!r} has no word in it")
    asked = _without_lead_in(cut(Span(question, 0, len(question))))
    front = None
    if fronted := forms.FRONTED.fullmatch(asked.text):  # "After the fall, what happened?"
        front, rest = group(asked, fronted, "front"), group(asked, fronted, "rest")
    else:
        rest = asked
    return (
        _which_first(asked)
        or _how_long(rest, front)
        or _when(rest, front)
        or _events(rest, front)
        or _whether(rest, front)
        or Fact(asked=asked)
    )


def _without_lead_in(asked: Span) -> Span:
    """The last sentence that asks something, from its question word on."""
    if later := list(forms.LATER_QUESTION.finditer(asked.text)):
        asked = cut(asked, later[-1].end())
    lead_in = forms.LEAD_IN.match(asked.text)
    rest = cut(asked, lead_in.end() if lead_in else 0)
    return rest if find_words(rest.text) else asked


def _names_something(span: Span) -> bool:
    return bool(find_words(span.text))


def _which_first(asked: Span) -> WhichFirst | None:
    for form in (forms.WHICH_AFTER, forms.WHICH):
        if found := form.fullmatch(asked.text):
            listed = group(asked, found, "options")
            if form is forms.WHICH and (rest_of_frame := forms.UP_TO_OPTIONS.match(listed.text)):
                listed = cut(listed, rest_of_frame.end())
            options = phrases.alternatives(listed)
            if not options and re.match(r"(?i)of|between|which of", asked.text):
                options = phrases.pair(listed, "and") or ()
            if options and not forms.EITHER.search(listed.text):
                return WhichFirst(options=options, last=bool(found["last"]))
    return None


def _qualified(event: Phrase, front: Span | None) -> Phrase:
    found = front and CONNECTIVE.match(front.text)
    if not (front and found and _names_something(other := cut(front, found.end()))):
        return event
    return replace(event, beside=(phrases.direction_of(found), phrase(other)))


def _when(asked: Span, front: Span | None) -> When | None:
    found = forms.WHEN.fullmatch(asked.text)
    if not found:
        return None
    event, edge = _trimmed(group(asked, found, "event")), None
    edges: tuple[tuple[Edge, re.Pattern[str]], ...] = (("start", forms.STARTS), ("end", forms.ENDS))
    for name, form in edges:
        if (inner := form.fullmatch(event.text)) and content_stems(inner["event"] or inner["of"]):
            event, edge = group(event, inner, "event" if inner["event"] else "of"), name
    if asked.text.lower().startswith("until"):
        edge = "end"
    future = forms.FUTURE.search(asked.text) is not None
    return When(asked=asked, event=_qualified(phrase(event), front), edge=edge, future=future)


def _how_long(asked: Span, front: Span | None) -> HowLong | None:
    found = forms.HOW_LONG.fullmatch(asked.text)
    if not found or not _names_something(rest := group(asked, found, "rest")):
        return None
    gap = forms.GAP_FROM.fullmatch(rest.text)
    if gap and (ends := _ends(rest, gap)):
        return HowLong(
            asked=asked, event=ends[0], other=ends[1], connective=group(rest, gap, "connective")
        )
    if gap := forms.GAP_OPEN.fullmatch(rest.text):  # "... after the deploy did it fail?"
        both, connective = group(rest, gap, "rest"), group(rest, gap, "connective")
        joins = (phrases.main_clause(both), forms.UNTIL.search(both.text))
        for join in reversed(joins) if gap.start("connective") else joins:
            if join and (query := _gap(asked, both, join, connective)):
                return query
        return HowLong(asked=asked, event=phrase(both), connective=connective)
    length = forms.LENGTH.fullmatch(rest.text)
    event = group(rest, length, "event") if length else rest
    if front and (opening := forms.UNTIL.match(front.text)):
        other = phrase(cut(front, opening.end()))
        return HowLong(
            asked=asked, event=other, other=phrase(event), connective=group(front, opening)
        )
    if (join := forms.UNTIL.search(event.text)) and (
        query := _gap(asked, event, join, group(event, join))
    ):
        return query
    return HowLong(asked=asked, event=phrase(event))


def _gap(asked: Span, both: Span, join: re.Match[str], connective: Span) -> HowLong | None:
    first, second = cut(both, 0, join.start()), cut(both, join.end())
    if not (_names_something(first) and _names_something(second)):
        return None
    if length := forms.LENGTH.fullmatch(second.text):
        second = group(second, length, "event")
    return HowLong(
        asked=asked,
        event=phrase(_trimmed(first)),
        other=phrase(_trimmed(second)),
        connective=connective,
    )


def _ends(within: Span, found: re.Match[str]) -> tuple[Phrase, Phrase] | None:
    joined_by = "and" if found["connective"].lower() == "between" else "to"
    return phrases.pair(group(within, found, "ends"), joined_by)


def _trimmed(event: Span) -> Span:
    """Without the "happen" of "Did the X-ray happen", which names nothing."""
    found = forms.IDLE.fullmatch(event.text)
    return group(event, found, "event") if found else event


def _whether(asked: Span, front: Span | None) -> Whether | None:
    found = forms.WHETHER.fullmatch(asked.text)
    if not found or not _names_something(rest := group(asked, found, "rest")):
        return None
    auxiliary = (found["auxiliary"] or "").lower()
    for form in (forms.EITHER, forms.SAME_DAY, CONNECTIVE, forms.AS_OF):
        join = form.search(rest.text)
        if not join:
            continue
        event, other = cut(rest, 0, join.start()), cut(rest, join.end())
        if not (_names_something(event) and _names_something(other)):
            continue
        query = Whether(
            event=phrase(_trimmed(event)),
            other=phrase(_trimmed(other)),
            connective=group(rest, join),
        )
        if form is CONNECTIVE:
            return replace(query, relation=phrases.direction_of(join))
        if form is forms.AS_OF:  # "Had it been sold when the suit was filed?"
            done = auxiliary.startswith("had") or "already" in event.text.lower()
            return replace(query, relation="before" if done else "during")
        if form is forms.EITHER:
            return replace(query, relation="after" if join[0].lower()[0] == "a" else "before")
        return replace(query, relation="same day")
    if front and (opening := CONNECTIVE.match(front.text)):
        return Whether(
            event=phrase(_trimmed(rest)),
            relation=phrases.direction_of(opening),
            other=phrase(cut(front, opening.end())),
            connective=group(front, opening),
        )
    return Whether(event=phrase(_trimmed(rest)))


def _events(asked: Span, front: Span | None) -> Related | Between | None:
    frame = forms.LISTING.match(asked.text)
    if not frame:
        return None
    named = "actor" if frame["actor"] else "patient" if frame["patient"] else None
    about = phrase(group(asked, frame, named)) if named else None
    parsed = parse_question(asked.text)
    planned = re.search(r"(?i)\b(?:planned|scheduled|expected)\b", frame[0])
    modality = "future" if planned else parsed.modality
    tail = cut(asked, frame.end())
    for part in filter(None, (front, tail)):
        found = forms.RANGE.search(part.text)
        # In "after the talks between A and B", it joins no events.
        if found and not CONNECTIVE.search(part.text) and (ends := _ends(part, found)):
            connective = group(part, found, "connective")
            whole = cut(part, found.start())
            return Between(
                ends=ends, whole=whole, connective=connective, modality=modality, about=about
            )
    query = Related(modality=modality, about=about)
    opening = asked
    for part in filter(None, (asked, front)):
        reading = parsed if part is asked else parse_question(f"{part.text}, what")
        if reading.direction and reading.event_phrase and reading.connective:
            anchor = cut(part, reading.event_phrase.start, reading.event_phrase.end)
            query = replace(
                query,
                anchor=Phrase(anchor, anchor.text),
                direction=reading.direction,
                connective=cut(part, reading.connective.start, reading.connective.end),
                about=None if about and about.span.overlaps(anchor) else about,
            )
            if part is asked:
                opening = cut(asked, 0, reading.connective.end)
            break
    else:
        time = front or tail  # "this morning", "on POD 2", "in the ambulance"
        if link := forms.PREPOSITION.search(time.text):
            query = replace(query, connective=group(time, link))
            time = cut(time, link.end())
        elif frame["things"] and not front:  # "What changes were made to the config?"
            return None
        if content_stems(forms.ONGOING.sub("", forms.ONLY.sub("", time.text))) - _VAGUE:
            query = replace(query, anchor=Phrase(time, time.text))
            opening = asked if front else cut(asked, 0, time.start - asked.start)
    only = forms.ONLY.search(opening.text.replace(about.text, "") if about else opening.text)
    return replace(
        query,
        only=None if not only else "first" if only["first"] else "last",
        ongoing=bool(forms.ONGOING.search(opening.text)),
        modality="actual" if parsed.tense == "ongoing" else modality,
    )
