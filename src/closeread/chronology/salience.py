"""Which entries are key: what happened in this case, with the plans and non-events that matter.

Timed lines and dated acts always are. For the rest, a logistic regression weighs the cues below.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from closeread.chronology.grouping import Group, Passage
from closeread.chronology.mentions import TIMELINE_ROWS, Statement
from closeread.chronology.second_opinion import reconsidered
from closeread.chronology.solver import dates_it
from closeread.chronology.weights import log_odds
from closeread.english import lexicon
from closeread.english.paraphrases import kinds, root
from closeread.english.phrases import subject_words
from closeread.text.words import stem
from closeread.timex.values import DAY

# Log odds. Chosen on the development cases: a missed event costs more than a needless row.

_THRESHOLD, _FOR_AN_ACT, _BESIDE_A_TIMELINE = -1.0, -1.1, -0.3
_FEW = 18  # entries. A note so short has little in it to leave out.
_SURE_EVENT = 0.5
_CLASSES = {
    "stative": lexicon.STATIVE_VERBS,
    "arguing": lexicon.ARGUING_VERBS,
    "attributing": lexicon.ATTRIBUTING_VERBS,
    "light": lexicon.LIGHT_VERBS,
}


def key_groups(groups: Sequence[Group]) -> set[Group]:
    leads = [group.passages[0].mention for group in groups]
    told = Counter(lead.document.source for lead in leads)
    timed = Counter(
        one.document.source for one in leads if one.statement and one.statement.opens_entry
    )

    def threshold(passage: Passage) -> float:
        source = passage.mention.document.source
        if timed[source] >= TIMELINE_ROWS:
            return _BESIDE_A_TIMELINE
        if not _is_act(passage):
            return _THRESHOLD
        return -math.inf if told[source] <= _FEW else _FOR_AN_ACT

    margins = {
        group: log_odds("key", cues) - threshold(group.passages[0])
        for group, cues in zip(groups, cues_of(groups), strict=True)
        if cues
    }
    return reconsidered([group for group in groups if _is_listed(group)], margins)


def _is_act(passage: Passage) -> bool:
    """Whether a clause tells what was done, or wasn't, rather than describes or argues."""
    if not passage.statements:
        return False
    lead, head = passage.statements[0], passage.mention
    if lead.topic in ("advice", "argument") or lead.attributes or lead.block.kind == "heading":
        return False
    if lead.tense not in ("past", "pluperfect") or head.status not in ("happened", "negated"):
        return False
    describes = stem(head.span.text) in lexicon.STATIVE_VERBS | lexicon.ARGUING_VERBS
    return not describes and head.score >= _SURE_EVENT


def _is_listed(group: Group) -> bool:
    """Whether a user added it, it is an act or a plan with a date, or a timed line tells it."""
    for passage in group.passages:
        mention, statement = passage.mention, passage.mention.statement
        if statement is None:
            return True
        if passage.statements and (statement.opens_entry or _is_timed_act(statement)):
            return True
        if _is_act(passage) and any(
            at.point.mention is mention and at.dated_by in ("stated", "counted")
            for at in group.event.dates
        ):
            return True
        if (
            passage.statements
            and mention.status == "future"
            and statement.times
            and statement.topic != "argument"
        ):
            return _dated_by(group) != "nothing"
    return False


def _is_timed_act(statement: Statement) -> bool:
    setting, head = statement.setting, statement.head
    if not (setting and statement.is_stamped and statement.is_main) or statement.block.quoted:
        return False
    acts = head.status == "happened" and stem(head.span.text) not in lexicon.STATIVE_VERBS
    is_sure = (
        head.score >= _SURE_EVENT or statement.tense is None
    ) and statement.block.kind != "heading"
    return acts and is_sure and setting.period.end - setting.period.start < DAY


def _dated_by(group: Group) -> str:
    ways = {at.dated_by for at in group.event.dates if dates_it(at)}
    return next((way for way in ("stated", "counted", "context") if way in ways), "nothing")


