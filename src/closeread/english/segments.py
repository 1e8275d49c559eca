"""A sentence's words, cut into stretches at its punctuation and connectives."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from closeread.english import lexicon
from closeread.english.verbs import Word, find_verb, is_gerund, is_past_form
from closeread.text.lines import MONTH
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.text.words import WORD

COORDINATORS = lexicon.words("and but or so then nor")
_SUBORDINATORS = lexicon.words(
    """after before when while whilst because although though until till once if unless whereas
    since as whereupon whether"""
)
SUBJECTS = lexicon.words("i we you he she they")
_OPENERS = SUBJECTS | {"there"}
RELATIVES = lexicon.words("which who whom whose where")
_BEFORE_GERUNDS = lexicon.words("by without despite upon")  # and "instead of"
_LINKS = COORDINATORS | _SUBORDINATORS | RELATIVES
_NO_NOUNS = lexicon.PREPOSITIONS | lexicon.AUXILIARIES
_LONGEST_DENIED = 4  # words
_MONTH = lazy_regex(MONTH)
_OPENING = lazy_regex(r"[:.|\]\"“—–-]")
_PAUSE = lazy_regex(r"[,;:|—]|\s[-–]+\s")
_STOP = lazy_regex(r"[;|]")


@dataclass(frozen=True)
class Segment:
    start: int
    stop: int
    body: int  # its first word after the connectives
    link: str
    pause: bool
    hard: bool  # after a semicolon


def words_in(
    text: str, sentence: Span, marked: Container[int], times: Sequence[Span]
) -> list[Word]:
    words: list[Word] = []
    position, depth = sentence.start, 0
    content = text[sentence.start : sentence.end]
    has_case = not content.isupper() and not content.istitle()
    # Brackets round most of a sentence hold no mere aside.
    asides = not content.startswith(("(", "[")) and content.count("(") == content.count(")")
    for match in WORD.finditer(text, sentence.start, sentence.end):
        span, gap = Span(match.group(), *match.span()), text[position : match.start()]
        punctuated = gap != " "
        if punctuated and asides:
            depth = max(0, depth + gap.count("(") - gap.count(")"))
        in_time = bool(times) and any(time.overlaps(span) for time in times)
        opens = not words or words[-1].in_time or (punctuated and bool(_OPENING.search(gap)))
        pause = punctuated and bool(_PAUSE.search(gap))
        words.append(
            Word(
                span=span,
                lower=span.text.lower(),
                gap=gap,
                pause=pause and not (len(gap) == 1 and span.text[0].isdigit()),
                marked=span.start in marked and not in_time,
                is_name=has_case and not opens and span.text[0].isupper(),
                opaque=in_time or depth > 0,
                in_time=in_time,
            )
        )
        position = span.end
    return words


def _link_at(words: Sequence[Word], index: int) -> str:
    word = words[index]
    if word.opaque or word.is_name:
        return ""
    before = words[index - 1].lower if index else ""
    after = words[index + 1].lower if index + 1 < len(words) else ""
    if word.lower == "instead" and after == "of":
        return word.lower
    if word.lower == "as":
        opens = after in lexicon.PRONOUNS or after in ("the", "soon") or is_gerund(after)
        return "as" if opens and before not in ("such", "well", "known") else ""
    if word.lower == "that":
        return "that" if before not in lexicon.PREPOSITIONS | {"and"} and index else ""
    if word.lower in ("then", "so", "once", "since") and before in lexicon.AUXILIARIES:
        return ""
    if word.lower == "then" and index and not word.pause and before != "and":
        return ""
    if word.lower in _BEFORE_GERUNDS:
        return word.lower if is_gerund(after) else ""
    if word.lower in ("and", "or") and not word.pause and _joins_nouns(words, index):
        return ""
    return word.lower if word.lower in _LINKS else ""


def _joins_nouns(words: Sequence[Word], index: int) -> bool:
    """As in "counts 1 and 2", "May and June" and "no leaks or other faults"."""
    if not 1 < index < len(words) - 1:
        return False
    noun, before, after = words[index - 2], words[index - 1], words[index + 1]
    if before.lower.isdigit() and after.lower.isdigit():
        counts = any(map(_may_be_noun, words[index + 2 : index + 3]))  # "and 12 men left"
        return noun.lower.endswith("s") and _may_be_noun(noun) and not counts
    if before.is_name and after.is_name and _MONTH.fullmatch(before.lower):
        return bool(_MONTH.fullmatch(after.lower))
    near = words[max(0, index - _LONGEST_DENIED) : index]
    is_denied = words[index].lower == "or" and any(word.lower == "no" for word in near)
    return is_denied and not is_past_form(after.lower) and after.lower not in _NO_NOUNS | SUBJECTS


def _may_be_noun(word: Word) -> bool:
    return not (word.marked or is_past_form(word.lower) or word.lower in _NO_NOUNS)


def segments_of(words: Sequence[Word]) -> Iterator[Segment]:
    def pauses(index: int) -> bool:
        within = words[index].opaque and words[index - 1].opaque and ")" not in words[index].gap
        return words[index].pause and not within

    start = 0
    while start < len(words):
        body, link = start, ""
        if start and not pauses(start) and words[start].lower in _OPENERS:
            link = "that"  # left unsaid
        if words[start].lower in lexicon.PREPOSITIONS and _is_relative(words, start + 1):
            body += 1  # "during which"
        # In "and when it failed" the last connective decides.
        while body < len(words) and (found := _link_at(words, body)):
            if body > start and (pauses(body) or (link and link not in COORDINATORS)):
                break
            link = link if found == "then" and link else found
            body += 1 + (found == "instead")
        stop = max(body, start + 1)
        while stop < len(words) and not (
            pauses(stop)
            or _link_at(words, stop)
            or _opens_bare_clause(words, body, stop)
            or (words[stop].lower in lexicon.PREPOSITIONS and _is_relative(words, stop + 1))
        ):
            stop += 1
        pause = bool(start) and pauses(start)
        yield Segment(
            start, stop, body, link, pause, pause and bool(_STOP.search(words[start].gap))
        )
        start = stop


def _opens_bare_clause(words: Sequence[Word], body: int, index: int) -> bool:
    """At "she" in "he said she left", and at "you" in "I refuse the offer you made"."""
    word = words[index]
    if word.lower not in _OPENERS or word.opaque or index + 1 == len(words):
        return False
    if words[index - 1].lower in lexicon.AUXILIARIES | lexicon.PREPOSITIONS:
        return False
    has_verb = find_verb(words, index, min(index + 4, len(words)), finite=True)
    return bool(has_verb and find_verb(words, body, index, finite=True))


def _is_relative(words: Sequence[Word], index: int) -> bool:
    return (
        index < len(words) and words[index].lower in ("which", "whom") and not words[index].opaque
    )
