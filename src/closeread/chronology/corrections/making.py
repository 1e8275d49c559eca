"""A new correction from what a user points at and types, and whether it may be added."""

from collections.abc import Sequence

from closeread.chronology.corrections.dates import iso_date
from closeread.chronology.corrections.edits import Outcome
from closeread.chronology.corrections.places import Location, Place, PlaceFinder
from closeread.chronology.corrections.records import ContradictionError, Correction, Kind
from closeread.chronology.results import Entry
from closeread.documents.document import LONGEST_QUOTE, Document, Quote
from closeread.errors import InputError
from closeread.limits import CORRECTIONS

Target = Entry | Quote | Location


def new_correction(
    documents: Sequence[Document],
    kind: Kind,
    at: Target,
    other: Target | None = None,
    *,
    begins: str | None = None,
    ends: str | None = None,
    text: str | None = None,
) -> Correction:
    finder = PlaceFinder({document.source: document.text for document in documents})

    def place(target: Target) -> Place:
        words = target.mentions[0] if isinstance(target, Entry) else target
        if words.end - words.start > LONGEST_QUOTE:
            raise InputError(
                f"an entry quotes at most {LONGEST_QUOTE} characters: take fewer words"
            )
        return finder.describe(Location(words.source, words.start, words.end))

    return Correction(
        kind=kind,
        at=place(at),
        other=place(other) if other else None,
        begins=None if begins is None else iso_date(begins),
        ends=None if ends is None else iso_date(ends),
        text=text,
    )


def check_addition(before: Sequence[Outcome], after: Sequence[Outcome]) -> None:
    """Raise unless the last of `after` was applied, and cost no earlier correction its hold."""
    CORRECTIONS.check(len(after), "the list of corrections")
    *earlier, new = after
    if new.problem:
        error = ContradictionError if new.contradicts else InputError
        raise error(f"that can't be done, since {new.problem}")
    for was, now in zip(before, earlier, strict=True):
        if now.problem and not was.problem:
            raise ContradictionError(f"that can't be done, since it contradicts {now.description}")
