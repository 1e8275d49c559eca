"""From what the network found in a document to its timeline."""

import datetime
from bisect import bisect_right
from collections.abc import Sequence

import numpy as np

from closeread.arrays import Floats
from closeread.chronology.results import Timeline, TimelineEvent
from closeread.datasets.examples import STATUSES, Status
from closeread.temporal.analysis import Analysis
from closeread.text.spans import Span
from closeread.timeline.conflicts import find_conflicts
from closeread.timeline.dating import Dating, date_events
from closeread.timeline.evidence import MOST_STATED_EDGES, model_evidence, stated_edges
from closeread.timeline.graph import earliest_first, unordered, without_cycles, without_shortcuts
from closeread.timeline.layout import flattened
from closeread.timeline.phrases import find_phrases
from closeread.timeline.wording import is_negated

# Chosen on data/development. A missed event costs all of its pairs, so the first is low; the second
# is the lowest at which most simultaneous events stay unordered.
EVENT_THRESHOLD = 0.25
ORDER_THRESHOLD = 0.6


def build_timeline(
    analysis: Analysis, *, date: datetime.date | str | None = None, day_first: bool | None = None
) -> Timeline:
    """`date` is the day of writing; without it, a date at the head of the document serves."""
    kept = np.flatnonzero(analysis.scores >= EVENT_THRESHOLD)
    spans = [analysis.events[index] for index in kept]
    starts = [sentence.start for sentence in analysis.sentences]
    sentences = [analysis.sentences[bisect_right(starts, span.start) - 1] for span in spans]
    flat = flattened(analysis.text)
    statuses = [
        _status(flat, span, sentence, analysis.statuses[index])
        for span, sentence, index in zip(spans, sentences, kept, strict=True)
    ]
    dating = date_events(
        analysis.text, analysis.sentences, spans, statuses, date=date, day_first=day_first
    )
    events = _events(spans, analysis.scores[kept], sentences, statuses, dating)

    ids = np.full(len(analysis.events), -1)
    ids[kept] = np.arange(len(kept))
    pairs = ids[analysis.pairs.reshape(-1, 2)]
    both = (pairs >= 0).all(axis=1)
    order = analysis.order.reshape(-1, 3)[both]
    stated, complete = stated_edges(dating)
    judged, overlaps = model_evidence(len(events), pairs[both], order, dating, ORDER_THRESHOLD)
    consistent = without_cycles(len(events), stated + judged)
    before = without_shortcuts(len(events), consistent)
    ranking = earliest_first(range(len(events)), before)

    warnings = list(dating.warnings)
    if not complete:
        warnings.append(
            f"more than {MOST_STATED_EDGES} events share a stated time; later events are linked "
            f"to the {MOST_STATED_EDGES} nearest of them, so compare `time` for the rest"
        )
    return Timeline(
        events=[events[index] for index in ranking],
        before=before,
        overlaps=unordered(overlaps, before, ranking),
        conflicts=find_conflicts(events, dating),
        warnings=warnings,
        document=analysis.text,
    )


def _status(flat: str, event: Span, sentence: Span, probabilities: Floats) -> Status:
    status = STATUSES[int(probabilities.argmax())]
    actual = status in ("happened", "ongoing")
    return "negated" if actual and is_negated(flat, event, sentence) else status


def _events(
    spans: Sequence[Span],
    scores: Floats,
    sentences: Sequence[Span],
    statuses: Sequence[Status],
    dating: Dating,
) -> list[TimelineEvent]:
    times = [mention.span for mention in dating.mentions]
    phrases = find_phrases(dating.flat, spans, sentences, times)
    events = []
    for index, (span, sentence) in enumerate(zip(spans, sentences, strict=True)):
        placement = dating.placements.get(index)
        events.append(
            TimelineEvent(
                id=index,
                text=span.text,
                start=span.start,
                end=span.end,
                score=round(float(scores[index]), 3),
                phrase=phrases[index],
                sentence=sentence,
                status=statuses[index],
                time=placement.mention.stated() if placement and placement.sure else None,
            )
        )
    return events
