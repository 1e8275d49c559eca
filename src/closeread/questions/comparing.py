"""Whether something happened, whether it came before or after something, and which came first."""

from collections.abc import Sequence
from dataclasses import replace

from closeread.chronology.chronology import Chronology, Relation, Verdict
from closeread.chronology.results import Entry
from closeread.english.lexicon import stems
from closeread.questions.denials import denies, find_denial
from closeread.questions.finding import Finder, Found
from closeread.questions.matching import Match
from closeread.questions.outcomes import Result, label, not_found, quote_of, shortened, unknown
from closeread.questions.queries import Phrase, Whether, WhichFirst
from closeread.questions.times import AskedTime, day_of, interval
from closeread.temporal.results import Reply
from closeread.text.words import find_words, stem

# A "yes" needs this `fit` and this `wording`; with the whole wording, it outweighs a denial.
_PLAIN, _MOST, _WHOLE = 0.9, 0.6, 0.85
_STARTS = stems("begin start commence onset")
_OPEN = "The text leaves their order open."
_NOT_SO = {"negated": "No: the text says that it did not happen", "future": "No: it is yet to come"}


def sides_of(chronology: Chronology, anchor: Entry) -> dict[str, Verdict]:
    """How each entry starts in relation to `anchor`, by id; open ones are left out.

    Where the anchor has an end of its own, "after" means after that end.
    """
    event, network = chronology.event(anchor), chronology.solution.network
    relations, ends = chronology.relations(event), chronology.datings[anchor.id].ends
    earlier = dict(network.reached(2 * event.number + 1, forward=False))
    sides = {}
    for entry in chronology.entries:
        other = chronology.event(entry)
        verdict = relations.get(other)
        if verdict and verdict.relation == "after" and anchor.lasts and ends and ends.low:
            low = interval(chronology, entry, ends.axis).low
            if 2 * other.number in earlier:
                verdict = replace(verdict, relation="during")
            elif low and low.seconds < ends.low.seconds:
                verdict = None
        if verdict:
            sides[entry.id] = verdict
    return sides


def _order(chronology: Chronology, one: Match, other: Match) -> Relation | None:
    if one.entry is not other.entry:
        side = sides_of(chronology, other.entry).get(one.entry.id)
        if side is None and (back := sides_of(chronology, one.entry).get(other.entry.id)):
            return "after" if back.relation == "before" else "before"
        return side.relation if side else None
    # One row may tell several things: "she was intubated and moved to the ward".
    ours, theirs = (chronology.solution.event_of[match.mention] for match in (one, other))
    verdict = chronology.relations(theirs).get(ours)
    return verdict.relation if verdict else None


def which_first(query: WhichFirst, finder: Finder) -> Result:
    found = finder.find_all(query.options)
    matches = [one.best for one in found if one.best]
    if len(matches) < len(found):
        return not_found(found)
    chronology, places = finder.matcher.chronology, finder.matcher.places

    def precedes(one: Match, other: Match) -> bool:
        return (
            _order(chronology, one, other) == "before" or _order(chronology, other, one) == "during"
        )

    for option, match in zip(query.options, matches, strict=True):
        others = sorted(
            (one for one in matches if one is not match), key=lambda m: places[m.entry.id]
        )
        if all(precedes(one, match) if query.last else precedes(match, one) for one in others):
            ordered = [*others, match] if query.last else [match, *others]
            told = ", then ".join(label(one.entry) for one in ordered)
            text = f"{option.text[0].upper()}{option.text[1:]}: {told}."
            return Result(
                reply=Reply(text=text, evidence=list(map(quote_of, ordered))), found=found
            )
    return unknown(_OPEN, found)


