"""What happened before, after, during or between events and times: whole entries, in order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from closeread.chronology.chronology import Relation, Verdict
from closeread.chronology.results import Entry
from closeread.datasets.examples import Status
from closeread.questions.comparing import names_a_start, sides_of
from closeread.questions.finding import Finder, Found
from closeread.questions.outcomes import Result, label, not_found, unknown
from closeread.questions.queries import Between, Phrase, Related
from closeread.questions.times import AskedTime
from closeread.temporal.questions import Modality
from closeread.temporal.results import Reply

_STATUSES: dict[Modality, set[Status]] = {
    "actual": {"happened", "ongoing"},
    "future": {"future"},
    "uncertain": {"uncertain", "future"},
    "negated": {"negated"},
}
_ABOUT = 0.6  # the least share of the words for who or what it is about
_NAMED = 3  # entries in the answer's one line

Sides = Mapping[str, Verdict]  # by entry id


def related(query: Related, finder: Finder) -> Result:
    chronology = finder.matcher.chronology
    entries = _fitting(query, finder)
    if query.anchor is None:
        return _listed([(entry, 1.0) for entry in entries], query.only)
    wanted: set[Relation] = {query.direction}
    if not finder.picked and (time := AskedTime.read(query.anchor.text, chronology)):
        warnings = [] if query.direction == "during" else time.warnings()
        sides = (time if query.direction == "during" else time.narrowed()).sides()
        if not sides:
            return unknown(f"The text has no time to compare with {query.anchor.text}.", [])
        result = _listed(_on_sides(entries, (sides, wanted)), query.only)
        return replace(result, time=time.stated(), warnings=warnings)
    found = finder.find(query.anchor)
    if found.best is None:
        return not_found([found])
    if query.direction == "after" and names_a_start(query.anchor.text):
        wanted.add("during")
    sides = sides_of(chronology, found.best.entry)
    return _against(
        _listed(_on_sides(entries, (sides, wanted)), query.only), [found], entries, sides
    )


def between(query: Between, finder: Finder) -> Result:
    chronology, entries = finder.matcher.chronology, _fitting(query, finder)
    if time := AskedTime.read(query.whole.text, chronology):
        if sides := time.sides():
            return _listed(_on_sides(entries, (sides, {"during"})))
        return unknown(f"The text has no time to compare with {query.whole.text}.", [])
    times = [AskedTime.read(end.text, chronology) for end in query.ends]
    events = [end for end, time in zip(query.ends, times, strict=True) if time is None]
    found = finder.find_all(events)
    ends = [one.best.entry for one in found if one.best]
    if len(ends) < len(found):
        return not_found(found)
    entries = [entry for entry in entries if entry not in ends]
    # An event is no part of what lies between it and another, but a day or a minute is.
    limits = [(sides_of(chronology, end), False) for end in ends]
    limits += [(time.narrowed().sides(), True) for time in times if time]
    inside = max(
        (
            _on_sides(
                entries,
                (opening, {"after", "during"}),
                (closing, {"before", "during"} if inclusive else {"before"}),
            )
            for (opening, _), (closing, inclusive) in (limits, limits[::-1])
        ),
        key=len,
    )
    placed = {name: side for name, side in limits[0][0].items() if name in limits[1][0]}
    return _against(_listed(inside), found, entries, placed)


def _fitting(query: Related | Between, finder: Finder) -> list[Entry]:
    statuses = _STATUSES[query.modality]
    if isinstance(query, Related) and query.ongoing and query.anchor is None:
        statuses = {"ongoing"}
    entries = [
        entry
        for entry in finder.matcher.chronology.entries
        if entry.status in statuses and not entry.hidden
    ]
    return _about(query.about, entries, finder) if query.about else entries


def _about(about: Phrase, entries: list[Entry], finder: Finder) -> list[Entry]:
    """Those that name it. A pronoun could be anyone, so it leaves none out."""
    search = finder.matcher.index.search(about.text)
    if not search.terms:
        return entries
    mentions = finder.matcher.chronology.mentions
    return [
        entry
        for entry in entries
        if any(finder.matcher.wording(search, mentions[n]) >= _ABOUT for n in entry.events)
    ]


def _on_sides(
    entries: Iterable[Entry], *tests: tuple[Sides, set[Relation]]
) -> list[tuple[Entry, float]]:
    return [
        (entry, min(sides[entry.id].score for sides, _ in tests))
        for entry in entries
        if all(entry.id in sides and sides[entry.id].relation in wanted for sides, wanted in tests)
    ]


def _listed(scored: list[tuple[Entry, float]], only: str | None = None) -> Result:
    """The key entries, or the minor ones where no key entry fits."""
    listed = [pair for pair in scored if pair[0].key] or scored
    listed = listed[:1] if only == "first" else listed[-1:] if only == "last" else listed
    if not listed:
        return Result(outcome="none")
    named = "; ".join(label(entry) for entry, _ in listed[:_NAMED])
    more = f"; and {len(listed) - _NAMED} more" if len(listed) > _NAMED else ""
    evidence = [entry.mentions[0] for entry, _ in listed]
    return Result(
        reply=Reply(text=f"{named}{more}.", evidence=evidence),
        listed=listed,
        related=listed if only else scored,
    )


def _against(result: Result, found: Sequence[Found], entries: list[Entry], placed: Sides) -> Result:
    """An empty list is "nothing" only if the other entries are known to lie elsewhere."""
    taken = [one.best.entry for one in found if one.best]
    others = [entry for entry in entries if entry.key and entry not in taken]
    if not result.listed and others and not any(entry.id in placed for entry in others):
        return unknown("The text leaves its order to the other events open.", found)
    return replace(result, found=found)
