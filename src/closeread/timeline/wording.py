"""What the words round an event tell without a parser: its clause, a noun, a negation."""

import re
from collections.abc import Sequence

from closeread.text.spans import Span
from closeread.text.words import stem

REACH = 160  # How far from an event or a time these rules look, in characters.

BREAK = re.compile(
    r"""[;()\[\]|"“”—–]|[,:](?!\d)|\s-\s
      |\b(?:and|but|or|so(?!-)|then|after|before|while|whilst|when|whenever|where|whereas|because
        |although|though|until|since|once|if|unless|which|who|whom|whose|following|during|despite
        |that(?!\s+(?:same|day|night|morning|afternoon|evening|week|month|year)\b)
        |(?<!such\s)as(?=\s+(?:the|he|she|it|they|we|I)\b))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_PREPOSITIONS = "of to in on at by for from with into onto over under about as than between near"
_DETERMINERS = "the a an his her its their our my your this these those"
_AUXILIARIES = "is are was were be been being has have had do does did will would may might could"
PREPOSITIONS = frozenset(_PREPOSITIONS.split())
DETERMINERS = frozenset(_DETERMINERS.split())
AUXILIARIES = frozenset(_AUXILIARIES.split())
_HELPER = r"(?:be|been|being|have|had|get|got|yet|ever|even|once|\w+ly|able\s+to|manage\s+to)"
_NEGATED = re.compile(
    rf"""(?:\b(?:not|never|cannot|no\s+longer|without|neither|nor|nobody|no[-\s]one|nothing)|n['’]t
        |\b(?:fail(?:s|ed)?|refus(?:es|ed)|declined|unable|forgot|neglected)\s+to)
        \s+(?:(?:{_HELPER}|was|were|has)\s+){{0,3}}$
      |\b(?:no|without(?:\s+any?)?)\s+(?:(?:further|more|other|new|signs?\s+of|evidence\s+of)\s+)?$
      |\b(?:no|none\s+of\s+the|neither)\s+(?!sooner|fewer|less|more\s+than|doubt)(?:[\w-]+\s+){{1,2}}
        (?:was|were|has|have|had)\s+(?:{_HELPER}\s+){{0,2}}$
      |(?<!with\s)(?<!of\s)\bno\s+(?!sooner|fewer|less|more|doubt|matter|wonder)[\w-]+[ ]$
      |\b(?:(?:never|not)\s+(?:lost|had|suffered)|denie[sd]\s+any)\s+(?:an?y?\s+)?$""",
    re.IGNORECASE | re.VERBOSE,
)
_ITEM = r"(?:(?!(?:and|but|or|so|that|the|to|was|were|he|she|we|it|they)\b)[\w-]++\s*+){1,3}"
_DENIED_ITEM = re.compile(
    rf"\b(?:denie[sd]|negative\s+for)\s+(?:(?!(?:{'|'.join(_DETERMINERS.split())})\b)[\w-]+\s+)?$",
    re.IGNORECASE,
)
# What is denied here may well have happened.
_ACCUSATION = re.compile(
    r"denie[sd]\s+(?:\w+ing\s+(?!or)\w|allegat|accus|charge|claim|report|rumo)"
)
_DENIED_LIST = re.compile(
    rf"\b(?:no|without|denie[sd]|negative\s+for)\s+(?:{_ITEM},\s+){{0,6}}{_ITEM},?\s*\bn?or\s+"
    r"(?:(?!(?:and|but)\b)[\w-]+\b\s*){1,2}",
    re.IGNORECASE,
)
_NOT_A_DENIAL = re.compile(
    r"\bnot\s+(?:only|merely|surprisingly|unexpectedly)\s"
    r"|\b(?:should|would|could)(?:\s+not|\s+never|n['’]t)\s+have\s"  # It did happen.
    r"|(?:^|\b(?:and|that|but)\s+|,\s*)had\s+(?:(?!not|never)\w+\s+){1,3}not\s",
    re.IGNORECASE,
)
_ONLY_LATE = re.compile(r"[^,;.]{0,60}?\b(?:until|till)\b")
_PAST_PERFECT = re.compile(
    r"(?:\b(?:had|having)|['’]d)\s+(?:(?:not|been|\w+ly|already|first|also|just|never)\s+){0,3}$"
)
_NOUN = re.compile(rf"(?:\b(?:{'|'.join(_DETERMINERS.split())}|of)|['’]s)\s+$", re.IGNORECASE)
_NOUN_ENDING = re.compile(r"(?:tion|sion|val|(?P<or_verb>ment|ance|ure|ery|age))s?$")
_BEFORE_A_VERB = re.compile(
    rf"(?:\b(?:{'|'.join(_AUXILIARIES.split())}|to|not|never|can|must|should|I|we|you|he|she|it"
    r"|they|who|\w+ly)|n['’]t)\s+$",
    re.IGNORECASE,
)
_BEFORE_A_NOUN = re.compile(
    r"\b(?:no|in|on|at|by|for|from|with|without|during|after|before|another|any)\s+$", re.IGNORECASE
)
_IRREGULAR_NOUNS = ("death", "flight", "loss", "sale", "speech")
_OBJECT = re.compile(rf"\s+(?:{'|'.join(_DETERMINERS.split())}|it|him|them|us|me)\b")


def is_negated(flat: str, event: Span, sentence: Span) -> bool:
    """ "Did not reach" is; "did not reach the village until Saturday" is not."""
    if _has_negation(flat, event, sentence.start):
        return not _ONLY_LATE.match(flat, event.end, sentence.end)
    if _is_past(event):
        return False
    # "Denied chest pain", "no fever, cough or rash"
    start, end = max(sentence.start, event.start - REACH), min(sentence.end, event.end + REACH)
    if denial := _DENIED_ITEM.search(flat, start, event.start):
        return not _ACCUSATION.match(flat, denial.start())
    lists = _DENIED_LIST.finditer(flat, start, end)
    return any(found.start() < event.start < found.end() for found in lists)


def is_only_late(flat: str, event: Span, start: int, time_start: int) -> bool:
    """Whether the time is when the event came at last: "did not recover until 10:00"."""
    late = _ONLY_LATE.match(flat, event.end, time_start)
    return late is not None and _has_negation(flat, event, start)


def _has_negation(flat: str, event: Span, start: int) -> bool:
    before = flat[max(start, event.start - 60) : event.start]
    return _NEGATED.search(before) is not None and not _NOT_A_DENIAL.search(before[-36:])


def is_past_perfect(flat: str, event: Span) -> bool:
    return _PAST_PERFECT.search(flat[max(0, event.start - 40) : event.start]) is not None


def is_noun(flat: str, event: Span) -> bool:
    """Whether it plainly is one."""
    before = flat[max(0, event.start - 12) : event.start]
    if ending := _NOUN_ENDING.search(event.text):
        return not (ending["or_verb"] and _BEFORE_A_VERB.search(before))  # "to manage"
    has_complement = flat.startswith(" of ", event.end) and not _BEFORE_A_VERB.search(before)
    return _NOUN.search(before) is not None or (has_complement and not _is_past(event))


def find_nouns(flat: str, events: Sequence[Span]) -> list[bool]:
    """Whether each event is likely a noun, judged also by the events beside it."""
    nouns: list[bool] = []
    for index, event in enumerate(events):
        before = flat[max(0, event.start - 12) : event.start]
        if is_noun(flat, event):
            nouns.append(True)
        elif (
            _is_past(event)
            or event.text.lower() in AUXILIARIES
            or event.text.endswith("ing")
            or _BEFORE_A_VERB.search(before)
            or _OBJECT.match(flat, event.end)
        ):
            nouns.append(False)
        else:
            gap = flat[events[index - 1].end : event.start] if index else "."
            is_object = not re.search(r"[.!?\n]", gap) and not BREAK.search(gap) and not nouns[-1]
            is_subject = any(
                _is_past(verb) and not flat[event.end : verb.start].strip()
                for verb in events[index + 1 : index + 2]
            )
            nouns.append(is_object or is_subject or _BEFORE_A_NOUN.search(before) is not None)
    return nouns


def _is_past(event: Span) -> bool:
    word = event.text.lower()
    # Only an irregular form has a stem that is not its own beginning: "began", "begin".
    irregular = not word.startswith(stem(word).rstrip("ie")) and word not in _IRREGULAR_NOUNS
    return irregular or re.search(r"[^e]ed$|agreed$", word) is not None
