"""Whether an event happened: the network's verdict, overruled where the wording is plain."""

import re

from closeread.chronology.mentions import Mention, Statement
from closeread.datasets.examples import Status
from closeread.english import lexicon
from closeread.english.negation import has_negation, is_negated
from closeread.english.verbs import Tense
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem

_ANY_DENIAL = lazy_regex(
    r"\b(?:no|not|never|nobody|none|nothing|neither|nor|without|cannot|unable|instead|rather"
    r"|den(?:y|ie[sd])|fail\w*|refus\w+|prevent\w*|avoid\w*|cancel\w*|negative|free|lack\w*)\b|n['’]t",
    re.IGNORECASE,
)
_REGRETTED = lazy_regex(r"\bshould(?:\s+not|\s+never|n['’]t)\s+have\s")
_NO_OBJECT = lazy_regex(r"\s+no\s+(?!longer|later|earlier|sooner|more\s+than|fewer|less|\d)")
_FINDING = lexicon.stems("show reveal find note detect identify demonstrate indicate report")
_SET_FOR = lazy_regex(r"\s+(?:for|to)\b")
_OPEN_TASK = lazy_regex(r"\W{0,8}\[ \]")


def settle_statuses(statement: Statement, excluded: dict[int, bool]) -> None:
    """`excluded` is from `find_excluded`."""
    for mention in statement.mentions:
        text = mention.document.prose
        if mention.span.start in excluded:
            mention.status = "negated" if excluded[mention.span.start] else "uncertain"
            continue
        if mention is statement.head:
            mention.status = _of_clause(statement, mention)
        elif _is_directed(statement, mention):
            mention.status = "future"
        could_not = statement.tense == "modal" and "could" in _opening(statement)
        may_be_denied = (
            mention.status in ("happened", "ongoing")
            or could_not
            or (statement.tense != "modal" and mention.status == "uncertain")
        )
        if may_be_denied and is_negated(text, mention.span, mention.sentence):
            mention.status = "negated"
        elif mention.status == "negated" and _is_asserted(mention):
            mention.status = "happened"
        if mention is statement.head and not mention.is_noun:
            mention.status = _with_its_object(mention, statement.tense) or mention.status


def _with_its_object(head: Mention, tense: Tense | None) -> Status | None:
    """ "Made no diagnosis" did not happen; a scan that "showed no" harm did."""
    text = head.document.prose
    if (
        tense is None
        or head.status not in ("happened", "negated")
        or has_negation(text, head.span, head.sentence)
    ):
        return None
    if _NO_OBJECT.match(text, head.span.end):
        return "happened" if stem(head.span.text) in _FINDING else "negated"
    return None


def _is_directed(statement: Statement, mention: Mention) -> bool:
    is_infinitive = statement.parse.words[mention.word - 1].lower == "to" and not mention.is_noun
    directs = stem(statement.head.span.text) in lexicon.DIRECTING_VERBS
    return is_infinitive and directs and mention.word > statement.head.word


def _is_asserted(mention: Mention) -> bool:
    """Nothing denies it, or it only came late: "did not recover until 10:00"."""
    text, sentence = mention.document.prose, mention.sentence
    if has_negation(text, mention.span, sentence):
        return not is_negated(text, mention.span, sentence)
    return not _ANY_DENIAL.search(text, sentence.start, sentence.end)


def _opening(statement: Statement) -> str:
    verb = statement.clause.verb
    return statement.parse.words[verb.first].lower if verb else ""


def _of_clause(statement: Statement, head: Mention) -> Status:
    tense, text, sibling = statement.tense, head.document.prose, statement.sibling
    if tense == "future" or _OPEN_TASK.match(head.document.text, statement.block.start):
        return "future"
    if statement.clause.link in ("if", "unless", "whether"):
        return "uncertain"
    if text[head.sentence.end - 1] == "?":
        return "uncertain"
    if tense == "modal":
        if _REGRETTED.search(text, max(0, head.span.start - 30), head.span.start):
            return "happened"
        is_plan = head.status == "future" and _opening(statement) not in ("could", "might", "may")
        return head.status if is_plan or head.status == "negated" else "uncertain"
    is_passive = statement.clause.verb is not None and statement.clause.verb.first < head.word
    is_set = head.span.text.lower() in ("set", "scheduled", "planned")
    is_plan = is_set or stem(head.span.text) in lexicon.PLANNING_VERBS
    if is_plan and (_SET_FOR.match(text, head.span.end) or (is_set and tense == "perfect")):
        if tense not in ("past", "pluperfect") or (is_set and not is_passive):
            return "future"
        return "uncertain" if is_passive or tense == "past" else head.status
    if sibling and not statement.clause.has_subject and tense in ("bare", "gerund"):
        return sibling.head.status if sibling.head.status != "negated" else head.status
    if statement.is_stamped and statement.is_main and statement.topic != "advice":
        return head.status if head.status == "negated" or statement.times else "happened"
    if tense == "bare" or (tense is None and statement.topic == "advice"):
        return "future"
    if tense in ("past", "pluperfect") and statement.is_main and head.status != "negated":
        return "happened" if not head.is_noun else head.status
    return head.status