def happened(event: Phrase, finder: Finder) -> Result:
    """ "Yes" needs the text to say so, and "no" needs it to say that it did not."""
    found, index = finder.find(event, real=False), finder.matcher.index
    match, search = found.best, index.search(event.text)
    if match and match.mention.status in _NOT_SO:
        return _verdict(False, f"{_NOT_SO[match.mention.status]}: {label(match.entry)}.", [found])
    if match and denies(index, search, finder.matcher.passage_of(match.mention)):
        return _verdict(False, f"No: {label(match.entry)}.", [found])
    is_sure = match is not None and match.mention.status != "uncertain"
    is_plain = is_sure and match and match.fit >= _PLAIN and match.wording >= _MOST
    is_settled = finder.picked or (is_plain and match and match.wording >= _WHOLE)
    if not is_settled and (passage := find_denial(index, search)):
        quote = passage.quote()
        reply = Reply(text=f'No: "{shortened(quote.text)}"', evidence=[quote], verdict=False)
        return Result(reply=reply)
    if match is None:
        return not_found([found])
    if not is_plain:
        return unknown("The text speaks of something like it, but does not say so.", [found])
    return _verdict(True, f"Yes: {label(match.entry)}.", [found])


def whether(query: Whether, finder: Finder) -> Result:
    """Of two events."""
    assert query.other is not None
    found = finder.find_all([query.event, query.other])
    matches = [one.best for one in found if one.best]
    if len(matches) < len(found):
        return not_found(found)
    event, other = matches
    if event.mention.status in _NOT_SO and other.mention.status == "happened":
        return _verdict(False, f"{_NOT_SO[event.mention.status]}: {label(event.entry)}.", found)
    chronology = finder.matcher.chronology
    if query.relation == "same day":
        days = [day_of(chronology, match.entry) for match in matches]
        if not (days[0] and days[1]) or days[0][0] != days[1][0]:
            return unknown("The text does not give the day of both.", found)
        same = days[0] == days[1]
        told = f"{label(event.entry)} and {label(other.entry)}"
        return _verdict(same, f"{'Yes' if same else 'No'}: {told}.", found)
    order = _order(chronology, event, other)
    if order is None:
        return unknown(_OPEN, found)
    holds = order == query.relation
    if query.relation == "during" and not holds:
        if order == "before" and _order(chronology, other, event) == "during":
            holds = True  # It began earlier and was still going on.
        elif order == "after" and query.connective and query.connective.text.lower() == "when":
            holds = False  # It had not yet begun.
        elif not (event if order == "before" else other).entry.lasts:
            told = f"{label(event.entry)} began {order} {label(other.entry)}"
            return unknown(f"{told}, and the text does not say when the earlier one ended.", found)
    holds |= (query.relation, order) == ("after", "during") and names_a_start(query.other.text)
    told = f"{label(event.entry)} came {order} {label(other.entry)}"
    return _verdict(holds, f"{'Yes' if holds else 'No'}: {told}.", found)


def whether_then(query: Whether, time: AskedTime, finder: Finder) -> Result:
    """Of an event and a time. Any one of several like events can make it true."""
    assert query.other is not None
    found = finder.find(query.event, real=False)
    if found.best is None:
        return happened(query.event, finder)
    wanted = "during" if query.relation == "same day" else query.relation
    matches = [found.best, *([] if finder.picked else found.rivals)]
    sides = time.sides()
    for match in matches:
        verdict = sides.get(match.entry.id)
        if verdict and verdict.relation == wanted and match.mention.status != "uncertain":
            taken = Found(found.phrase, match, [one for one in matches if one is not match])
            opening = _NOT_SO.get(match.mention.status, "Yes")
            return _verdict(opening == "Yes", f"{opening}: {label(match.entry)}.", [taken])
    if found.best.entry.id in sides or found.best.mention.status == "negated":
        return _verdict(False, f"No: {label(found.best.entry)}.", [found])
    return unknown(f"The text does not say how it lies to {query.other.text}.", [found])


def names_a_start(words: str) -> bool:
    """As "the outage began" does, so that what happened during the outage came after it."""
    return not {stem(word.text) for word in find_words(words)}.isdisjoint(_STARTS)


def _verdict(verdict: bool, text: str, found: Sequence[Found]) -> Result:
    evidence = [quote_of(one.best) for one in found if one.best]
    return Result(reply=Reply(text=text, evidence=evidence, verdict=verdict), found=found)
