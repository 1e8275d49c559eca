"""Which clauses make one row, and which rows tell one event."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from closeread.chronology.mentions import Mention, Statement
from closeread.chronology.solver import Event, Solution, dates_it

_LONGEST_ROW = 40  # words


@dataclass(eq=False)
class Passage:
    """One place that tells an event: a clause with those that it carries, or a noun."""

    mention: Mention
    statements: list[Statement] = field(default_factory=list)  # the lead first; none for a noun
    others: list[Mention] = field(default_factory=list)  # in its clauses, but of other entries


@dataclass(eq=False)
class Group:
    """What becomes an entry."""

    event: Event
    passages: list[Passage]  # the best first
    covered: list[Mention] = field(default_factory=list)


def find_groups(mentions: Sequence[Mention], solution: Solution) -> list[Group]:
    statements = [one.statement for one in mentions if one.statement and one.statement.head is one]
    own_times = {
        claim.point.mention: claim.time
        for claim in reversed(solution.dates)
        if dates_it(claim) and claim.dated_by != "context"
    }
    passages: list[Passage] = []
    for _, together in groupby(statements, lambda one: id(one.parse)):
        passages += _passages(list(together), solution, own_times)
    passages.sort(key=lambda passage: _rank(passage, passage.mention in own_times))
    groups: dict[Event, Group] = {}
    home: dict[Mention, Group] = {}  # the group whose clause holds it
    owners: dict[Mention, Group] = {}  # the group that covers it

    def join(passage: Passage) -> Group:
        event = solution.event_of[passage.mention]
        group = groups.setdefault(event, Group(event, []))
        group.passages.append(passage)
        return group

    led = {solution.event_of[p.mention] for p in passages if p.statements[0].is_stamped}
    for passage in passages:
        group = join(passage)
        for statement in passage.statements:
            home.update(dict.fromkeys(statement.mentions, group))
            if (event := solution.event_of[statement.head]) not in led:
                groups.setdefault(event, group)
    for mention in mentions:
        own = groups.get(solution.event_of[mention])
        stands_alone = mention in own_times or mention in solution.apart
        if own is None and mention in home and not stands_alone:
            own = home[mention]
        elif (
            own is None
            or own is not home.get(mention)
            or (
                mention in solution.apart
                and all(one.mention is not mention for one in own.passages)
            )
        ):
            own = join(Passage(mention))
        own.covered.append(mention)
        owners[mention] = own
    found = list(dict.fromkeys(groups.values()))
    for group in found:
        for passage in group.passages:
            told = (one for statement in passage.statements for one in statement.mentions)
            passage.others = [one for one in told if owners[one] is not group]
    return found


def _rank(passage: Passage, is_dated: bool) -> tuple[bool, ...]:
    lead = passage.statements[0]
    return (
        not lead.is_stamped,
        lead.block.kind == "heading",
        not is_dated,
        not lead.is_main,
        lead.topic in ("advice", "argument"),
    )


def _passages(
    together: list[Statement], solution: Solution, own_times: Mapping[Mention, object]
) -> Iterable[Passage]:
    leads: dict[Statement, Passage] = {}
    first = next((one for one in together if one.is_main), together[0])
    for statement in sorted(together, key=lambda one: one is not first):
        host = statement.sibling or statement.parent or (first if first.is_stamped else None)
        if statement.attributes and statement is not first and first.is_stamped:
            host = first
        host = None if statement.head in solution.apart else host
        passage = leads.get(host) if host and host is not statement else None
        if passage is None or not _is_carried(statement, passage, solution, own_times):
            passage = Passage(statement.head)
        passage.statements.append(statement)
        leads[statement] = passage
    return dict.fromkeys(leads.values())


def _is_carried(
    statement: Statement, passage: Passage, solution: Solution, own_times: Mapping[Mention, object]
) -> bool:
    """Whether it adds to the passage's row, rather than needs a row of its own."""
    head, lead, clause = statement.head, passage.statements[0], statement.clause
    time = own_times.get(head)
    if time is not None and time is not own_times.get(lead.head):
        return False
    event = solution.event_of[head]
    if (
        statement.sibling
        and not clause.has_subject
        and statement.sibling.head.word + 2 == head.word
    ):
        return head.status == lead.head.status  # "met and married her"
    if lead.is_stamped and lead.setting and lead.setting.basis == "stamp":
        return True
    at_once = clause.link in ("when", "while", "as") and head.span.start > lead.head.span.start
    if event is solution.event_of[lead.head] or (at_once and time is not None):
        return True
    if (
        sum(len(one.clause.words) for one in (*passage.statements, statement)) > _LONGEST_ROW
        and statement.is_main
    ):
        return False
    if any(
        one.statement is not statement and one.statement and one.statement.head is one
        for one in event.mentions
    ):
        return False
    if lead.is_stamped:
        return True
    if clause.role in ("complement", "participle") and not statement.is_main:
        return head.status not in ("future", "negated") or head.status == lead.head.status
    if clause.role == "relative":
        return (
            not statement.parse.words[clause.words[0] - 1].gap.startswith(",")
            or statement.tense != "past"
        )
    if statement.sibling:
        return (
            not clause.has_subject
            and head.status == lead.head.status
            and time is own_times.get(lead.head)
        )
    return clause.role == "adverbial" and not clause.has_subject and head.status != "negated"
