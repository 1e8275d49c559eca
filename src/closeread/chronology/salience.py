"""Which entries are key: what happened in this case, with the plans and non-events that matter."""

from collections import Counter
from collections.abc import Sequence

from closeread.chronology.grouping import Group, Passage
from closeread.chronology.mentions import Statement
from closeread.chronology.solver import dates_it
from closeread.english import lexicon
from closeread.text.words import stem

_SURE_EVENT = 0.5
_TIMELINE_ROWS = 4  # A document with this many timed lines has its own list of what mattered.
_SEQUENCING = (
    "after",
    "before",
    "when",
    "while",
    "because",
    "once",
    "until",
    "as",
    "and",
    "but",
    "",
)


def key_groups(groups: Sequence[Group]) -> set[Group]:
    timed = Counter(
        passage.mention.document.source
        for group in groups
        for passage in group.passages
        if passage.statements and passage.statements[0].is_stamped
    )
    return {
        group
        for group in groups
        if any(
            _is_key(group, passage, timed[passage.mention.document.source] >= _TIMELINE_ROWS)
            for passage in group.passages
        )
    }


def _is_key(group: Group, passage: Passage, has_timeline: bool) -> bool:
    mention = passage.mention
    dates = [at for at in group.event.dates if at.point.mention is mention and dates_it(at)]
    is_dated = any(at.dated_by != "context" for at in dates)
    if not passage.statements:
        return is_dated or mention.statement is None
    lead = passage.statements[0]
    if lead.block.kind == "heading" and not (lead.setting and lead.setting.basis == "stamp"):
        return False
    if lead.is_stamped and lead.topic != "advice":
        opens = mention.sentence == lead.block.sentences[0] or bool(lead.block.cells)
        return (
            is_dated or (opens and not lead.block.quoted) or (_acts(lead) and not lead.block.quoted)
        )
    if is_dated:
        return lead.topic != "argument" or lead.tense in ("past", "pluperfect", None)
    if lead.topic == "timeline" and lead.block.kind in ("item", "row") and lead.is_main:
        return True
    if dates and lead.is_main:
        return True
    if lead.topic in ("advice", "argument") or lead.attributes or not _acts(lead):
        return False
    if not lead.is_main and (
        lead.clause.role == "complement"
        or lead.clause.link not in _SEQUENCING + ("which", "who", "where")
    ):
        return False
    if mention.status == "future":
        return lead.is_main and lead.tense == "future" and not has_timeline
    if mention.status == "uncertain" or lead.tense not in ("past", "pluperfect", "perfect"):
        return mention.status == "negated" and lead.tense is None
    return not has_timeline or lead.is_main


def _acts(statement: Statement) -> bool:
    """Whether something is done in it, rather than described or argued."""
    head = statement.head
    if stem(head.span.text) in lexicon.STATIVE_VERBS | lexicon.ARGUING_VERBS:
        return False
    return head.score >= _SURE_EVENT or head.status == "negated"
