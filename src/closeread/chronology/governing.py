"""Which event of a clause a time belongs to."""

import re

from closeread.chronology.mentions import Mention, Statement
from closeread.english import lexicon
from closeread.english.phrases import noun_phrase
from closeread.english.verbs import is_participle
from closeread.text.patterns import lazy_regex
from closeread.text.words import stem
from closeread.timex.values import Time

_ARTICLE = lazy_regex(r"\b(?:the|an?|his|her|its|their|our)\s+$", re.IGNORECASE)
_MODIFIERS = lazy_regex(r"(?:['’]s|,)?(?:\s+[\w-]+){0,2}\s+")
_PLAIN_WORD = lazy_regex(r" +([a-z]+)")
_CLOSED = lexicon.PREPOSITIONS | lexicon.DETERMINERS | lexicon.words("and but or when while that")
_FINDING = lexicon.stems("find see leave get keep")  # "found it flooded on Monday"
_RELATING = lexicon.words("after before since following")
_NAMING = lazy_regex(r"\w\s+(?:of|dated)\s+(?:the\s+)?$")
_PART_OF = lazy_regex(
    r"\b(?:as|end|start|beginning|middle|morning|evening|night|afternoon|course|half)\s+of\s+"
    r"(?:the\s+)?$",
    re.IGNORECASE,
)
# "In a judgment of 3 May the court held": the writing is the act.
_BY_A_WRITING = lazy_regex(
    r"\b(?:in|by|at)\s+(?:an?|the|its|his|her|their)?\s*(?:[\w-]+\s+){1,3}(?:of|dated)\s+$",
    re.IGNORECASE,
)
_ABOUT_A_TIME = lazy_regex(
    r"\b(?:for|to|than|with|like|(?:moved|postponed|changed)\s+from)\s+(?:the\s+)?$"
)


def governed(statement: Statement, time: Time, head_is_dated: bool) -> Mention | None:
    """The clause's own event, unless the time belongs to a noun or another verb within it."""
    head, text, span = statement.head, statement.head.document.prose, time.span
    left = [one for one in statement.mentions if one.span.end <= span.start]
    right = next((one for one in statement.mentions if one.span.start >= span.end), None)
    before = text[max(head.sentence.start, span.start - 50) : span.start]

    def words_after(mention: Mention) -> int:
        return len(text[mention.span.end : span.start].split())

    is_possessive = text.startswith(("'s", "’s"), span.end)
    if right and right.is_noun and (is_possessive or _ARTICLE.search(before)):
        gap = text[span.end : right.span.start]
        if _MODIFIERS.fullmatch(gap) and lexicon.PREPOSITIONS.isdisjoint(gap.split()):
            return right  # "Monday's fire", "the 2008 election"
    following = _PLAIN_WORD.match(text, span.end)
    is_dated_thing = following and following[1] not in _CLOSED and _ARTICLE.search(before)
    if is_possessive or (is_dated_thing and span.start > head.span.start):
        return None
    if _NAMING.search(before) and not _PART_OF.search(before):
        if _BY_A_WRITING.search(before) and not head_is_dated:
            return head
        return left[-1] if left and left[-1].is_noun and words_after(left[-1]) == 1 else None
    nearest = left[-1] if left and left[-1].word > head.word else None
    if nearest and nearest.is_noun and words_after(nearest) <= 1:
        words = statement.parse.words
        if words[noun_phrase(words, nearest.word).start - 1].lower in _RELATING:
            return nearest  # "since the move in June"
    if before.count("(") > before.count(")") and span.start < head.span.start:
        return left[-1] if left else None  # "Norton (1818-1880) proclaimed"
    if _ABOUT_A_TIME.search(before) and time.relation == "at" and not time.counted:
        is_planned = head.status in ("future", "uncertain") and not head_is_dated
        return head if is_planned else nearest if nearest and nearest.is_noun else None
    for verb in [one for one in left if one.word > head.word and not one.is_noun][-1:]:
        if verb.status == "future" and head.status != "future":
            return verb  # "he was ordered to appear on 3 May"
        if statement.parse.words[verb.word - 1].lower == "for" and not head_is_dated:
            return None  # "jailed for stealing in 2003" may date either
        is_weak = head_is_dated or stem(head.span.text) in lexicon.STATIVE_VERBS
        if is_participle(verb.span.text.lower()) and (
            is_weak or (words_after(verb) <= 2 and stem(head.span.text) not in _FINDING)
        ):
            return verb  # "the case concerns a claim lodged on 3 May"
    if head_is_dated:
        return nearest if nearest and words_after(nearest) <= 1 else None
    later = statement.parse.words[head.word + 1 :]
    beyond_pause = any(word.pause for word in later if word.span.start < span.start)
    return None if beyond_pause and time.relation in ("since", "until", "by") else head
