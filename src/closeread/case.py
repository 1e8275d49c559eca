"""A case: documents that have been read once, to be listed and asked many times."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from closeread.chronology.chronology import Chronology
from closeread.chronology.corrections.applying import apply_corrections
from closeread.chronology.corrections.file import Corrections, GivenCorrections, as_corrections
from closeread.chronology.corrections.making import Target, check_addition, new_correction
from closeread.chronology.corrections.records import Kind
from closeread.chronology.results import Entry, Timeline
from closeread.chronology.views import timeline_of
from closeread.collector import collecting_seldom
from closeread.documents.document import Document
from closeread.extractive.reader import ExtractiveReader
from closeread.limits import checked_questions
from closeread.questions.answering import Answerer
from closeread.questions.parsing import parse
from closeread.temporal.results import Answer


class Case:
    """Documents that `TemporalReader.read` has read, to list, ask and correct.

    `corrections` holds the corrections made, and `outcomes` says what became of each. `unread`
    has a message for each file that could not be read.
    """

    def __init__(
        self,
        chronology: Chronology,
        warnings: Sequence[str] = (),
        unread: Sequence[str] = (),
        *,
        corrections: GivenCorrections = None,
        extractive: ExtractiveReader | None = None,
    ) -> None:
        self._uncorrected = chronology
        self.corrections = as_corrections(corrections)
        self.chronology, self.outcomes = apply_corrections(chronology, self.corrections)
        self.warnings = list(warnings)
        self.unread = list(unread)  # a message for each file that could not be read
        self.extractive = extractive or ExtractiveReader()

    @property
    def documents(self) -> list[Document]:
        """The documents that were read, each with the text that offsets refer to."""
        return self.chronology.evidence.documents

    @property
    def entries(self) -> list[Entry]:
        """The chronology: one entry for each thing that happened, earliest first."""
        return self.chronology.entries

    @cached_property
    def timeline(self) -> Timeline:
        """The entries, with every event word, their order and every time that was seen."""
        with collecting_seldom():
            return timeline_of(
                self.chronology, [*self.unread, *self.warnings, *self.doubted_corrections]
            )

    @property
    def doubted_corrections(self) -> list[str]:
        """A message for each correction that was not applied, or that overrules a stated time."""
        return [outcome.warning for outcome in self.outcomes if outcome.warning]

    def with_corrections(self, corrections: GivenCorrections) -> "Case":
        """Return a new case of the same documents, with `corrections` in place of this one's.

        They are a file's path, its JSON, another case's `corrections`, or None. No model is run.
        """
        return Case(
            self._uncorrected,
            self.warnings,
            self.unread,
            corrections=corrections,
            extractive=self.extractive,
        )

    def correct(
        self,
        kind: Kind,
        at: Target,
        other: Target | None = None,
        *,
        begins: str | None = None,
        ends: str | None = None,
        text: str | None = None,
    ) -> "Case":
        """Return a new case with one more correction. This one stays, and no model is run.

        `kind` is "date", "clear_date", "reword", "hide", "key", "not_key", "merge", "split",
        "before" or "add".
        `at` and `other` are entries or quotes. `begins` and `ends` are dates in ISO 8601 or in
        words, and `text` is a new wording. Raises `ContradictionError`, an `InputError`, if the
        correction can't hold with those already made.
        """
        made = new_correction(self.documents, kind, at, other, begins=begins, ends=ends, text=text)
        case = self.with_corrections(Corrections((*self.corrections, made)))
        check_addition(self.outcomes, case.outcomes)
        kept = [
            pair
            for pair in zip(case.corrections, case.outcomes, strict=True)
            if not pair[1].replaced
        ]
        case.corrections = Corrections(tuple(correction for correction, _ in kept))
        case.outcomes = [outcome for _, outcome in kept]
        return case

    def ask(
        self, question: str, *, entry: str | Iterable[str] = (), anchor_at: int | None = None
    ) -> Answer:
        """Answer a question with quotes, from the chronology and a few passages of the text.

        If the text gives no answer, the result's `outcome` says why.
        Where several entries fit the question's event, `entry` gives the id of the one meant, or
        an id for each of its events. `anchor_at` does the same by an offset in the first document.
        """
        return self.ask_many([question], entry=entry, anchor_at=anchor_at)[0]

    def ask_many(
        self,
        questions: Iterable[str],
        *,
        entry: str | Iterable[str] = (),
        anchor_at: int | None = None,
    ) -> list[Answer]:
        """Return for each question, in their order, the answer that `ask` would give."""
        queries = [(question, parse(question)) for question in checked_questions(questions)]
        picked = self._answerer.picked(entry, anchor_at)
        answers = (self._answerer.answer(question, query, picked) for question, query in queries)
        doubts = [*self.unread, *self.warnings, *self.doubted_corrections]
        return [replace(answer, warnings=[*doubts, *answer.warnings]) for answer in answers]

    @cached_property
    def _answerer(self) -> Answerer:
        return Answerer(self.chronology, self.extractive)
