"""A stretch of a document."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    """`text == document[start:end]`, counted in code points, end exclusive."""

    text: str
    start: int
    end: int

    @staticmethod
    def of(document: str, start: int, end: int) -> "Span":
        return Span(document[start:end], int(start), int(end))

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end
