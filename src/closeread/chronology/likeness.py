"""How surely one telling repeats another, as log odds."""

import math
from collections.abc import Iterator, Mapping

from closeread.chronology.tellings import Telling, When
from closeread.chronology.weights import log_odds
from closeread.english.paraphrases import root
from closeread.timex.values import DAY, HOUR, MINUTE

NEVER = -math.inf
# Chosen on the development cases: a wrong merge gives a wrong date, a missed one only a row.
LIKE = 0.2
_DISPUTE = 2 * DAY  # Dates further apart than this belong to two events.
_UNREAL = ("negated", "future", "uncertain")
_ACCIDENTS = frozenset(map(root, ["accident", "collision"]))
_CRASHING = _ACCIDENTS | frozenset(map(root, ["crashed", "impacted"]))


def likeness(telling: Telling, other: Telling) -> float:
    if not may_repeat(telling, other):
        return NEVER
    if apart(telling, other):
        # The least that counts, so that a telling whose date agrees always wins.
        return LIKE if _is_disputed(telling, other) else NEVER
    if telling.source != other.source:
        return _across_documents(telling, other)
    odds = log_odds("same", cues_of(telling, other))
    if _agreement(telling, other) == "minute" and _predicate(telling, other) != "none":
        return max(odds, LIKE)
    # A bare "the fire" is the one that "the fire began" tells of.
    is_bare = telling.is_reference and not telling.arguments and not telling.when
    is_named = any(
        one.is_noun and one.span.text.lower() == telling.mention.span.text.lower()
        for one in other.statement.mentions
    )
    return (
        max(odds, LIKE) if is_bare and is_named and _predicate(telling, other) == "word" else odds
    )


def apart(one: Telling, other: Telling) -> bool:
    """Whether their dates can't both be those of one event."""
    return _disjoint(one.when, other.when)


def _disjoint(a: When | None, b: When | None) -> bool:
    return bool(a and b and a.axis == b.axis and (a.start >= b.end or b.start >= a.end))


def may_repeat(telling: Telling, other: Telling) -> bool:
    statuses = {
        one.mention.status if one.mention.status in _UNREAL else "" for one in (telling, other)
    }
    if len(statuses) > 1:
        return False
    if telling.labels and other.labels and telling.labels.isdisjoint(other.labels):
        return False
    if max(telling.ordinal, 1) != max(other.ordinal, 1):  # "He vomited again"
        both_dated = telling.when and other.when and not apart(telling, other)
        if not both_dated and not (telling.is_reference and not telling.ordinal):
            return False
    if _disjoint(telling.bracket or telling.when, other.bracket) or _disjoint(
        telling.bracket, other.when
    ):
        return False
    if other.is_reference and not other.when:
        return False
    if telling.source != other.source:
        return bool(telling.when or other.when)
    is_entry = telling.statement.is_stamped and telling.statement.is_main
    is_title = other.statement.block.kind == "heading" and not other.statement.is_stamped
    return not is_title and not (is_entry and not telling.is_reference)


def _predicate(telling: Telling, other: Telling) -> str:
    shared = telling.predicates & other.predicates
    if shared:
        return "kind" if all(key.startswith("#") for key in shared) else "word"
    return (
        "nearby" if telling.predicates & other.also or telling.also & other.predicates else "none"
    )


def _overlap(ours: Mapping[str, float], theirs: Mapping[str, float]) -> float:
    """The share of the shorter telling's words that the other has too, rare words counting more."""
    shared = sum(min(weight, theirs[key]) for key, weight in ours.items() if key in theirs)
    if not shared:
        return 0
    shorter, longer = sorted(min(sum(one.values()), 3) for one in (ours, theirs))
    return float(min(1, shared / (shorter**0.75 * longer**0.25)))


def _agreement(telling: Telling, other: Telling) -> str:
    """How finely their dates agree."""
    a, b = telling.when, other.when
    if not (a and b and a.axis == b.axis):
        return "own only" if a else "other only" if b else "neither"
    widest = max(a.end - a.start, b.end - b.start)
    return "minute" if widest <= MINUTE else "day" if widest <= DAY else "loose"


