"""Short invented documents, with questions, for the demo and the web page."""

from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, kw_only=True)
class Sample:
    name: str
    title: str
    about: str
    date: str  # the day it was written, ISO 8601; empty where each document has its own
    questions: tuple[str, ...]  # for the temporal reader
    blank_question: str  # for the choice reader, with `options`
    options: tuple[str, ...]

    @property
    def text(self) -> str:
        return "\n\n".join(self.documents.values())

    @property
    def documents(self) -> dict[str, str]:
        """The texts by file name: those in the folder `name`, or else `name`.txt."""
        folder = files(__name__).joinpath(self.name)
        found = folder.iterdir() if folder.is_dir() else [files(__name__) / f"{self.name}.txt"]
        return dict(sorted((file.name, file.read_text(encoding="utf-8")) for file in found))


OUTAGE = Sample(
    name="outage",
    title="Incident note",
    about="A checkout outage, told out of order.",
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

COLD_STORE = Sample(
    name="cold-store",
    title="Cold store claim",
    about="A log, an e-mail and a report, which disagree on one date.",
    date="",
    questions=(
        "How long was the stock above its safe temperature?",
        "Did the standby fail before the engineer arrived?",
        "Who silenced the alarm?",
    ),
    blank_question="Stock was lost after a ___ failed.",
    options=("door", "compressor", "forklift"),
)

SAMPLES = (
    OUTAGE,
    Sample(
        name="discharge",
        title="Discharge note",
        about="Four days in hospital, with times such as “a week earlier”.",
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
        about="A burst pipe, and what was and was not done about it.",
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
