"""Short invented documents, with questions, for the demo and the web page."""

from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, kw_only=True)
class Sample:
    name: str
    title: str
    date: str  # the day it was written, ISO 8601
    questions: tuple[str, ...]  # for the temporal reader
    blank_question: str  # for the choice reader, with `options`
    options: tuple[str, ...]

    @property
    def text(self) -> str:
        return files(__name__).joinpath(f"{self.name}.txt").read_text(encoding="utf-8")


OUTAGE = Sample(
    name="outage",
    title="Incident note",
    date="2024-03-14",
    questions=(
        "What happened before the outage?",
        "What happened during the outage?",
        "What happened after the engineer rolled back the service?",
        "What will happen in the future?",
    ),
    blank_question="A faulty software @placeholder stopped customers from paying.",
    options=("licence", "update", "audit", "contract", "manual"),
)

SAMPLES = (
    OUTAGE,
    Sample(
        name="discharge",
        title="Discharge note",
        date="2024-02-09",
        questions=(
            "What happened before she was admitted?",
            "What happened after she developed a rash?",
            "What is happening now?",
        ),
        blank_question="A woman has left hospital after @placeholder for a lung infection.",
        options=("surgery", "training", "treatment", "compensation", "research"),
    ),
    Sample(
        name="claim",
        title="Insurance claim",
        date="2024-01-22",
        questions=(
            "What happened before the pipe burst?",
            "What happened while the owners were travelling?",
            "What will happen in the future?",
        ),
        blank_question="A house was @placeholder while its owners were abroad.",
        options=("sold", "burgled", "rebuilt", "flooded", "rented"),
    ),
)
