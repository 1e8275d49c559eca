"""An entry's text and quotes, in the document's own words."""

import re
from collections.abc import Container, Sequence
from itertools import groupby

from closeread.chronology.grouping import Group, Passage
from closeread.chronology.mentions import Mention
from closeread.documents.document import LONGEST_QUOTE, Quote
from closeread.english import lexicon
from closeread.english.clauses import Clause, Parse
from closeread.english.phrases import core_words, noun_phrase, subject_words
from closeread.english.verbs import Word, is_gerund
from closeread.timex.values import Time

_LONGEST_TEXT = 240  # characters
_MOST_WORDS_AFTER = 12  # a verb that heads no clause
_BEFORE_A_TIME = lexicon.words("on at in about around approximately or the of circa roughly")
_RELATING = lexicon.words("after before during following since throughout until upon despite")
_DANGLING = lexicon.words("and but or that which who then so the of even")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,})-[ \t]*[\r\n]\s*([a-z]+)")
_NEARBY = 5000  # characters
_NOTE_MARK = re.compile(r" ?\[\d{1,3}\]")
_LOG_MESSAGE = re.compile(r'\b(?:msg|message)"?[=:] ?"([^"]+)')
_OPENING = re.compile(r"[(\[\"“‘'$£€#@+<>~-]*\Z")
_CLOSING = re.compile(r"[)\]\"”’'%°+]*")


def words_of(passage: Passage) -> list[int]:
    """Indices into the parse of its sentence."""
    mention = passage.mention
    if mention.statement is None:
        return []
    parse = mention.statement.parse
    if not passage.statements:
        back = 0 if mention.is_noun else 1 + (parse.words[mention.word - 1].lower == "to")
        phrase = noun_phrase(parse.words, max(0, mention.word - back))
        stop = phrase.stop if mention.is_noun else mention.word + _MOST_WORDS_AFTER
        return [index for index in mention.statement.clause.words if phrase.start <= index < stop]
    clauses = sorted((one.clause for one in passage.statements), key=lambda one: one.words[0])
    chosen = set(core_words(parse, clauses[0]))
    # The connectives between the clauses belong to none of them.
    for clause in clauses[1:]:
        chosen.update(_with_link(parse, clause))
    if clauses[0] is not passage.statements[0].clause and clauses[0].role == "adverbial":
        chosen.update(_with_link(parse, clauses[0]))
    return sorted(chosen)


def _with_link(parse: Parse, clause: Clause) -> list[int]:
    """A connective belongs to neither of the clauses that it joins."""
    first = clause.words[0]
    earlier = (index for other in parse.clauses for index in other.words if index < first)
    return [*range(max(earlier, default=-1) + 1, first), *clause.words]


def _completed(parse: Parse, indices: list[int]) -> list[int]:
    """With the clauses that it can't do without: "told him that ...", "the pump that ..."."""
    chosen = set(indices)
    for clause in parse.clauses:
        host = clause.sibling or clause.parent
        if host is None or host.words[-1] not in chosen or clause.words[0] < indices[0]:
            continue
        linked = _with_link(parse, clause)
        defines = clause.role == "relative" and not parse.words[linked[0]].pause
        if clause.role == "complement" or defines or clause.link in ("whether", "as"):
            chosen.update(
                linked
                if clause.parent
                and clause.parent.words[0] <= max(indices)
                and clause.parent.words[-1] >= indices[0]
                else ()
            )
    return sorted(chosen)


def quote_of(passage: Passage) -> Quote:
    mention, indices = passage.mention, words_of(passage)
    if mention.statement is None or not indices:
        return mention.document.quote(
            mention.span.start, min(mention.span.end, mention.span.start + LONGEST_QUOTE)
        )
    words = mention.statement.parse.words
    whole = next((run for run in _runs(indices) if mention.word in run), indices)
    heads = {mention.word, *(statement.head.word for statement in passage.statements)}
    kept = [
        run for run in _runs(sorted(set(whole) - _beside(passage))) if heads.intersection(run)
    ] or [whole]
    spans = [word.span for word in words[kept[0][0] : kept[-1][-1] + 1]]
    while spans[1:] and spans[-1].end - spans[0].start > LONGEST_QUOTE - 8:
        far_left = mention.span.start - spans[0].start > spans[-1].end - mention.span.end
        spans.pop(0 if far_left else -1)
    start, end = _with_marks(mention.document.text, spans[0].start, spans[-1].end)
    return mention.document.quote(start, min(end, start + LONGEST_QUOTE))