def cues_of(groups: Sequence[Group]) -> Iterator[list[str]]:
    """For each group, its cues; none where a rule settles it. No other document affects them."""
    timed, dated, told = Counter[str](), Counter[str](), Counter[str]()
    verbs, dated_verbs = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
    days = Counter[tuple[str, object]]()
    for group in groups:
        mention = group.passages[0].mention
        source, is_dated = mention.document.source, _dated_by(group) != "nothing"
        timed[source] += mention.statement is not None and mention.statement.opens_entry
        told[source] += 1
        dated[source] += is_dated
        verbs[source, root(mention.span.text)] += 1
        dated_verbs[source, root(mention.span.text)] += is_dated
        days.update({(source, at.first) for at in group.event.dates if dates_it(at)})
    for group in groups:
        passage = group.passages[0]
        mention, statement = passage.mention, passage.mention.statement
        if statement is None or _is_listed(group) or statement.block.kind == "heading":
            yield []
            continue
        source, way = mention.document.source, _dated_by(group)
        verb = source, root(mention.span.text)
        share = dated[source] / told[source]
        shares_day = any(days[source, at.first] > 1 for at in group.event.dates if dates_it(at))
        if not passage.statements and shares_day:  # "the judgment of 3 May", told elsewhere
            yield []
            continue
        general = [
            f"passages {min(len(group.passages), 3)}",
            f"same verb {min(verbs[verb], 4)}",
            f"same verb dated {dated_verbs[verb] > (way != 'nothing')}",
            f"shares its date {shares_day}",
            f"timeline {timed[source] >= TIMELINE_ROWS}",
            f"dated share {min(int(share * 10), 4)}",
            f"entries {min(told[source] // 20, 5)}",
            *_of_clause(passage, statement),
        ]
        kind = "undated" if way == "nothing" else "dated"
        yield [
            f"dated by {way}",
            *general,
            *(f"{kind}, {cue}" for cue in general),
            *_of_words(statement),
        ]


def _of_clause(passage: Passage, lead: Statement) -> Iterator[str]:
    mention, block, clause = passage.mention, lead.block, lead.clause
    before = mention.document.text[max(block.start, mention.span.start - 600) : mention.span.start]
    is_quoted = before.count('"') % 2 == 1 or before.rfind("“") > before.rfind("”")
    has_complement = any(
        one.parent is clause and one.role == "complement" for one in lead.parse.clauses
    )
    yield f"status {mention.status}"
    yield f"tense {lead.tense}"
    yield f"role {'noun' if not passage.statements else 'main' if lead.is_main else clause.role}"
    yield f"link {clause.link if not lead.is_main else ''}"
    yield f"topic {lead.topic}"
    yield f"block {block.kind}"
    yield f"quoted {is_quoted or block.quoted > 0}"
    yield f"event score {min(int(mention.score * 5), 4)}"
    yield f"attributes {lead.attributes}"
    yield f"complement {has_complement}"
    yield f"opens paragraph {mention.sentence == block.sentences[0]}"
    yield f"joined {clause.sibling is not None}"
    yield f"words {min(len(clause.words) // 4, 3)}"
    yield f"clauses {min(len(passage.statements), 3)}"
    yield f"place {5 * mention.span.start // len(mention.document.text)}"
    yield from (
        f"{name} verb" for name, some in _CLASSES.items() if stem(mention.span.text) in some
    )


def _of_words(lead: Statement) -> Iterator[str]:
    verb = root(lead.head.span.text)
    yield f"verb {verb}"
    yield from (f"kind {kind}" for kind in sorted(kinds(verb)))
    for index in subject_words(lead.parse, lead.clause)[-1:]:
        yield f"subject {stem(lead.parse.words[index].lower)}"
    yield from {
        f"with {root(one.span.text)}": None for one in lead.mentions if one is not lead.head
    }
