"""A case: documents that have been read once, to be listed and asked many times."""

from collections.abc import Sequence
from functools import cached_property

from closeread.chronology.chronology import Chronology
from closeread.chronology.results import Entry, Timeline
from closeread.chronology.views import timeline_of
from closeread.documents.document import Document


class Case:
    """What `TemporalReader.read` returns."""

    def __init__(
        self, chronology: Chronology, warnings: Sequence[str] = (), unread: Sequence[str] = ()
    ) -> None:
        self.chronology = chronology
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
        return timeline_of(self.chronology, [*self.unread, *self.warnings])
