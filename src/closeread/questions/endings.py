"""The entries that begin and end a state which no one entry spans: "down", then "restored"."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from closeread.chronology.results import Entry
from closeread.english.lexicon import stems
from closeread.questions.finding import Found
from closeread.questions.index import Search
from closeread.questions.matching import Match, Matcher
from closeread.text.words import find_words, stem


@dataclass(frozen=True)
class _State:
    names: frozenset[str]
    starts: frozenset[str]
    ends: frozenset[str]


# Words that end anything, where the clause names it too.
_ENDS = stems(
    """end finish conclude complete cease stop close resolve restore recover lift discontinue
    disappear terminate leave expire remove withdraw dissolve"""
)
# Words that start and end one kind of state, whatever else the clause names.
_STATES = [
    _State(*map(stems, row))
    for row in [
        (
            "down outage downtime offline unavailable incident disruption degraded without",
            "begin start fail crash lose",
            "restore recover resolve mitigate reconnect",
        ),
        ("hospital inpatient admission hospitalised hospitalized", "admit", "discharge"),
        ("custody detention detained prison jail imprisoned", "arrest detain", "release free"),
        ("flight airborne flying", "depart takeoff", "land touch accident crash impact"),
        ("voyage journey trip", "depart sail leave", "arrive reach dock"),
        ("employed employment", "hire join", "resign retire dismiss fire"),
        ("closed shut suspended halted stopped grounded blocked", "", "reopen resume restart"),
        ("off away absent missing", "stop", "return find restart resume"),
    ]
]
_NAMED = 0.45  # the least share of the phrase's words in the clause that ends it


def start_and_end(found: Found, matcher: Matcher) -> tuple[Match, Match] | None:
    """None unless the text tells and dates both, in that order."""
    words = {stem(word.text) for word in find_words(found.phrase.text)}
    states = [state for state in _STATES if state.names & words]
    own_ends = {end for state in states for end in state.ends}
    ends, search = (own_ends | _ENDS) - words, matcher.index.search(found.phrase.text)
    entries = [entry for entry in matcher.chronology.entries if not entry.guessed]
    starts = [
        match
        for match in (found.best, *found.rivals)
        if match and stem(match.mention.span.text) not in ends and not match.entry.guessed
    ]
    if found.best:
        own_starts = {start for state in states for start in state.starts}
        starts += _telling(own_starts, (entry for entry in entries if entry.key), search, matcher)
    if not starts:
        return None
    later = [e for e in entries if matcher.places[e.id] > matcher.places[starts[0].entry.id]]

    def fitness(match: Match) -> float:
        return round(match.wording + _NAMED * (stem(match.mention.span.text) in own_ends), 1)

    end = max(_telling(ends, later, search, matcher), key=fitness, default=None)
    return (starts[0], end) if end and fitness(end) >= _NAMED - 0.05 else None


def names_an_end(match: Match) -> bool:
    """As the entry "the outage ended" does, whose own time is the end that is asked for."""
    return any(stem(word.text) in _ENDS for word in find_words(match.entry.text))


def _telling(
    words: set[str], entries: Iterable[Entry], search: Search, matcher: Matcher
) -> Iterator[Match]:
    for entry in entries:
        for mention in (matcher.chronology.mentions[number] for number in entry.events):
            if stem(mention.span.text) in words and mention.status == "happened":
                yield Match(entry=entry, mention=mention, wording=matcher.wording(search, mention))
