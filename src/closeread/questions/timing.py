"""When an event happened: on the calendar, or in the text's own words."""

from dataclasses import replace

from closeread.chronology.chronology import Chronology
from closeread.chronology.results import Bounds
from closeread.documents.document import Quote
from closeread.questions.endings import names_an_end, start_and_end
from closeread.questions.facts import extract, extract_at
from closeread.questions.finding import Finder, Found, dated
from closeread.questions.matching import Match
from closeread.questions.outcomes import Result, not_found, quote_of, unknown
from closeread.questions.queries import When
from closeread.questions.times import day_of, time_in
from closeread.temporal.results import Reply
from closeread.text.patterns import lazy_regex
from closeread.timex.periods import describe, iso
from closeread.timex.values import Time

_NOTES = {"future": " (yet to come)", "uncertain": " (if it happened)"}
_RELATIVE = lazy_regex(
    r"(?i)(?:\w+ ){0,3}?(?:after|before|during|while|when|upon|on|at|following|prior)"
    r"(?: [^ ,]+){1,9}"
)
_SURE, _SURE_IF_FOUND = 0.9, 0.5
_NO_BOUNDS = Bounds(None, None)


def when(query: When, finder: Finder) -> Result:
    found = finder.find(query.event, asked=query.asked.text, real=not query.future)
    if not finder.picked and query.edge != "end":
        found = dated(found)
    if (match := found.best) is None:
        return (not found.rivals and _from_anywhere(query, finder, [])) or not_found([found])
    if match.mention.status == "negated":
        reply = Reply(text="The text says that it did not happen.", evidence=[quote_of(match)])
        return Result(outcome="none", reply=reply, found=[found])
    chronology = finder.matcher.chronology
    if query.edge == "end":
        if reply_to_end := _end(chronology, match):
            return Result(reply=reply_to_end, found=[found])
        if both := start_and_end(found, finder.matcher):
            match, found = both[1], Found(found.phrase, both[1])
        elif not names_an_end(match):
            return _in_its_words(query, found, match, finder) or unknown(
                "The text does not say when it ended.", [found]
            )
    entry = match.entry
    if entry.dated_by in (None, "bounded"):
        if result := _in_its_words(query, found, match, finder):
            return result
        if result := _from_anywhere(query, finder, [found]):
            return result
        if not day_of(chronology, entry):
            bounds = f" By the order of events it was {entry.when}." if entry.when else ""
            result = unknown(f"The text gives it no date.{bounds}", [found])
            assert result.reply is not None
            return replace(result, reply=replace(result.reply, **vars(entry.begins or _NO_BOUNDS)))
    text, stated = entry.when, _stated(chronology, match)
    if stated and not entry.begins and (words := " ".join(stated.text.split())) not in text:
        text = words if entry.dated_by != "context" else text
    reply = Reply(
        text=text + _NOTES.get(entry.status, ""),
        evidence=_with_time(quote_of(match), stated),
        **vars(entry.begins or (entry.ends if entry.lasts else None) or _NO_BOUNDS),
    )
    return Result(reply=reply, found=[found])


def _from_anywhere(query: When, finder: Finder, found: list[Found]) -> Result | None:
    """A time that the extractive reader is sure of, where no entry gives one."""
    extracted = None if finder.picked else extract(query.asked.text, finder.matcher)
    if extracted is None or extracted.score < (_SURE_IF_FOUND if found else _SURE):
        return None
    time = time_in(finder.matcher.chronology, extracted.words)
    if time is None:
        return None
    reply = Reply(text=extracted.text, evidence=[extracted.passage], **vars(_bounds(time)))
    return Result(reply=reply, found=found)


def _bounds(time: Time | None) -> Bounds:
    if time is None or time.period is None:
        return _NO_BOUNDS
    earliest, latest = iso(time.period)[0], iso(time.until or time.period)[1]
    if time.relation in ("before", "by"):
        return Bounds(None, latest)
    return Bounds(earliest, None if time.relation == "after" else latest)


def _end(chronology: Chronology, match: Match) -> Reply | None:
    """Where the entry has an end of its own, or a start and a length."""
    event, claim = chronology.event(match.entry), chronology.datings[match.entry.id].claim
    stop = next((at for at in event.dates if at.point.is_end and at.dated_by != "bounded"), None)
    if stop:
        period = stop.period
    elif claim and event.length:
        start, seconds = claim.period, event.length.seconds
        period = replace(start, start=start.start + seconds, end=start.end + seconds)
    else:
        return None
    earliest, latest = iso(period)
    return Reply(
        text=describe(period), evidence=[quote_of(match)], earliest=earliest, latest=latest
    )


def _stated(chronology: Chronology, match: Match) -> Quote | None:
    claim = chronology.datings[match.entry.id].claim
    if claim is None or claim.time is None:
        return None
    return claim.point.mention.document.quote(claim.time.span.start, claim.time.span.end)


def _with_time(quote: Quote, time: Quote | None) -> list[Quote]:
    is_inside = time and time.source == quote.source and quote.start <= time.start < quote.end
    return [quote, time] if time and not is_inside else [quote]


def _in_its_words(query: When, found: Found, match: Match, finder: Finder) -> Result | None:
    """As "on admission" or "during the night" answer, though they give no entry a date."""
    extracted = extract_at(query.asked.text, match.mention, finder.matcher)
    if extracted is None:
        return None
    words, time = extracted.words, time_in(finder.matcher.chronology, extracted.words)
    if not (time or _RELATIVE.fullmatch(extracted.text)):
        return None
    bounds = _bounds(time)
    if bounds == _NO_BOUNDS and query.edge != "end":
        bounds = match.entry.begins or bounds
    evidence = _with_time(quote_of(match), words)
    reply = Reply(text=extracted.text, evidence=evidence, **vars(bounds))
    return Result(reply=reply, found=[found])