def _form(telling: Telling) -> str:
    statement = telling.statement
    if telling.is_reference:
        return "reference"
    if statement.is_stamped and statement.is_main:
        return "timed"
    return "main" if statement.is_main and statement.tense != "pluperfect" else "presupposed"


def cues_of(telling: Telling, other: Telling) -> Iterator[str]:
    """For two tellings in one document."""
    ours, theirs = telling.statement, other.statement
    predicate, form = f"predicate {_predicate(telling, other)}", f"form {_form(telling)}"
    has_words = telling.arguments and other.arguments
    fifths = math.ceil(5 * _overlap(telling.arguments, other.arguments))
    overlap = f"overlap {fifths if has_words else None}"
    dates = f"dates {_agreement(telling, other)}"
    near = (
        "block"
        if ours.block is theirs.block
        else "section"
        if ours.section == theirs.section
        else "far"
    )
    way = "back" if other.place < telling.place else "on"
    yield from (predicate, form, overlap, dates, f"in {near}", f"other {_form(other)}")
    yield from (f"{predicate}, {cue}" for cue in (form, overlap, dates))
    yield from (
        f"{form}, {cue}" for cue in (overlap, dates, f"in {near}", f"other {_form(other)}", way)
    )
    yield f"shared words {min(len(telling.arguments.keys() & other.arguments.keys()), 4)}"
    yield f"{form}, named {not telling.predicates.isdisjoint(other.arguments)}"
    yield f"{form}, uses {min(int(math.log2(telling.frequency)), 4)}"
    yield f"numbers {_numbers(telling, other)}"
    yield f"{predicate}, same label {not telling.labels.isdisjoint(other.labels)}"
    yield f"{predicate}, other timed {theirs.is_stamped}, own dated {telling.when is not None}"
    yield f"topic {ours.topic}"
    yield f"lead {theirs.section == 0}"
    yield f"noun {other.mention.is_noun}"
    yield from (f"both {key}" for key in sorted(telling.predicates & other.predicates))
    if other.predicates & _ACCIDENTS and telling.predicates & _CRASHING:
        yield f"the accident, {dates}"  # A report is about one, which it tells in many words.


def _numbers(telling: Telling, other: Telling) -> str:
    ours, theirs = ({key for key in one.arguments if key[0].isdigit()} for one in (telling, other))
    return "none" if not (ours and theirs) else "shared" if ours & theirs else "differ"


def _across_documents(telling: Telling, other: Telling) -> float:
    """By rule, since the labelled cases have one document each. Writers differ in their words, so
    more rests on the date."""
    predicate = {"word": 1, "kind": 0.75, "nearby": 0.6, "none": 0}[_predicate(telling, other)]
    overlap = _overlap(telling.arguments, other.arguments)
    if telling.is_reference and not telling.arguments:
        overlap = 0.4
    agreement = _agreement(telling, other)
    if agreement == "minute":
        score = 0.45 + 0.35 * predicate + 0.6 * overlap
    elif agreement == "day":
        score = 0.37 + max(predicate, 0.3) * (0.4 + 0.6 * overlap)
    else:
        score = predicate * (0.4 + 0.6 * overlap)
    return LIKE + 5 * (score - 0.6)


def _is_disputed(telling: Telling, other: Telling) -> bool:
    """Whether they are so alike, and their dates so near, that one of the dates is wrong."""
    a, b = telling.when, other.when
    if not (a and b):
        return False
    is_repeated = (telling.predicates, telling.arguments) == (other.predicates, other.arguments)
    if is_repeated and telling.once_only and other.once_only:
        return True
    gap, widest = max(a.start - b.end, b.start - a.end), max(a.end - a.start, b.end - b.start)
    if gap >= (_DISPUTE if widest >= DAY else HOUR / 4) or widest > DAY:
        return False
    later = telling if a.start > b.start else other
    if later.mention.is_noun and later.statement.is_stamped and not later.statement.times:
        return False  # "Call about the leak" is dated by its line, and the leak is not.
    predicate, overlap = _predicate(telling, other), _overlap(telling.arguments, other.arguments)
    if telling.source != other.source:
        return predicate == "word" or (predicate == "kind" and overlap > 0.2)
    told_apart = telling.statement.section != other.statement.section
    return told_apart and other.statement.is_stamped and predicate == "word" and overlap >= 0.8
