"""Noun phrases, and the words of a clause that a person needs to read."""

from collections.abc import Sequence
from itertools import dropwhile

from closeread.english import lexicon
from closeread.english.clauses import Clause, Parse
from closeread.english.verbs import Word, is_adverb, is_past_form

_MOST_MODIFIERS = 4
_MOST_ANTECEDENT_WORDS = 14
_CLOSED = lexicon.PREPOSITIONS | lexicon.AUXILIARIES | lexicon.PRONOUNS
_CLOSED |= lexicon.words("and but or that which when while because if so be been not")
_ATTACHING = lexicon.words("of at in from")  # "the head of Acme, who"
_INDEFINITE = lexicon.words("someone nobody everyone")
_DEFINITE = lexicon.words("the this that these those his her its their our my your s")
_POINTING = lexicon.words("after before during since following upon on at until post throughout")


def noun_phrase(words: Sequence[Word], index: int, *, complement: bool = True) -> range:
    """The noun with its determiner and modifiers, and with `complement` its "of" phrase too."""
    first = index
    while first and index - first < _MOST_MODIFIERS:
        before = words[first - 1]
        if _is_apart(words[first]) and not before.in_time:
            break
        is_verb = (
            is_past_form(before.lower) and before.marked and not _follows_article(words, first - 1)
        )
        if before.lower in _CLOSED or is_verb:
            break
        first -= 1
        if before.lower in lexicon.DETERMINERS:
            break
    stop = index + 1
    if complement and stop + 1 < len(words) and words[stop].lower == "of":
        stop += 2
        while stop < min(len(words), index + 3 + _MOST_MODIFIERS) and not (
            words[stop].lower in _CLOSED
            or is_past_form(words[stop].lower)
            or (_is_apart(words[stop]) and not words[stop].in_time)
        ):
            stop += 1
    return range(first, stop)


def _is_apart(word: Word) -> bool:
    return word.pause or "(" in word.gap or ")" in word.gap


def _follows_article(words: Sequence[Word], index: int) -> bool:
    return index > 0 and words[index - 1].lower in lexicon.DETERMINERS


def is_definite(words: Sequence[Word], index: int) -> bool:
    """Whether the noun points at something already known: "the fall", "after discharge"."""
    phrase = noun_phrase(words, index, complement=False)
    if any(words[i].lower in _DEFINITE or words[i].in_time for i in phrase):
        return True
    before = words[phrase.start - 1].lower if phrase.start else ""
    return before in _POINTING | {"that"} and words[phrase.start].lower not in lexicon.DETERMINERS


def core_words(parse: Parse, clause: Clause) -> list[int]:
    """The clause's words without what only leads into it: "However,", "On Monday"."""
    words, own = parse.words, clause.words
    verb = clause.verb.first if clause.verb else own[-1]
    start = 0
    for place, index in enumerate(own[1:], start=1):
        if index > verb:
            break
        resumes = index != own[place - 1] + 1
        if not (resumes or words[index].pause or words[own[place - 1]].in_time):
            continue
        lead = [words[i] for i in own[start:place]]
        sets_scene = lead[0].lower in lexicon.PREPOSITIONS or lead[0].in_time
        only_time = lead[-1].in_time and not words[index].in_time and words[index].lower != "s"
        only_time &= all(w.opaque or w.lower in _CLOSED or is_adverb(w.lower) for w in lead)
        # "The night guard" and "Monday traffic" open with no time of the clause's own.
        modifies = lead[0].in_time and words[index].span.text.islower() and not words[index].pause
        only_time &= (
            not modifies or words[index].lower in lexicon.DETERMINERS | _CLOSED or index == verb
        )
        paused = words[index].pause and not words[index].opaque
        if only_time or (
            clause.verb
            and (paused or resumes)
            and (index < verb or not clause.has_subject)
            and (sets_scene or all(is_adverb(word.lower) for word in lead))
        ):
            start = place
    return own[start:]


def subject_words(parse: Parse, clause: Clause) -> list[int]:
    """Who did it: the clause's own subject, or the one that it shares or refers back to."""
    while not clause.has_subject and clause.sibling:
        clause = clause.sibling
    if clause.has_subject and clause.verb:
        before = [index for index in core_words(parse, clause) if index < clause.verb.first]
        while before and is_adverb(parse.words[before[-1]].lower):
            before.pop()
        return before
    if clause.role == "relative" and clause.parent:
        earlier = [index for index in clause.parent.words if index < clause.words[0]]
        named = [index for index in earlier if not parse.words[index].opaque]
        while named and parse.words[named[-1]].lower in _CLOSED:
            if parse.words[last := named.pop()].lower in _INDEFINITE:
                return [last]
        return list(noun_phrase(parse.words, named[-1], complement=False)) if named else []
    return subject_words(parse, clause.parent) if clause.parent else []


def antecedents(parse: Parse, clause: Clause) -> list[int]:
    """All that a relative pronoun may stand for, and itself; nothing if that is plainly one noun.

    In "signed a contract with the firm, which expired", it was not the firm that expired.
    """
    while not clause.has_subject and clause.sibling:
        clause = clause.sibling
    words, host, pronoun = parse.words, clause.parent, clause.words[0] - 1
    if clause.role != "relative" or clause.has_subject or not host:
        return []
    noun = subject_words(parse, clause)
    if not noun or words[pronoun].lower != clause.link:
        return []
    is_person = words[noun[-1]].is_name or words[noun[-1]].lower in _INDEFINITE
    is_attached = words[noun[0]].pause or words[noun[0] - 1].lower in _ATTACHING
    if clause.link == "who" and is_person and not is_attached:
        return []
    found = [index for index in core_words(parse, host) if index <= noun[-1]]
    if host.verb and host.verb.main == noun[-1]:  # "It was removed, which helped"
        return [*found, pronoun]
    if not words[pronoun].pause:  # A defining clause goes with the nearest noun.
        return []
    # Back from that noun, as far as its verb or a comma. One between names is a place's.
    chain: list[int] = []
    for index in reversed(found[-_MOST_ANTECEDENT_WORDS:]):
        if host.verb and index == host.verb.main:
            break
        chain.insert(0, index)
        if words[index].pause and not (words[index].is_name and words[index - 1].is_name):
            break
    else:
        if len(found) > len(chain):  # It was cut short, within a phrase.
            chain = list(dropwhile(lambda i: words[i].lower not in _CLOSED, chain))
    while chain and (
        (first := words[chain[0]]).in_time or first.lower in _CLOSED or is_adverb(first.lower)
    ):
        chain.pop(0)
    has_several = any(
        words[i].lower in lexicon.PREPOSITIONS and not _follows_article(words, i) for i in chain
    )
    return [*chain, pronoun] if has_several else []
