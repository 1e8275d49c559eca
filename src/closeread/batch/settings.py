"""What a batch asks of every row, and of which model."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

from closeread.errors import InputError
from closeread.limits import check_options, check_question
from closeread.timex.reading import document_date

# What is done to each example. The first two are a data set's own questions.
Task = Literal["temporal", "choice", "timeline", "ask_documents", "choose_documents"]
ReaderKind = Literal["temporal", "choice"]


def load_reader(job: "Job", kind: ReaderKind) -> Any:
    from closeread.choice.reader import ChoiceReader
    from closeread.reader import TemporalReader

    load = ChoiceReader.load if kind == "choice" else TemporalReader.load
    return load(job.model, precision=job.precision, device=job.device, threads=job.threads)


@dataclass(frozen=True, kw_only=True)
class Job:
    """The model and settings of a batch; the fields are `predict`'s options.

    Without `questions`, documents get a timeline each, and a data set its own questions' answers.
    """

    model: str | None = None
    precision: str = "auto"
    device: str = "cpu"
    threads: int | None = None
    questions: tuple[str, ...] = ()  # asked of every document
    options: tuple[str, ...] = ()  # they make `questions` choice questions
    date: str | None = None  # for the documents that have no date of their own
    day_first: bool | None = None
    every_window: bool = False
    loader: Callable[["Job", ReaderKind], Any] = load_reader  # Ray workers get it by pickle

    def __post_init__(self) -> None:
        # Each of these would otherwise fail every row, one by one.
        for question in self.questions:
            check_question(question)
        if self.options:
            if not self.questions:
                raise InputError("--option needs a --question")
            check_options(self.options)
        document_date(self.date)

    def task(self, dataset_kind: str) -> Task:
        if dataset_kind == "documents":
            if not self.questions:
                return "timeline"
            return "choose_documents" if self.options else "ask_documents"
        if self.questions:
            raise InputError("--question is for documents, but this data has its own questions")
        return "choice" if dataset_kind == "choice" else "temporal"

    def reader(self, dataset_kind: str) -> Any:
        """The reader for this kind of data set, loaded on the first call."""
        chooses = self.task(dataset_kind) in ("choice", "choose_documents")
        kind: ReaderKind = "choice" if chooses else "temporal"
        if kind not in self._readers:
            self._readers[kind] = self.loader(self, kind)
        return self._readers[kind]

    @cached_property
    def _readers(self) -> dict[ReaderKind, Any]:
        return {}

    def __getstate__(self) -> dict[str, Any]:
        """A loaded reader stays in its process."""
        return {field.name: getattr(self, field.name) for field in fields(self)}