def quotes_of(group: Group) -> list[Quote]:
    """A noun that only refers to the event, within another entry's clause, tells nothing of it."""
    told = [one for one in group.passages if one.statements or _stands_apart(one.mention)]
    return list(dict.fromkeys(map(quote_of, told or group.passages)))


def _stands_apart(noun: Mention) -> bool:
    if noun.statement is None:
        return True
    host = Passage(noun.statement.head, [noun.statement])
    return noun.word not in words_of(host) or noun.word in _beside(host)


def _beside(passage: Passage) -> set[int]:
    """The words of phrases like "after the fall" or "since it failed", which tell of another event."""
    found: set[int] = set()
    for statement in passage.statements:
        words = statement.parse.words
        if statement.clause.link in _RELATING | {"because"} and statement.clause.has_subject:
            found.update(
                _with_link(statement.parse, statement.clause)
                if statement is not passage.statements[0]
                else ()
            )
        for mention in statement.mentions:
            phrase = noun_phrase(words, mention.word)
            before = words[phrase.start - 1].lower if phrase.start else ""
            is_denied = mention.status == "negated" != statement.head.status and mention.is_noun
            trails = (is_denied or mention in passage.others) and mention.word > statement.head.word
            if trails and not mention.is_noun:
                found.update(range(mention.word - (before == "to"), len(words)))
            elif mention.is_noun and (
                before in _RELATING or (trails and before in lexicon.PREPOSITIONS)
            ):
                found.update(range(phrase.start - 1, phrase.stop))
    return set() if passage.mention.word in found else found


def text_of(passage: Passage, shown: Container[Time | None] = ()) -> str:
    """The times in `shown` stand in the entry's `when`, so the text leaves them out."""
    mention, indices = passage.mention, words_of(passage)
    if mention.statement is None or not indices:
        return " ".join(mention.span.text.split())
    parse, prose = mention.statement.parse, mention.document.prose
    indices = _completed(parse, indices) if passage.statements else indices
    for statement in passage.statements:
        for time in statement.times:
            if time in shown and time.relation == "at":
                indices = _without(parse.words, indices, time)
    while indices[1:] and parse.words[indices[-1]].lower in _DANGLING:
        indices = indices[:-1]
    text = _joined(prose, parse.words, indices)
    if passage.statements:
        clause = min((one.clause for one in passage.statements), key=lambda one: one.words[0])
        if (
            clause.verb
            and clause is passage.statements[0].clause
            and not clause.has_subject
            and not is_gerund(parse.words[clause.verb.first].lower)
        ):
            lead = subject_words(parse, clause)
            shared = clause.sibling.verb if clause.sibling else None
            # "Was admitted and observed" shares its "was"; "was admitted and left" does not.
            after = parse.words[clause.verb.main + 1 :][:1]
            intransitive = not after or after[0].lower in lexicon.PREPOSITIONS
            if (
                shared
                and lead
                and intransitive
                and clause.verb.first == clause.verb.main
                and parse.words[clause.verb.main].lower.endswith("ed")
            ):
                lead += [
                    i
                    for i in range(shared.first, shared.main)
                    if parse.words[i].lower in lexicon.AUXILIARIES | lexicon.BE
                ]
            text = f"{_joined(prose, parse.words, lead)} {text}".strip()
        elif (
            clause.link in ("instead", "without", "if", "unless") and clause.words[0] == indices[0]
        ):
            text = f"{'instead of' if clause.link == 'instead' else clause.link} {text}"
    if mention.statement.block.kind == "log" and (message := _LOG_MESSAGE.search(text)):
        text = message[1]
    if len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT].rsplit(" ", 1)[0].rstrip(",;:") + " …"
    opening = text.split(" ", 1)[0]
    return (
        text[0].upper() + text[1:] if opening.rstrip(",").isalpha() and opening.islower() else text
    )


