"""The temporal reader."""

import datetime
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace

from closeread.case import Case
from closeread.chronology.chronology import Chronology
from closeread.chronology.corrections.file import (
    GivenCorrections,
    as_corrections,
    without_corrections_files,
)
from closeread.chronology.evidence import gather
from closeread.chronology.results import Timeline
from closeread.collector import collecting_seldom
from closeread.documents.document import Document
from closeread.documents.sources import Sources, documents_of
from closeread.errors import ModelError
from closeread.extractive.reader import ExtractiveReader
from closeread.limits import checked_questions
from closeread.questions import routing
from closeread.questions.parsing import parse
from closeread.rereading import Remembered, read_evidence
from closeread.runtime.engine import Hardware
from closeread.runtime.folder import SHIPPED, ModelFolder, find_model
from closeread.temporal.answering import network_answer
from closeread.temporal.cache import AnalysisCache
from closeread.temporal.decision import Decision
from closeread.temporal.encoding import Question, TemporalEncoding
from closeread.temporal.engine import open_temporal_engine
from closeread.temporal.results import Answer
from closeread.temporal.scanning import Scanner
from closeread.temporal.settings import TemporalSettings
from closeread.text.language import language_warning
from closeread.timex.reading import document_date

DEFAULT_MODEL = "temporal"


