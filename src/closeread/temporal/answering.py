"""The network's own answer to a question of TORQUE's kind: the event words that fit."""

from dataclasses import replace

import numpy as np

from closeread.documents.document import Document
from closeread.temporal.anchors import anchor_at, find_anchor, question_parts
from closeread.temporal.encoding import Question
from closeread.temporal.results import Answer, Event, Reply
from closeread.temporal.scanning import Findings, Scan
from closeread.text.spans import Span

_FOUND = 0.5
_SURELY_ABSENT = 0.05


def network_answer(
    document: Document, scan: Scan, question: Question, found: Findings, offset: int | None = None
) -> Answer:
    """`offset` is where the user says that the question's event is."""
    parsed, words = question.parsed, scan.tokens.words
    event_words, relation_words = question_parts(question, found)
    answer = Answer(
        question=parsed.text,
        events=[],
        anchor=None,
        relation=_joined(parsed.text, relation_words),
        outcome="none",
        event_words=event_words,
        relation_words=relation_words,
        document=document.text,
        texts={document.source: document.text},
    )
    anchor = find_anchor(scan, question, found) if parsed.direction else None
    if offset is not None and parsed.direction:
        picked = anchor_at(scan, offset)
        others = sorted({anchor.word, *anchor.others} - {picked.word}) if anchor else []
        anchor = replace(picked, others=others)
    chosen = np.flatnonzero(found.chosen).tolist()
    if anchor and anchor.confidence >= _FOUND:
        rivals = [words[index] for index in anchor.others]
        answer = replace(answer, anchor=words[anchor.word], other_anchors=rivals)
    elif anchor:
        is_absent = anchor.confidence < _SURELY_ABSENT and found.anchors is not None
        if is_absent or not chosen:
            return replace(answer, outcome="anchor_not_found")
    if not chosen:
        return answer
    events = [
        Event(**vars(words[n]), score=round(float(found.scores[n]), 4), source=document.source)
        for n in chosen
    ]
    quotes = [document.quote(words[n].start, words[n].end) for n in scan.earliest_first(chosen)]
    reply = Reply(text=", ".join(quote.text for quote in quotes), evidence=quotes)
    return replace(answer, outcome="answered", events=events, answer=reply)


def _joined(question: str, words: list[Span]) -> str:
    """The words with spaces between, but "didn't" kept whole."""
    text, end = "", -2
    for word in words:
        gap = question[end : word.start] if word.start - end == 1 else " "
        text, end = text + gap + word.text, word.end
    return text.strip()
