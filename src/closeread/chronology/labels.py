"""An entry's text, in the document's own words."""

import re
from collections.abc import Container, Sequence

from closeread.chronology.grouping import Passage
from closeread.chronology.mentions import Mention
from closeread.chronology.quotes import runs, with_link, with_marks, words_of
from closeread.english import lexicon
from closeread.english.clauses import Clause, Parse
from closeread.english.phrases import antecedents, subject_words
from closeread.english.verbs import Word, is_gerund
from closeread.text.patterns import lazy_regex
from closeread.timex.values import Setting, Time

_LONGEST_TEXT = 240  # characters
_BEFORE_A_TIME = lexicon.words("on at in about around approximately or the of circa roughly")
_DANGLING = lexicon.words("and but or that which who then so the of even because however")
_QUOTING = lexicon.words("holding stating saying noting writing adding providing")
_LEADS_ON = lazy_regex(r"""\s*(?::|,\s*(?:["“]|$)|,[ \t]*[\r\n])""")
_NEED_A_TIME = lexicon.PREPOSITIONS | {"is", "was", "dated"}
_PRESENT = lazy_regex(r"(?!was|his|its|this|thus)[a-z]*[^s]s|are|live|now|currently")
_ENUMERATOR = lazy_regex(r"\d\d?|[a-h]|[ivx]{1,4}")
_BROKEN_WORD = lazy_regex(r"\b([A-Za-z]{2,})-[ \t]*[\r\n]\s*([a-z]+)")
_NEARBY = 5000  # characters
_BLANKED_ENTITY = lazy_regex(r"(?<=\w)&    (?=\w)")  # what is left of "AT&amp;T"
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
    indices = _trimmed(prose, parse.words, indices, mention.statement.setting)
    text = _joined(prose, parse.words, indices)
    if passage.statements:
        text = f"{_lead(passage, parse, indices)} {text}".strip()
    if mention.statement.block.kind == "log" and (message := _LOG_MESSAGE.search(text)):
        text = message[1]
    if len(text) > _LONGEST_TEXT:
        text = text[:_LONGEST_TEXT].rsplit(" ", 1)[0].rstrip(",;:") + " …"
    opening = text.split(" ", 1)[0]
    return (
        text[0].upper() + text[1:] if opening.rstrip(",").isalpha() and opening.islower() else text
    )


def _lead(passage: Passage, parse: Parse, indices: list[int]) -> str:
    """The words from outside its clauses that an entry needs: who did it, or "without"."""
    clause = min((one.clause for one in passage.statements), key=lambda one: one.words[0])
    verb, prose = clause.verb, passage.mention.document.prose
    hosting = clause.parent.verb if clause.parent else None
    if (
        verb
        and clause is passage.statements[0].clause
        and not clause.has_subject
        and clause.role != "participle"
        and not is_gerund(parse.words[verb.first].lower)
    ):
        lead = antecedents(parse, clause) or subject_words(parse, clause)
        if lead and clause.role == "relative" and hosting and hosting.main in indices:
            lead = sorted({*lead, clause.words[0] - 1})  # "The man who fixed it was away"
        return _joined(prose, parse.words, lead and lead + _shared_auxiliaries(parse, clause))
    if clause.role == "participle" and len(indices) == 1 and hosting and hosting.first > indices[0]:
        # "A settlement, reached on Monday, barred them" has only "reached" left.
        lead = [index for index in subject_words(parse, clause) if index < indices[0]]
        return _joined(prose, parse.words, lead)
    if clause.link in ("instead", "without", "if", "unless") and clause.words[0] == indices[0]:
        return "instead of" if clause.link == "instead" else clause.link
    return ""


def _shared_auxiliaries(parse: Parse, clause: Clause) -> list[int]:
    """ "Was admitted and observed" shares its "was"; "was admitted and left" does not."""
    verb, shared = clause.verb, clause.sibling.verb if clause.sibling else None
    if not verb or not shared or verb.first != verb.main:
        return []
    after = parse.words[verb.main + 1 :][:1]
    intransitive = not after or after[0].lower in lexicon.PREPOSITIONS
    if not intransitive or not parse.words[verb.main].lower.endswith("ed"):
        return []
    helping = lexicon.AUXILIARIES | lexicon.BE
    return [i for i in range(shared.first, shared.main) if parse.words[i].lower in helping]


