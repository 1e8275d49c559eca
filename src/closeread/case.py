"""A case: documents that have been read once, to be listed and asked many times."""

from collections.abc import Sequence
from functools import cached_property

from closeread.chronology.chronology import Chronology
from closeread.chronology.corrections.applying import apply_corrections
from closeread.chronology.corrections.file import Corrections, GivenCorrections, as_corrections
from closeread.chronology.corrections.making import Target, check_addition, new_correction
from closeread.chronology.corrections.records import Kind
from closeread.chronology.results import Entry, Timeline
from closeread.chronology.views import timeline_of
from closeread.documents.document import Document


class Case:
    """What `TemporalReader.read` returns."""

    def __init__(
        self,
        chronology: Chronology,
        warnings: Sequence[str] = (),
        unread: Sequence[str] = (),
        *,
        corrections: GivenCorrections = None,
    ) -> None:
        self._uncorrected = chronology
        self.corrections = as_corrections(corrections)
        self.chronology, self.outcomes = apply_corrections(chronology, self.corrections)
        self.warnings = list(warnings)
        self.unread = list(unread)  # a message for each file that could not be read

    @property
    def documents(self) -> list[Document]:
        return self.chronology.evidence.documents

    @property
    def entries(self) -> list[Entry]:
        """The chronology: one entry for each thing that happened, earliest first."""
        return self.chronology.entries

    @cached_property
    def timeline(self) -> Timeline:
        """The entries, with every event word, their order and every time that was seen."""
        return timeline_of(
            self.chronology, [*self.unread, *self.warnings, *self.doubted_corrections]
        )

    @property
    def doubted_corrections(self) -> list[str]:
        """A message for each correction that was not applied, or that overrules a stated time."""
        return [outcome.warning for outcome in self.outcomes if outcome.warning]

    def with_corrections(self, corrections: GivenCorrections) -> "Case":
        """The same documents under other corrections, or none. No model is run."""
        return Case(self._uncorrected, self.warnings, self.unread, corrections=corrections)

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
        """A new case with one more correction. No model is run.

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
