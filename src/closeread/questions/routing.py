"""Which questions the paper's network answers: those of TORQUE's kind, on a passage as short."""

from functools import lru_cache
from itertools import islice

from closeread.questions.likeness import root
from closeread.questions.queries import Fact, Phrase, Query, Related
from closeread.temporal.questions import ParsedQuestion, has_connective
from closeread.text.patterns import lazy_regex
from closeread.text.words import WORD, content_stems
from closeread.timex.asked import read_asked
from closeread.timex.values import DocumentTimes

_SHORT_TEXT_WORDS = 130
_LONGEST_TIME = 7  # words
_EXACT = lazy_regex(r"\d|noon|midnight")
_NO_TIMES = DocumentTimes(
    times=[], durations=[], settings={}, written=None, usual_offset=None, warnings=[]
)


def is_short(text: str) -> bool:
    return next(islice(WORD.finditer(text), _SHORT_TEXT_WORDS, None), None) is None


def is_torques_kind(query: Query, parsed: ParsedQuestion, passage: str) -> bool:
    """Whether event words answer it, in a form that the network was trained on."""
    if not parsed.is_temporal or parsed.inverted or not _is_named_in(passage, parsed):
        return False
    if isinstance(query, Related):
        return not _needs_dates(query.anchor, parsed) if query.anchor else query.only is None
    return isinstance(query, Fact)


def _needs_dates(anchor: Phrase, parsed: ParsedQuestion) -> bool:
    """For "before 10:00" and "this morning". TORQUE has questions like "after Tuesday"."""
    if has_connective(parsed.text) and not _EXACT.search(anchor.text):
        return False
    return len(anchor.text.split()) <= _LONGEST_TIME and bool(read_asked(anchor.text, _NO_TIMES))


def _is_named_in(passage: str, parsed: ParsedQuestion) -> bool:
    """In TORQUE the event is always there, so the network would answer for one that is not."""
    named = content_stems(parsed.event_phrase.text) if parsed.event_phrase else set()
    return not named - {"now"} or not _roots(passage).isdisjoint(map(root, named))


@lru_cache(maxsize=1)
def _roots(passage: str) -> set[str]:
    return set(map(root, content_stems(passage)))