def phrase_of(mention: Mention) -> str:
    """A few words for one event: its clause, or a noun's noun phrase."""
    statement = mention.statement
    whole = statement and (
        statement.head is mention or not mention.is_noun or mention.status == "negated"
    )
    if statement and whole:
        return text_of(Passage(mention, [statement]), statement.times)
    return text_of(Passage(mention))


def _trimmed(
    prose: str, words: Sequence[Word], indices: list[int], setting: Setting | None
) -> list[int]:
    """Without the line's stamp, a clause's number, and last words that lead to nothing."""
    while indices[1:] and (
        (
            setting
            and setting.basis == "stamp"
            and words[indices[0]].span.overlaps(setting.time.span)
        )
        or (
            words[indices[0]].gap.endswith("(")
            and words[indices[0] + 1].gap == ") "
            and _ENUMERATOR.fullmatch(words[indices[0]].lower)
        )
    ):
        indices = indices[1:]
    while indices[1:]:
        last, following = words[indices[-1]], words[indices[-1] + 1 :][:1]
        governs = any(word.lower in ("which", "whom") and word.gap == " " for word in following)
        if not (
            last.lower in _DANGLING
            or (governs and last.lower in lexicon.PREPOSITIONS)
            or (last.pause and last.lower in _QUOTING and _LEADS_ON.match(prose, last.span.end))
        ):
            break
        indices = indices[:-1]
    return indices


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
    needed = (
        words[first].lower == "of" or is_attribute or (following and following.lower in ("s", "or"))
    )
    needed = needed or (
        first - 1 in indices
        and words[first - 1].lower in _NEED_A_TIME
        and words[first].lower not in ("on", "at", "in")
    )
    # Without its year, "was born in 1958 and lives in Oslo" says something else.
    ahead = [word.lower for word in words[last + 1 : last + 3]]
    needed = needed or bool(following and ahead[0] == "and" and _PRESENT.fullmatch(ahead[-1]))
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
        return broken[1] + "-" * (are_words or broken[1].lower() == "self") + broken[2]

    return _BROKEN_WORD.sub(mended, piece) if "-" in piece else piece


def _gap_after(words: Sequence[Word], indices: Sequence[int], index: int) -> str:
    """What follows the last word that is kept before `index`."""
    return words[indices[indices.index(index) - 1] + 1].gap


def _joined(prose: str, words: Sequence[Word], indices: Sequence[int]) -> str:
    pieces: list[str] = []
    start = words[0].span.start
    for run in runs(indices):
        first = words[run[0]]
        # "on May 3, 2021, in Leeds" has its last comma from the date.
        closes_date = first.lower in lexicon.PREPOSITIONS and words[run[0] - 1].gap == ", "
        if (
            pieces
            and "," in first.gap
            and not closes_date
            and "," not in _gap_after(words, indices, run[0])
        ):
            pieces.append(",")  # It stood after a time that is left out.
        pieces.append(
            prose[slice(*with_marks(prose, words[run[0]].span.start, words[run[-1]].span.end))]
        )
    text = _unbroken(" ".join(pieces), prose[max(0, start - _NEARBY) : start + _NEARBY])
    text = " ".join(_BLANKED_ENTITY.sub("&", text).split())
    text = re.sub(r" (?=[,;:.](?: |$)|\))|(?<=\() ", "", text).lstrip("-")
    for opening, closing in ("()", "[]", "“”"):
        if text.count(opening) > text.count(closing):
            cut = text.rindex(opening)
            text = (
                text[1:] if cut == 0 else text[:cut] + opening + text[cut + 1 :].strip() + closing
            )
        elif text.count(opening) < text.count(closing):
            text = "".join(text.rsplit(closing, 1))
    return _NOTE_MARK.sub("", text)
