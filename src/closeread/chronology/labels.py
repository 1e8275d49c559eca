"""An entry's text, in the document's own words."""

import re
from collections.abc import Container, Sequence

from closeread.chronology.grouping import Passage
from closeread.chronology.mentions import Mention
from closeread.chronology.quotes import runs, with_link, with_marks, words_of
from closeread.english import lexicon
from closeread.english.clauses import Parse
from closeread.english.phrases import subject_words
from closeread.english.verbs import Word, is_gerund
from closeread.text.patterns import lazy_regex
from closeread.timex.values import Time

_LONGEST_TEXT = 240  # characters
_BEFORE_A_TIME = lexicon.words("on at in about around approximately or the of circa roughly")
_DANGLING = lexicon.words("and but or that which who then so the of even")
_BROKEN_WORD = lazy_regex(r"\b([A-Za-z]{2,})-[ \t]*[\r\n]\s*([a-z]+)")
_NEARBY = 5000  # characters
_NOTE_MARK = lazy_regex(r" ?\[\d{1,3}\]")
_LOG_MESSAGE = lazy_regex(r'\b(?:msg|message)"?[=:] ?"([^"]+)')


def _completed(parse: Parse, indices: list[int]) -> list[int]:
    """With the clauses that it can't do without: "told him that ...", "the pump that ..."."""
    chosen = set(indices)
    for clause in parse.clauses:
        host = clause.sibling or clause.parent
        if host is None or host.words[-1] not in chosen or clause.words[0] < indices[0]:
            continue
        linked = with_link(parse, clause)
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
            and clause.role != "participle"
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


def _unbroken(piece: str, around: str) -> str:
    """A hyphen at a line's end breaks one word, unless the text has both halves as words."""

    def mended(broken: re.Match[str]) -> str:
        are_words = all(
            re.search(rf"(?i)(?<=\w[ ,]){half}\b(?!-)", around) for half in broken.groups()
        )
        return broken[1] + "-" * are_words + broken[2]

    return _BROKEN_WORD.sub(mended, piece) if "-" in piece else piece


def _gap_after(words: Sequence[Word], indices: Sequence[int], index: int) -> str:
    """What follows the last word that is kept before `index`."""
    return words[indices[indices.index(index) - 1] + 1].gap


def _joined(prose: str, words: Sequence[Word], indices: Sequence[int]) -> str:
    pieces: list[str] = []
    start = words[0].span.start
    for run in runs(indices):
        if pieces and "," in words[run[0]].gap and "," not in _gap_after(words, indices, run[0]):
            pieces.append(",")  # It stood after a time that is left out.
        pieces.append(
            prose[slice(*with_marks(prose, words[run[0]].span.start, words[run[-1]].span.end))]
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
