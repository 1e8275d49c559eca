"""What the choice reader returns."""

from dataclasses import asdict, dataclass, field
from typing import Any

from closeread.report import notebook_frame
from closeread.text.spans import Span


@dataclass(frozen=True)
class Evidence(Span):
    source: str  # the name of the document that the offsets count into


@dataclass(frozen=True, kw_only=True)
class Choice:
    """The option that was picked, every option's score, and the sentence that backs it."""

    question: str
    options: list[str]
    answer: str
    index: int
    scores: list[float]  # in the options' order; they sum to 1
    evidence: Evidence
    supported: bool = True  # False when the text speaks for no option
    warnings: list[str] = field(default_factory=list)
    documents: dict[str, str] = field(default_factory=dict, repr=False, compare=False)  # by name

    def to_dict(self) -> dict[str, Any]:
        """Return the object that `choose --json` prints."""
        return {key: value for key, value in asdict(self).items() if key != "documents"}

    def _report_data_(self) -> dict[str, Any]:
        documents = list(self.documents.items())  # JavaScript reorders keys such as "2"
        return {"kind": "choice", "documents": documents, "choice": self.to_dict()}

    def _repr_html_(self) -> str:
        return notebook_frame(self, title="Choice")
