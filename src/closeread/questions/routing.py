"""Which questions the paper's network answers: those of TORQUE's kind, on a passage as short."""

from itertools import islice

from closeread.questions.queries import Fact, Query, Related
from closeread.temporal.questions import ParsedQuestion
from closeread.temporal.scanning import Findings, Scan
from closeread.text.words import WORD, content_stems
from closeread.timex.asked import read_asked
from closeread.timex.values import DocumentTimes

_SHORT_TEXT_WORDS = 130
_LONGEST_TIME = 7  # words
_SURE_OF_A_PARAPHRASE = 0.5
_NO_TIMES = DocumentTimes(
    times=[], durations=[], settings={}, written=None, usual_offset=None, warnings=[]
)


def is_short(text: str) -> bool:
    return next(islice(WORD.finditer(text), _SHORT_TEXT_WORDS, None), None) is None


def is_torques_kind(query: Query, parsed: ParsedQuestion) -> bool:
    """Whether event words answer it, in a form that the network was trained on."""
    if not parsed.is_temporal or parsed.inverted:
        return False
    if isinstance(query, Related):
        return not names_a_time(query) if query.anchor else query.only is None
    return isinstance(query, Fact)


def names_a_time(query: Query) -> bool:
    if not isinstance(query, Related) or query.anchor is None:
        return False
    words = query.anchor.text
    return len(words.split()) <= _LONGEST_TIME and bool(read_asked(words, _NO_TIMES))


def is_a_guess(parsed: ParsedQuestion, scan: Scan, found: Findings) -> bool:
    """Whether the passage has no word of the question's event, nor a clear paraphrase of it.

    In TORQUE the event is always there, so the network answers all the same.
    """
    if parsed.event_phrase is None or found.anchors is None:
        return False
    named = content_stems(parsed.event_phrase.text)
    is_unnamed = bool(named) and named.isdisjoint(content_stems(scan.text))
    return is_unnamed and found.anchors.max(initial=0) < _SURE_OF_A_PARAPHRASE