class TemporalReader:
    """Makes a chronology of English documents, and answers questions about them.

    Get one with `TemporalReader.load()`, and call `read`.
    """

    def __init__(
        self,
        scanner: Scanner,
        *,
        orders_events: bool,
        fingerprint: str,
        extractive: ExtractiveReader | None = None,
        cache: AnalysisCache | None = None,
    ) -> None:
        self.cache = cache
        self.extractive = extractive or ExtractiveReader()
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
        cache: str | os.PathLike[str] | None = None,
    ) -> "TemporalReader":
        """Open a temporal model, fetching its base encoder on first use.

        `model` is a shipped name, a folder that `train` wrote, or a hub `owner/name`.
        `device` is "cpu" (ONNX Runtime), "torch", "cuda[:N]", "mps" or "xpu", and `precision` is
        "auto", "int8", "fp32" or "bf16". `threads` defaults to the cores that may be used.
        `cache` is a folder to keep what the network finds in each document, for later runs.
        Raises `ModelError` if the model can't be found, fetched or opened.
        """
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
            extractive=ExtractiveReader(hardware, beside=folder.path),
            cache=None if cache is None else AnalysisCache(cache),
        )

    def ask(
        self,
        text: Sources,
        question: str,
        *,
        date: datetime.date | str | None = None,
        day_first: bool | None = None,
        anchor_at: int | None = None,
        entry: str | Iterable[str] = (),
        corrections: GivenCorrections = None,
    ) -> Answer:
        """Read `text` and answer one question about it, with quotes.

        `text`, `date`, `day_first` and `corrections` are as in `read`, and `entry` and `anchor_at`
        as in `Case.ask`. To ask more of the same documents, `read` them once and ask the case.
        """
        return self.ask_many(
            text,
            [question],
            date=date,
            day_first=day_first,
            anchor_at=anchor_at,
            entry=entry,
            corrections=corrections,
        )[0]

    def ask_many(
        self,
        text: Sources,
        questions: Iterable[str],
        *,
        date: datetime.date | str | None = None,
        day_first: bool | None = None,
        anchor_at: int | None = None,
        entry: str | Iterable[str] = (),
        corrections: GivenCorrections = None,
    ) -> list[Answer]:
        """Read `text` once, and return for each question the answer that `ask` would give.

        On a passage of up to 130 words, a question such as "What happened before the vote?" is
        answered by the network, with single event words in place of entries.
        """
        asked = checked_questions(questions)
        queries = list(map(parse, asked))
        document_date(date)  # Refused now, though only some answers need it.
        documents, unread = documents_of(text)
        if not self.orders_events:
            return self._ask_paper_model(documents, unread, asked, anchor_at)
        answers: dict[int, Answer] = {}
        is_short = len(documents) == 1 and routing.is_short(documents[0].text)
        is_for_network = (
            is_short and not unread and anchor_at is None and not (entry or corrections)
        )
        fitting = {
            number: self.scanner.encoding.question(question)
            for number, question in enumerate(asked)
            if is_for_network and self.scanner.encoding.fits(question)
        }
        direct = {
            number: question
            for number, question in fitting.items()
            if routing.is_torques_kind(queries[number], question.parsed, documents[0].text)
        }
        answers |= self._ask_network(documents[0], direct)
        if rest := [number for number in range(len(asked)) if number not in answers]:
            case = self.read(documents, date=date, day_first=day_first, corrections=corrections)
            case.unread = unread
            found = case.ask_many((asked[n] for n in rest), entry=entry, anchor_at=anchor_at)
            answers |= zip(rest, found, strict=True)
        return [answers[number] for number in range(len(asked))]

    def _ask_network(
        self,
        document: Document,
        questions: Mapping[int, Question],
        offset: int | None = None,
    ) -> dict[int, Answer]:
        if not questions:
            return {}
        scan = self.scanner.scan(document.text, list(questions.values()))
        doubts = _doubts(document.text)
        return {
            number: replace(
                network_answer(document, scan, question, found, offset), warnings=list(doubts)
            )
            for (number, question), found in zip(questions.items(), scan.findings, strict=True)
        }

    def _ask_paper_model(
        self, documents: list[Document], unread: list[str], asked: list[str], offset: int | None
    ) -> list[Answer]:
        """Without an order head there is no chronology, so the network reads every window."""
        if len(documents) + len(unread) > 1:
            raise ModelError("this model has no order head, so it reads one document at a time")
        encoded = dict(enumerate(map(self.scanner.encoding.question, asked)))
        answers = self._ask_network(documents[0], encoded, offset)
        return [
            answer
            if encoded[number].parsed.is_temporal
            else Answer(
                question=answer.question,
                events=[],
                anchor=None,
                relation="",
                outcome="not_temporal",
                warnings=answer.warnings,
                document=answer.document,
            )
            for number, answer in answers.items()
        ]

    def read(
        self,
        documents: Sources,
        *,
        date: datetime.date | str | None = None,
        day_first: bool | None = None,
        encoding: str | None = None,
        corrections: GivenCorrections = None,
        memory: dict[str, Remembered] | None = None,
    ) -> Case:
        """Read documents, and return a `Case` to list, ask and correct.

        `documents` is a text, a file or folder (a `Path`), a list of those, or `{name: text}`.
        `date` is the day of writing; without it, each document is searched for its own.
        `day_first` settles dates like 03/04/2024, and `encoding` names that of plain text files.
        A file that can't be read is named in the case's `unread`, unless none can be.
        `corrections` is the path of a corrections file, its JSON, or a case's `corrections`.
        `memory` is a dictionary to pass again with the next version of the case, so that only
        new documents are read. It is left holding those of this call alone.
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
        doubts = [
            f"{document.source}: {doubt}" if len(read) > 1 else doubt
            for document in read
            for doubt in _doubts(document.text)
        ]
        with collecting_seldom():
            found = read_evidence(
                read,
                self.scanner.analyse,
                fingerprint=self.fingerprint,
                stored=self.cache,
                memory=memory,
                date=date,
                day_first=day_first,
            )
            chronology = Chronology(gather(found))
        return Case(
            chronology,
            [*unapplied, *doubts],
            unread,
            corrections=corrections,
            extractive=self.extractive,
        )

    def timeline(
        self,
        text: Sources,
        date: datetime.date | str | None = None,
        *,
        day_first: bool | None = None,
    ) -> Timeline:
        """Read documents, and return their chronology with all its events, times and order.

        This is `read(text, date=date, day_first=day_first).timeline`.
        """
        return self.read(text, date=date, day_first=day_first).timeline


def _doubts(text: str) -> list[str]:
    return [warning] if (warning := language_warning(text)) else []
