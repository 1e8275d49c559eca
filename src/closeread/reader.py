"""The temporal reader."""

import datetime
import os
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from closeread.case import Case
from closeread.chronology.chronology import Chronology
from closeread.chronology.corrections.file import (
    GivenCorrections,
    as_corrections,
    without_corrections_files,
)
from closeread.chronology.evidence import gather
from closeread.chronology.results import Timeline
from closeread.documents.sources import Sources, documents_of
from closeread.errors import InputError, ModelError
from closeread.limits import check_document, check_question
from closeread.progress import shown
from closeread.runtime.engine import Hardware
from closeread.runtime.folder import SHIPPED, ModelFolder, find_model
from closeread.temporal.answering import Answerer
from closeread.temporal.between import Between
from closeread.temporal.decision import Decision
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.engine import open_temporal_engine
from closeread.temporal.results import Answer
from closeread.temporal.scanning import Scanner
from closeread.temporal.settings import TemporalSettings
from closeread.text.language import language_warning
from closeread.timex.reading import document_date

DEFAULT_MODEL = "temporal"


class TemporalReader:
    """Answers questions about the order of events in an English text, and builds its timeline."""

    def __init__(self, scanner: Scanner, *, orders_events: bool, fingerprint: str) -> None:
        self.scanner = scanner
        self.orders_events = orders_events
        self.fingerprint = fingerprint

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        *,
        precision: str = "auto",
        device: str = "cpu",
        threads: int | None = None,
    ) -> "TemporalReader":
        """`model` is a shipped name, a folder that `train` wrote, or a hub `owner/name`."""
        hardware = Hardware(precision=precision, device=device, threads=threads)
        folder = find_model(SHIPPED / DEFAULT_MODEL if model is None else model, "temporal")
        if not isinstance(folder, ModelFolder):
            raise ModelError(
                f"{model} is a plain encoder with no temporal heads: "
                f"train them with 'closeread train temporal --set encoder={model}'"
            )
        settings, base = folder.settings(TemporalSettings), folder.base
        encoding = TemporalEncoding(base.vocabulary, settings, base.config.max_tokens)
        return cls(
            Scanner(open_temporal_engine(folder, hardware), encoding, folder.settings(Decision)),
            orders_events=settings.interaction_layers > 0,
            fingerprint=f"{folder.fingerprint}-{hardware.chosen_precision}",
        )

    def ask(
        self,
        text: str,
        question: str,
        *,
        date: datetime.date | str | None = None,
        day_first: bool | None = None,
        anchor_at: int | None = None,
    ) -> Answer:
        """`anchor_at` is the offset of the event meant, where the question fits several."""
        return self.ask_many(text, [question], date=date, day_first=day_first, anchor_at=anchor_at)[
            0
        ]

    def ask_many(
        self,
        text: str,
        questions: Sequence[str],
        *,
        date: datetime.date | str | None = None,
        day_first: bool | None = None,
        anchor_at: int | None = None,
    ) -> list[Answer]:
        """The same answers as `ask` gives one by one, with the text read once."""
        if isinstance(questions, str):
            raise InputError("ask_many takes a list of questions; ask takes one")
        check_document(text)
        for question in questions:
            check_question(question)
        document_date(date)  # Refused now, though only some answers need it.
        spans = [Between.of(question) for question in questions]
        if anchor_at is not None and any(spans):
            raise InputError(
                "a 'between' question names two events, so no offset can pick its event"
            )
        parts = [
            span.parts() if span else [question]
            for span, question in zip(spans, questions, strict=True)
        ]
        encoded = [self.scanner.encoding.question(part) for some in parts for part in some]
        scan = self.scanner.scan(text, encoded)
        answerer = Answerer(self.scanner, scan, self.orders_events, date, day_first, anchor_at)
        found = map(answerer.answer, encoded, scan.findings)
        answers = [
            span.combine(list(islice(found, len(some)))) if span else next(found)
            for span, some in zip(spans, parts, strict=True)
        ]
        doubts = _doubts(text)
        return [replace(answer, warnings=[*doubts, *answer.warnings]) for answer in answers]

    def read(
        self,
        documents: Sources,
        *,
        date: datetime.date | str | None = None,
        day_first: bool | None = None,
        encoding: str | None = None,
        corrections: GivenCorrections = None,
    ) -> Case:
        """Read a text, a file or folder (a `Path`), a list of those, or `{name: text}`, once.

        `date` is the day of writing; without it, each document is searched for its own.
        `day_first` settles dates like 03/04/2024, and `encoding` names that of plain text files.
        A file that can't be read is named in the case's `unread`, unless none can be.
        `corrections` is the path of a corrections file, its JSON, or a case's `corrections`.
        """
        if not self.orders_events:
            raise ModelError(
                "this model has no order head, so it builds no timeline: "
                "use the shipped model, or one trained with the 'temporal' recipe"
            )
        document_date(date)
        corrections = as_corrections(corrections)
        read, unread = documents_of(documents, encoding)
        read, unapplied = without_corrections_files(read, corrections)
        scanned = ((one, self.scanner.analyse(one)) for one in shown(read, "document"))
        doubts = [
            f"{document.source}: {doubt}" if len(read) > 1 else doubt
            for document in read
            for doubt in _doubts(document.text)
        ]
        chronology = Chronology(gather(scanned, date=date, day_first=day_first))
        return Case(chronology, [*unapplied, *doubts], unread, corrections=corrections)

    def timeline(
        self, text: str, date: datetime.date | str | None = None, *, day_first: bool | None = None
    ) -> Timeline:
        """The timeline of one text: `read(text).timeline`."""
        check_document(text)
        return self.read(text, date=date, day_first=day_first).timeline


def _doubts(text: str) -> list[str]:
    return [warning] if (warning := language_warning(text)) else []
