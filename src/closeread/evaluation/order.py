"""Timelines against pairs of events whose order is known."""

from collections.abc import Iterable, Sequence

from closeread.chronology.results import Before, Timeline, TimelineEvent
from closeread.datasets.examples import DocumentItem
from closeread.errors import InputError
from closeread.evaluation.order_metrics import OrderScore, score_order
from closeread.evaluation.report import Evaluation, Predictions, Row, check_span, succeeded
from closeread.text.spans import Span


def evaluate_order(documents: Sequence[DocumentItem], rows: Iterable[Row]) -> Evaluation:
    given = Predictions(rows, "id")
    total, errors = OrderScore(), []
    for document in documents:
        found = given.take(document.id)
        if not document.order:
            continue
        timeline = _timeline(found, document)
        for earlier, later in document.order:
            score = score_order(timeline, [(earlier, later)])
            total += score
            if not score.right:
                outcome = next(name for name, share in score.percentages().items() if share)
                gold = f"{earlier.text} ({earlier.start}) before {later.text} ({later.start})"
                errors.append({"id": document.id, "gold": gold, "predicted": outcome})
    given.warn_of_unused()
    shares = {name: round(share, 2) for name, share in total.percentages().items()}
    return Evaluation(scores={"pairs": total.pairs, **shares}, errors=errors)


def _timeline(row: Row | None, document: DocumentItem) -> Timeline:
    """Only what scoring needs is asked of the row, so that other systems can be scored."""
    place = f"document {document.id}"
    row = succeeded(row, place)
    try:
        spans = {e["id"]: Span("", int(e["start"]), int(e["end"])) for e in row["events"]}
        numbers = {key: number for number, key in enumerate(spans)}
        before = [
            Before(earlier=numbers[e["earlier"]], later=numbers[e["later"]], score=1, basis="model")
            for e in row["before"]
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise InputError(f"the prediction for {place} is no timeline") from error
    for event in row["events"]:
        check_span(event, place, document.text)
    events = [
        TimelineEvent(
            id=number,
            **vars(span),
            score=1,
            phrase="",
            sentence=span,
            status="happened",
            time=None,
        )
        for number, span in enumerate(spans.values())
    ]
    return Timeline(events=events, before=before, overlaps=[], conflicts=[])
