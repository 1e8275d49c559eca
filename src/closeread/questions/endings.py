"""The entries that begin and end a state which no one entry spans: "down", then "restored"."""

from closeread.english.lexicon import stems
from closeread.questions.finding import Found
from closeread.questions.matching import Match, Matcher
from closeread.text.words import find_words, stem

# Of anything, where the clause names it too.
_ENDINGS = stems(
    """end finish conclude complete cease stop close resolve restore recover lift discontinue
    disappear terminate leave expire remove withdraw"""
)
# Of one kind of state, whatever else the clause names.
_ENDINGS_OF = [
    (stems(states), stems(endings))
    for states, endings in [
        (
            "down outage downtime offline unavailable incident disruption degraded without",
            "restore recover resolve mitigate reconnect",
        ),
        ("hospital stay inpatient ward admission hospitalised hospitalized", "discharge"),
        ("custody detention detained prison jail held imprisoned", "release free"),
        ("closed shut suspended halted stopped grounded blocked", "reopen resume restart"),
        ("off away absent leave missing", "return find"),
    ]
]
_NAMED = 0.45  # the least share of the phrase's words in the clause that ends it


def start_and_end(found: Found, matcher: Matcher) -> tuple[Match, Match] | None:
    """None unless the text tells both, in that order."""
    words = {stem(word.text) for word in find_words(found.phrase.text)}
    own = {one for states, endings in _ENDINGS_OF if states & words for one in endings}
    endings = (own | _ENDINGS) - words
    starts = [
        match
        for match in (found.best, *found.rivals)
        if match and stem(match.mention.span.text) not in endings and not match.entry.guessed
    ]
    if not starts:
        return None
    start, search, candidates = starts[0], matcher.index.search(found.phrase.text), []
    for entry in matcher.chronology.entries[matcher.places[start.entry.id] + 1 :]:
        for mention in (matcher.chronology.mentions[number] for number in entry.events):
            word = stem(mention.span.text)
            if word in endings and mention.status == "happened" and not entry.guessed:
                wording = matcher.wording(search, mention)
                score = wording + _NAMED * (word in own)
                candidates.append(Match(entry=entry, mention=mention, wording=wording, score=score))
    end = max(candidates, key=lambda match: round(match.score, 1), default=None)
    return (start, end) if end and end.score >= _NAMED else None


def names_an_end(match: Match) -> bool:
    """As the entry "the outage ended" does, whose own time is the end that is asked for."""
    return any(stem(word.text) in _ENDINGS for word in find_words(match.entry.text))
