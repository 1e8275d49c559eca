"""Whether the words round an event deny it, or leave it in doubt."""

import re

from closeread.english.lexicon import DETERMINERS
from closeread.english.verbs import is_past_form
from closeread.text.patterns import lazy_regex
from closeread.text.spans import Span

_REACH = 160  # characters
_HELPER = r"(?:be|been|being|have|had|get|got|yet|ever|even|once|\w+ly|able\s+to|manage\s+to)"
_NEGATED = lazy_regex(
    rf"""(?:\b(?:not|never|cannot|no\s+longer|without|neither|nor|nobody|no[-\s]one|nothing)|n['’]t
        |\b(?:fail(?:s|ed)?|refus(?:es|ed)|declined|unable|forgot|neglected|yet)\s+to
        |\binstead\s+of|\brather\s+than)
        \s+(?:(?:{_HELPER}|was|were|has)\s+){{0,3}}$
      |\b(?:no|without(?:\s+any?)?)\s+(?:(?:further|more|other|new|signs?\s+of|evidence\s+of)\s+)?$
      |\b(?:no|none\s+of\s+the|neither)\s+(?!sooner|fewer|less|more\s+than|doubt|\d)
        (?:[\w-]+,?\s+){{1,6}}?(?:was|were|has|have|had|could)\s+(?:{_HELPER}\s+){{0,2}}$
      |(?<!with\s)(?<!of\s)\bno\s+(?!sooner|fewer|less|more|doubt|matter|wonder)[\w-]+[ ]$
      |\b(?:(?:never|not)\s+(?:lost|had|suffered|develop|need|require|receive|have)
        |denie[sd]\s+any)\s+(?:an?y?\s+)?$""",
    re.IGNORECASE | re.VERBOSE,
)
_ITEM = r"(?:(?!(?:and|but|or|so|that|the|to|was|were|he|she|we|it|they)\b)[\w-]++\s*+){1,3}"
_ABSENT = (
    r"denie[sd]|negative\s+for|free\s+(?:of|from)|absence\s+of"
    r"|no\s+(?:history|evidence|signs?)\s+of"
)
_DENIED_ITEM = lazy_regex(
    rf"\b(?:{_ABSENT})\s+(?:(?!(?:{'|'.join(sorted(DETERMINERS - {'any'}))})\b)[\w-]+\s+)?$",
    re.IGNORECASE,
)
# What is denied here may well have happened.
_ACCUSATION = lazy_regex(
    r"denie[sd]\s+(?:\w+ing\s+(?!or)\w|allegat|accus|charge|claim|report|rumo)"
)
_DENIED_LIST = lazy_regex(
    rf"\b(?:no|without|{_ABSENT})\s+(?:{_ITEM},\s+){{0,6}}{_ITEM},?\s*\bn?or\s+"
    r"(?:(?!(?:and|but)\b)[\w-]+\b\s*){1,2}",
    re.IGNORECASE,
)
_NOT_A_DENIAL = lazy_regex(
    r"\bnot\s+(?:only|merely|surprisingly|unexpectedly)\s"
    r"|\b(?:should|would|could)(?:\s+not|\s+never|n['’]t)\s+have\s"  # It did happen.
    r"|(?:^|\b(?:and|that|but)\s+|,\s*)had\s+(?:(?!not|never)\w+\s+){1,3}not\s",
    re.IGNORECASE,
)
_ONLY_LATE = lazy_regex(r"[^,;.]{0,60}?\b(?:until|till)\b")
_EXCLUDED = r"(?:rul(?:e[ds]?|ing)\s+out|exclude[ds]?)"
# "A stroke was ruled out", "could not rule out a stroke"
_EXCLUSIONS = (
    lazy_regex(
        rf"\b(?P<item>[\w-]+)\s+(?P<helpers>(?:(?:was|were|is|are|has|have|had|can|could|cannot|not"
        rf"|be|been|\w+ly|\w+n['’]t|yet)\s+){{1,4}}){_EXCLUDED}\b(?!\s+from)",
        re.IGNORECASE,
    ),
    lazy_regex(
        rf"(?P<helpers>(?:\b(?:not|cannot|to)\s+|n['’]t\s+)?)\b{_EXCLUDED}\s+(?!from|by|on|in|as)"
        r"(?:(?:an?|any|the)\s+)?(?:[\w-]+\s+(?=[\w-]+\s*(?:[.,;]|$)))?(?P<item>[\w-]+)",
        re.IGNORECASE,
    ),
)
# "Transfusions: None", as a form or a note has it.
_ANSWERED_NO = lazy_regex(
    r"""(?P<item>[^\W\d][\w-]*)(?:\(s\))?[\s*]*[:=?|\t][\s*|]*
      (?:none|no|nil|denie[sd]|negative|absent|never|not\s+(?:done|given|required|performed|seen))
      (?:\s+(?:reported|noted|known|given|seen|required))?\b[\ \t*]*(?:[.,;|\r\n]|$)""",
    re.IGNORECASE | re.VERBOSE,
)
_STATED_ABSENT = lazy_regex(
    r"\b(?:negative\s+for|free\s+(?:of|from))\s+(?:any\s+)?(?P<item>[^\W\d][\w-]*)\s*(?:[.,;]|$)"
)


def find_excluded(text: str, sentence: Span) -> dict[int, bool]:
    """Where the sentence names a thing only to exclude it, and whether it surely does so."""
    found = {
        match.start("item"): True
        for form in (_ANSWERED_NO, _STATED_ABSENT)
        for match in form.finditer(text, sentence.start, sentence.end)
    }
    for form in _EXCLUSIONS:
        for match in form.finditer(text, sentence.start, sentence.end):
            doubted = re.search(r"not\b|n['’]t|\bto\b", match["helpers"], re.IGNORECASE)
            found[match.start("item")] = not doubted
    return found


def is_negated(text: str, event: Span, sentence: Span) -> bool:
    """ "Did not reach" is; "did not reach the village until Saturday" is not."""
    if has_negation(text, event, sentence):
        return not _ONLY_LATE.match(text, event.end, sentence.end)
    if is_past_form(event.text.lower()):
        return False
    # "Denied chest pain", "no fever, cough or rash"
    start, end = max(sentence.start, event.start - _REACH), min(sentence.end, event.end + _REACH)
    if denial := _DENIED_ITEM.search(text, max(start, event.start - 50), event.start):
        return not _ACCUSATION.match(text, denial.start())
    lists = _DENIED_LIST.finditer(text, start, end)
    return any(found.start() < event.start < found.end() for found in lists)


def has_negation(text: str, event: Span, sentence: Span) -> bool:
    before = text[max(sentence.start, event.start - 80) : event.start]
    return _NEGATED.search(before) is not None and not _NOT_A_DENIAL.search(before[-36:])
