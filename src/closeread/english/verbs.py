"""Which words of a sentence are verbs, and in what tense."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Literal

from closeread.english import lexicon
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span
from closeread.text.words import stem

# "pluperfect": "had left". "perfect": "has left". "bare": "restart", with no subject or auxiliary.
Tense = Literal["past", "pluperfect", "perfect", "present", "future", "modal", "bare", "gerund"]

_NOT_PAST = lexicon.words(
    "need speed feed seed bed red shed hundred indeed bleed exceed proceed succeed embed aged"
)
_ONLY_FINITE = lexicon.words("became began broke came fell flew gave grew knew ran took went wrote")
_NOT_GERUNDS = lexicon.words(
    """during morning evening nothing something anything everything thing including following
    according regarding concerning pending ongoing spring string ceiling wing king notwithstanding
    existing remaining"""
)
_NOT_ADVERBS = lexicon.words("family supply reply apply july italy assembly anomaly fly rely ally")
_NOUN_ENDING = lazy_regex(r"(?:tion|sion|ment|ance|ence|ure|ery|age|val|ity|ness|sis|my|py|phy)s?$")
_ONLY_NOUNS = lazy_regex(r"(?:tion|sion|ment|ity|ness|sis|my|py|phy|surgery)s?$")
_OBJECTS = lexicon.DETERMINERS | lexicon.words("it him them us me that")
_MODIFIED = lexicon.DETERMINERS | lexicon.PREPOSITIONS | {"s"}
_COMMON_PRESENT = lexicon.stems(
    """provide require contain include remain mean seem appear allow depend argue contend make take
    use need want know say hold exist involve consist suggest"""
)


@dataclass(frozen=True, slots=True)
class Word:
    span: Span
    lower: str
    gap: str  # what stands between it and the word before
    pause: bool  # the gap holds a comma, a colon or a dash
    marked: bool  # the network takes it for an event
    is_name: bool  # capitalised within its sentence
    opaque: bool  # within a time expression or brackets, so neither a verb nor a connective
    in_time: bool


@dataclass(frozen=True, slots=True)
class VerbGroup:
    """ "Had not been restarted": indices of its first word and of its main verb."""

    first: int
    main: int
    tense: Tense


def is_past_form(lower: str) -> bool:
    regular = lower.endswith("ed") and len(lower) > 3 and lower not in _NOT_PAST
    return regular or lower in lexicon.IRREGULAR_PAST


def is_participle(lower: str) -> bool:
    return is_past_form(lower) or lower in lexicon.IRREGULAR_PARTICIPLES


def is_gerund(lower: str) -> bool:
    return lower.endswith("ing") and len(lower) > 4 and lower not in _NOT_GERUNDS


def is_adverb(lower: str) -> bool:
    return lower in lexicon.ADVERBS or (lower.endswith("ly") and lower not in _NOT_ADVERBS)


def is_noun(words: Sequence[Word], index: int) -> bool:
    """Of a word that names an event: whether it does so as a noun."""
    word = words[index]
    before = _word_before(words, index, 0)
    if before in lexicon.AUXILIARIES | lexicon.PRONOUNS | {"to", "been", "be", "being"}:
        return before in ("had", "has", "have", "to") and bool(_ONLY_NOUNS.search(word.lower))
    if is_participle(word.lower):
        return before in lexicon.DETERMINERS and not word.lower.endswith("ed")
    after = words[index + 1].lower if index + 1 < len(words) else ""
    if is_gerund(word.lower):
        return before in lexicon.DETERMINERS or after == "of"
    return before in _MODIFIED or after not in _OBJECTS or bool(_NOUN_ENDING.search(word.lower))


def find_verb(words: Sequence[Word], start: int, stop: int, *, finite: bool) -> VerbGroup | None:
    """The first verb of a stretch without connectives. With `finite`, none in -ing counts."""
    lead = next((i for i in range(start, stop) if not _is_filler(words[i])), stop)
    if not finite and lead < stop and is_gerund(words[lead].lower) and not words[lead].is_name:
        after = words[lead + 1].lower if lead + 1 < stop else ""
        if after != "of" and (words[lead].marked or after in _OBJECTS | lexicon.PREPOSITIONS):
            group = _through_auxiliaries(words, lead, stop)
            tense: Tense = "pluperfect" if words[lead].lower == "having" else "gerund"
            return VerbGroup(lead, group.main, tense)
    found = [i for i in range(start, stop) if _is_finite(words, i, start, stop)]
    for index, later in zip(found, [*found[1:], None], strict=False):
        if later is None or not _modifies(words, index, later, lead):
            return _through_auxiliaries(words, index, stop)
    return _present(words, lead, stop)


def _is_filler(word: Word) -> bool:
    return word.opaque or is_adverb(word.lower)


def _word_before(words: Sequence[Word], index: int, start: int) -> str:
    for other in range(index - 1, start - 1, -1):
        if words[other + 1].pause or words[other].in_time:
            break
        if not is_adverb(words[other].lower):
            return words[other].lower
    return ""


def _is_finite(words: Sequence[Word], index: int, start: int, stop: int) -> bool:
    word, before = words[index], _word_before(words, index, start)
    if word.opaque or word.is_name or before == "to":
        return False
    if word.lower in lexicon.AUXILIARIES:
        clipped = word.lower in ("ve", "re", "m", "ll")
        return word.gap in ("'", "’") if clipped else before not in ("the", "a", "his", "her")
    if not is_participle(word.lower) or (before in _MODIFIED and before not in ("this", "both")):
        return False
    after = words[index + 1].lower if index + 1 < stop else ""
    if word.lower == "left" and not word.marked:
        return before in lexicon.PRONOUNS
    return (
        word.marked or word.lower in _ONLY_FINITE or before in lexicon.PRONOUNS or after in _OBJECTS
    )


def _modifies(words: Sequence[Word], index: int, later: int, lead: int) -> bool:
    """As "sent" does in "the parcel sent by post was lost", and "recorded" in "recorded video"."""
    word = words[index]
    if word.lower in lexicon.AUXILIARIES or _word_before(words, index, lead) in lexicon.PRONOUNS:
        return False
    after = words[index + 1].lower
    between: Container[str] = {one.lower for one in words[index + 1 : later]}
    if any(pronoun in between for pronoun in lexicon.PRONOUNS):
        return False
    if index == lead:
        return after not in _OBJECTS and words[later].lower not in lexicon.IRREGULAR_PARTICIPLES
    could_be_passive = word.lower.endswith("ed") or word.lower in lexicon.words(
        "sent made held built found taken given done seen left paid brought"
    )
    surely_verb = words[later].lower in lexicon.AUXILIARIES or words[later].marked
    return could_be_passive and surely_verb and (after in lexicon.PREPOSITIONS or later < index + 2)


def _through_auxiliaries(words: Sequence[Word], first: int, stop: int) -> VerbGroup:
    opening, main = words[first].lower, first
    for index in range(first + 1, stop):
        helper, word = words[main].lower, words[index]
        if helper not in lexicon.AUXILIARIES | {"be", "been", "being", "having"}:
            break
        if _is_filler(word):
            continue
        takes_any = helper in lexicon.MODALS | lexicon.FUTURE or helper.startswith(("do", "did"))
        is_verb = is_participle(word.lower) or is_gerund(word.lower) or word.lower == "been"
        if word.lower in _OBJECTS | lexicon.PRONOUNS or not (is_verb or takes_any):
            break
        main = index
    return VerbGroup(first, main, _tense(opening, words[main].lower, main > first))


def _tense(opening: str, main: str, helped: bool) -> Tense:
    if opening in lexicon.FUTURE and (helped or opening != "won"):
        return "future"
    if opening in lexicon.MODALS:
        return "modal"
    if helped and opening in ("had", "hadn"):
        return "pluperfect"
    if helped and opening in ("has", "have", "hasn", "haven", "ve"):
        return "perfect"
    return "present" if opening in lexicon.PRESENT_AUXILIARIES else "past"


def _present(words: Sequence[Word], lead: int, stop: int) -> VerbGroup | None:
    """ "Priya restarts it" or "Restart the pod": only the words round it show that it is a verb."""
    for index in range(lead, stop):
        word, before = words[index], _word_before(words, index, lead)
        if _is_filler(word) or word.is_name or before in _MODIFIED - {"this"}:
            continue
        if word.lower in _MODIFIED | lexicon.PRONOUNS or is_gerund(word.lower):
            continue
        after = words[index + 1].lower if index + 1 < stop else ""
        takes_object = after in _OBJECTS and not _NOUN_ENDING.search(word.lower)
        if index == lead:
            if takes_object and (word.marked or after != "that"):
                return VerbGroup(index, index, "bare")
        elif (
            before in lexicon.PRONOUNS
            or (takes_object and (word.marked or word.lower.endswith("s")))
            or (word.lower.endswith("s") and stem(word.lower) in _COMMON_PRESENT)
        ):
            return VerbGroup(index, index, "present")
    return None
