"""Which of the dates at the head of a document is its own, and which is that of its subject."""

import re

from closeread.text.patterns import lazy_regex
from closeread.timex.context.sentences import Place, Sentence
from closeread.timex.grammar.forms import Expression, is_counted, names_date
from closeread.timex.grammar.vocabulary import FLAGS

_WRITTEN_LABEL = lazy_regex(
    r"""\W*+(?:(?:dated?|published|posted|written|updated|modified|issued|filed|decided|sent|created
    |report|note|letter|statement|publication|of|on|at|last|publish)[\W_]+)+""",
    FLAGS,
)
_SUBJECT_LABEL = lazy_regex(
    r"""\W*+(?:(?:date|time|day|and|of|the|start)[\W_]+)*
    (?:incident|outage|accident|event|loss|occurrence)[\W_]+(?:(?:date|time|day|and|start)[\W_]+)*""",
    FLAGS,
)
_ABOUT_A_DAY = lazy_regex(r"\b(?:incident|outage|post-?\s?mortem|accident|failure|downtime)", FLAGS)
_A_WRITING = lazy_regex(
    r"\b(?:notes?|letter|memo(?:randum)?|minutes|statement|updates?|report|summary)\b", FLAGS
)
_A_NOTE = lazy_regex(r"\b(?:note|memo(?:randum)?)\b", FLAGS)  # written on its day, unlike a report
_SAYS_WRITTEN = lazy_regex(r"\b(?:written|dated|updated|published)\W+(?:on\s+)?$", FLAGS)
_TOPIC = lazy_regex(r"\b(?:of|on|in|for|from|by|at|to|until|since|the)\s+$", FLAGS)
_COURT_PAPER = lazy_regex(
    r"\b(?:court\s+of|(?:district|supreme|high)\s+court|appell(?:ant|ee))", FLAGS
)
_LONGEST_LABEL = 80
_LONGEST_LEAD = 20  # characters before the date of a line that it heads
_WORDS_OF_THE_HEAD = 60  # of running text, that may stand above a dateline
_CAPTION = 6000  # characters in which a court names the parties and their counsel


def labelled(label: str, time: Expression) -> Place | None:
    """The place of a date that follows "Date:" or "Incident date:"."""
    if len(label) > _LONGEST_LABEL or not names_date(time.days):
        return None
    if _WRITTEN_LABEL.fullmatch(label):
        return "title" if time.until else "dateline"
    return "title" if _SUBJECT_LABEL.fullmatch(label) else None


def find_datelines(text: str, sentences: list[Sentence]) -> None:
    """A dated line at the top is the document's own date, unless it is the first of a series."""
    dated = [s for s in sentences if s.places[:1] == ["heading"] and s.times[0].days]
    if _COURT_PAPER.search(text, 0, 600):
        for sentence in sentences:
            is_bare = sentence.places[:1] in (["heading"], ["stamp"]) and _is_bare(text, sentence)
            at_the_top = sentence.number == 0 and sentence.places[:1] == ["stamp"]
            if (
                is_bare and len(sentence.block.sentences) == 1 and sentence.start < _CAPTION
            ) or at_the_top:
                sentence.places[0] = "dateline"
        return
    if opening := _opening_date(text, sentences):
        opening.places[0] = "dateline"
    elif dated and not dated[0].block.quoted and _is_in_the_head(text, sentences, dated[0]):
        dated[0].places[0] = _first_place(text, sentences, dated)
    if dated and dated[-1] is sentences[-1] and _is_bare(text, dated[-1]) and len(dated) == 1:
        dated[-1].places[0] = "dateline"  # It is signed with its date.


def _is_bare(text: str, sentence: Sentence) -> bool:
    time = sentence.times[0]
    rest = text[sentence.start : time.start] + text[time.end : sentence.end]
    return names_date(time.days) and not re.search(r"\w", rest)


def _opening_date(text: str, sentences: list[Sentence]) -> Sentence | None:
    """ "19 September 2024. Present: ...", as minutes start, if no other line starts so."""
    stamped = [s for s in sentences if s.places[:1] == ["stamp"] and names_date(s.times[0].days)]
    if (
        len(stamped) != 1
        or stamped[0].block.kind not in ("paragraph", "item")
        or stamped[0].paragraph > 2
    ):
        return None
    time = stamped[0].times[0]
    return stamped[0] if text.startswith(".", time.end) else None


def _is_in_the_head(text: str, sentences: list[Sentence], dated: Sentence) -> bool:
    above = (s for s in sentences[: dated.number] if s.block.kind == "paragraph")
    lines = (text[s.start : s.end] for s in above)
    return sum(len(line.split()) for line in lines if line.endswith(".")) <= _WORDS_OF_THE_HEAD


def _first_place(text: str, sentences: list[Sentence], dated: list[Sentence]) -> Place:
    first, time = dated[0], dated[0].times[0]
    before = text[first.start : time.start]
    rest = f"{before} {text[time.end : first.end]}"
    look = first.block.kind == "heading", first.block.level
    peers = [s for s in dated[1:] if (s.block.kind == "heading", s.block.level) == look]
    # The dated titles in a list of sources make no series with a date that stands alone.
    alone = _is_bare(text, first) and first.block.kind != "heading"
    in_series = any(not alone or s.times[0].start - s.start < _LONGEST_LEAD for s in peers)
    headings = [s for s in sentences[: first.number] if s.block.kind == "heading"]
    is_title = first.block.kind == "heading" and not headings
    is_date = names_date(time.days) and not time.until
    if not re.search(r"\w", rest):
        # Below "Timeline", a date heads the log.
        heads_log = len(headings) > 1 or (first.block.kind == "heading" and not is_title)
        return "dateline" if is_date and not in_series and not heads_log else "heading"
    if _SAYS_WRITTEN.search(before) or (is_date and not in_series and _A_NOTE.search(before)):
        return "dateline"
    if _ABOUT_A_DAY.search(rest) or _TOPIC.search(before):
        return "title" if is_title else "heading"
    if is_date and not in_series and (_A_WRITING.search(rest) or before.rstrip().endswith(",")):
        return "dateline"
    return "title" if is_title and not in_series and not is_counted(time.days) else "heading"