def phrase_of(mention: Mention) -> str:
    """A few words for one event: its clause, or a noun's noun phrase."""
    statement = mention.statement
    whole = statement and (
        statement.head is mention or not mention.is_noun or mention.status == "negated"
    )
    if statement and whole:
        return text_of(Passage(mention, [statement]), statement.times)
    return text_of(Passage(mention))


def _without(words: Sequence[Word], indices: list[int], time: Time) -> list[int]:
    inside = [index for index in indices if words[index].span.overlaps(time.span)]
    if not inside or len(inside) == len(indices):
        return indices
    first, last = inside[0], inside[-1]
    while first - 1 in indices and words[first - 1].lower in _BEFORE_A_TIME:
        first -= 1
        if words[first].lower in ("on", "at", "in") and words[first - 1].lower != "or":
            break  # "logged in at 10:00"
    following = words[last + 1] if last + 1 in indices else None
    is_attribute = (
        first < inside[0]
        and words[inside[0] - 1].lower == "the"
        and following
        and not following.pause
        and following.lower not in lexicon.PREPOSITIONS
    )
    needed = words[first].lower == "of" or is_attribute or (following and following.lower == "s")
    needed = needed or (
        first - 1 in indices
        and words[first - 1].lower in lexicon.PREPOSITIONS | {"is", "was"}
        and words[first].lower not in ("on", "at", "in")
    )
    in_list = any(word.in_time for word in words[last + 1 : last + 3]) or (
        words[first - 1].lower == "and" and first > 1 and words[first - 2].in_time
    )
    kept = [index for index in indices if not first <= index <= last]
    return indices if needed or in_list or not kept else kept


def _runs(indices: Sequence[int]) -> list[list[int]]:
    return [
        [index for _, index in run]
        for _, run in groupby(enumerate(indices), lambda pair: pair[1] - pair[0])
    ]


def _with_marks(text: str, start: int, end: int) -> tuple[int, int]:
    """With the signs and brackets that touch its first and last words."""
    opening = _OPENING.search(text, max(0, start - 3), start)
    closing = _CLOSING.match(text, end, end + 3)
    return opening.start() if opening else start, closing.end() if closing else end


def _unbroken(piece: str, around: str) -> str:
    """A hyphen at a line's end breaks one word, unless the text has both halves as words."""

    def mended(broken: re.Match[str]) -> str:
        are_words = all(
            re.search(rf"(?i)(?<=\w[ ,]){half}\b(?!-)", around) for half in broken.groups()
        )
        return broken[1] + "-" * are_words + broken[2]

    return _BROKEN_WORD.sub(mended, piece)


def _gap_after(words: Sequence[Word], indices: Sequence[int], index: int) -> str:
    """What follows the last word that is kept before `index`."""
    return words[indices[indices.index(index) - 1] + 1].gap


def _joined(prose: str, words: Sequence[Word], indices: Sequence[int]) -> str:
    pieces: list[str] = []
    start = words[0].span.start
    for run in _runs(indices):
        if pieces and "," in words[run[0]].gap and "," not in _gap_after(words, indices, run[0]):
            pieces.append(",")  # It stood after a time that is left out.
        pieces.append(
            prose[slice(*_with_marks(prose, words[run[0]].span.start, words[run[-1]].span.end))]
        )
    text = re.sub(
        r" (?=[,;:.)](?: |$))",
        "",
        " ".join(
            _unbroken(" ".join(pieces), prose[max(0, start - _NEARBY) : start + _NEARBY]).split()
        ),
    ).lstrip("-")
    for opening, closing in ("()", "[]", "“”"):
        if text.count(opening) > text.count(closing):
            cut = text.rindex(opening)
            text = (
                text[1:] if cut == 0 else text[:cut] + opening + text[cut + 1 :].strip() + closing
            )
        elif text.count(opening) < text.count(closing):
            text = "".join(text.rsplit(closing, 1))
    return _NOTE_MARK.sub("", text)
