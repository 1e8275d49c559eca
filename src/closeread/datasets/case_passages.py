"""Cases whose every event is labelled, as passages to train on."""

from closeread.datasets.cases import LabelledCase
from closeread.datasets.examples import STATUSES, Links, MarkedEvent, TemporalPassage
from closeread.errors import InputError


def passages_of(case: LabelledCase) -> list[TemporalPassage]:
    """One for each of its documents."""
    if not case.every_event:
        raise InputError(
            f'case {case.id} lacks "every_event": true. Its key events can score a chronology, '
            "but would teach that no other word is an event"
        )
    if strange := [event.status for event in case.events if event.status not in STATUSES]:
        raise InputError(f"case {case.id}: {strange[0]!r} is no status: use {', '.join(STATUSES)}")
    return [_passage(case, name) for name in case.documents]


def _passage(case: LabelledCase, name: str) -> TemporalPassage:
    told = [(one, [span for at, span in one.mentions if at == name]) for one in case.events]
    mentions = sorted(
        ((span, event) for event, spans in told for span in spans), key=lambda pair: pair[0].start
    )
    marked = tuple(
        MarkedEvent(
            span=span,
            status=STATUSES[STATUSES.index(event.status)],
            time=event.place,
            vague=event.vague,
            names=(event.label,) if event.label != str(event.id) else (),
        )
        for span, event in mentions
    )
    links = Links(
        same=tuple(tuple(spans) for _, spans in told if spans),
        key=tuple((span, event.key) for span, event in mentions),
        times=tuple(
            (span, event.time and event.time[1])
            for span, event in mentions
            if event.time is None or event.time[0] == name
        ),
    )
    return TemporalPassage(
        id=case.id if len(case.documents) == 1 else f"{case.id}/{name}",
        text=case.documents[name],
        events=tuple(span for span, _ in mentions),
        marked=marked,
        links=links,
        date=case.date,
    )
