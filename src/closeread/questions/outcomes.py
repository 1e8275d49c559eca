"""What each kind of query comes to, and the quotes and short labels that show it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from closeread.chronology.results import Entry
from closeread.documents.document import Quote
from closeread.questions.finding import Found
from closeread.questions.matching import Match
from closeread.temporal.results import Outcome, Reply

_LABEL_WORDS = 9


@dataclass(frozen=True, kw_only=True)
class Result:
    outcome: Outcome = "answered"
    reply: Reply | None = None
    found: Sequence[Found] = ()
    listed: Sequence[tuple[Entry, float]] = ()  # with how sure each one's place is
    related: Sequence[tuple[Entry, float]] = ()  # those, and the minor entries that fit too
    time: Quote | None = None  # where the text states the time that the question names
    warnings: list[str] = field(default_factory=list)


def not_found(found: Sequence[Found]) -> Result:
    missing = [one for one in found if one.best is None]
    warnings = [f"the text has no event that fits {one.phrase.text!r}" for one in missing]
    # With one event in the question, the outcome says it all.
    return Result(outcome="anchor_not_found", found=found, warnings=warnings * (len(found) > 1))


def unknown(text: str, found: Sequence[Found]) -> Result:
    evidence = [quote_of(one.best) for one in found if one.best]
    return Result(outcome="unknown", reply=Reply(text=text, evidence=evidence), found=found)


def quote_of(match: Match) -> Quote:
    """The entry's quote that holds the mention, or else its best."""
    source, span = match.mention.document.source, match.mention.span
    holding = (
        quote
        for quote in match.entry.mentions
        if quote.source == source and quote.start <= span.start < quote.end
    )
    return next(holding, match.entry.mentions[0])


def shortened(text: str, most: int = 2 * _LABEL_WORDS) -> str:
    words = text.split()
    return " ".join(words[:most]) + " …" * (len(words) > most)


def label(entry: Entry) -> str:
    """An entry in a few words, with its own time."""
    when = f" ({entry.when})" if entry.dated_by not in (None, "bounded") else ""
    return f'"{shortened(entry.text, _LABEL_WORDS)}"{when}'
