"""Everything that is read from a case's documents, before any of it is weighed."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from closeread.chronology.attaching import time_claims
from closeread.chronology.claims import Claim
from closeread.chronology.coreference import across_documents, within_clauses, within_document
from closeread.chronology.mentions import Mention
from closeread.chronology.neighbours import without_drift
from closeread.chronology.ordering import (
    aftermath_claims,
    connective_claims,
    reading_claims,
    telling_claims,
)
from closeread.chronology.origins import origin_claims
from closeread.chronology.statements import find_statements
from closeread.chronology.tellings import Telling, tellings_of
from closeread.chronology.verdicts import model_claims
from closeread.documents.document import Document
from closeread.temporal.analysis import Analysis
from closeread.timex.reading import read_times
from closeread.timex.values import DocumentTimes, Origin


@dataclass(frozen=True, kw_only=True)
class Evidence:
    documents: list[Document]
    times: dict[str, DocumentTimes]  # by source
    mentions: list[Mention]  # by document, and in the order of its text
    claims: list[Claim]
    overlaps: list[tuple[Mention, Mention, float]]  # pairs that the network takes as simultaneous

    @property
    def offsets(self) -> dict[str, int | None]:
        return {source: times.usual_offset for source, times in self.times.items()}


@dataclass(frozen=True, kw_only=True)
class DocumentEvidence:
    """What one document says, whichever others the case has."""

    document: Document
    times: DocumentTimes
    mentions: list[Mention]
    claims: list[Claim]
    overlaps: list[tuple[Mention, Mention, float]]
    tellings: list[Telling]


def evidence_in(
    document: Document,
    analysis: Analysis,
    *,
    date: datetime.date | str | None = None,
    day_first: bool | None = None,
) -> DocumentEvidence:
    """`date` is the day of writing; without it, the document is searched for its own."""
    times = read_times(document, date=date, day_first=day_first)
    statements = find_statements(document, analysis, times)
    mentions = sorted((m for one in statements for m in one.mentions), key=lambda m: m.span.start)
    orders, overlaps = model_claims(mentions, analysis)
    axes = (time.period.axis for time in times.times if time.period)
    dates = time_claims(statements, times.durations)
    linked = list(connective_claims(statements))
    tellings = tellings_of(statements, dates, times.usual_offset)
    claims = [
        *dates,
        *origin_claims(statements, dict.fromkeys(a for a in axes if isinstance(a, Origin))),
        *within_clauses(statements),
        *within_document(tellings),
        *linked,
        *aftermath_claims(statements, linked),
        *reading_claims(dates),
        *telling_claims(statements, orders),
        *without_drift(orders, statements, linked, dates),
    ]
    return DocumentEvidence(
        document=document,
        times=times,
        mentions=mentions,
        claims=claims,
        overlaps=overlaps,
        tellings=tellings,
    )


def gather(found: Sequence[DocumentEvidence]) -> Evidence:
    across = across_documents([one.tellings for one in found])
    return Evidence(
        documents=[one.document for one in found],
        times={one.document.source: one.times for one in found},
        mentions=[mention for one in found for mention in one.mentions],
        claims=[*(claim for one in found for claim in one.claims), *across],
        overlaps=[pair for one in found for pair in one.overlaps],
    )
