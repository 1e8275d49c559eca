"""A case's documents read for evidence, without repeating what a cache or a memory holds."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from closeread.chronology.evidence import DocumentEvidence, evidence_in
from closeread.documents.document import Document
from closeread.progress import shown
from closeread.temporal.analysis import Analysis
from closeread.temporal.cache import AnalysisCache, analysis_key


@dataclass(frozen=True)
class Remembered:
    """A cache holds only the network's analysis. A running program can keep the rules' work too."""

    analysis: Analysis
    evidence: DocumentEvidence
    date: datetime.date | str | None
    day_first: bool | None


def read_evidence(
    documents: Sequence[Document],
    analyse: Callable[[Document], Analysis],
    *,
    fingerprint: str,
    stored: AnalysisCache | None,
    memory: dict[str, Remembered] | None,
    date: datetime.date | str | None,
    day_first: bool | None,
) -> list[DocumentEvidence]:
    """`analyse` gets only those that are neither `stored` nor in `memory`, which keeps no other."""

    def analysis_of(document: Document, key: str) -> Analysis:
        analysis = stored.get(key, document.prose) if stored else None
        if analysis is None:
            analysis = analyse(document)
            if stored:
                stored.put(key, analysis)
        return analysis

    unused, found = set(memory or ()), []
    # An equal document that was read before has its blocks and sentences worked out already.
    earlier = {
        one.evidence.document.source: one.evidence.document for one in (memory or {}).values()
    }
    for given in shown(documents, "document"):
        document = earlier[given.source] if earlier.get(given.source) == given else given
        key = analysis_key(document, fingerprint) if stored or memory is not None else ""
        kept = memory.get(key) if memory else None
        if not kept or (kept.evidence.document, kept.date, kept.day_first) != (
            document,
            date,
            day_first,
        ):
            analysis = kept.analysis if kept else analysis_of(document, key)
            evidence = evidence_in(document, analysis, date=date, day_first=day_first)
            kept = Remembered(analysis, evidence, date, day_first)
        if memory is not None:
            memory[key] = kept
            unused.discard(key)
        found.append(kept.evidence)
    if memory:
        for key in unused:
            del memory[key]
    return found
