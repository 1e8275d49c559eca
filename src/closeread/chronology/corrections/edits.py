"""A correction once its mentions are known: how it shows in the entries, and its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import At
from closeread.chronology.corrections.records import Correction
from closeread.chronology.mentions import Mention
from closeread.chronology.results import Entry


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What became of one correction."""

    description: str
    entries: list[str]  # the ids of those that it is about
    problem: str | None  # why it was not applied
    contradicts: bool  # that problem is another correction
    replaced: bool  # by a later one of its kind to the same entry
    warning: str | None  # as it stands among the timeline's


@dataclass(eq=False)
class Edit:
    correction: Correction
    mentions: list[Mention] = field(default_factory=list)  # for `at`, and for `other`
    problem: str | None = None
    contradicts: bool = False
    replaced: bool = False
    overruled: list[At] = field(default_factory=list)

    @property
    def holds(self) -> bool:
        return self.problem is None and not self.replaced


def revised(chronology: Chronology, base: Chronology, edits: Sequence[Edit]) -> list[Entry]:
    """The entries with the user's wording and marks. `base` is the uncorrected chronology."""
    made: dict[str, list[Edit]] = {}
    for edit in edits:
        for mention in edit.mentions if edit.holds else ():
            made.setdefault(chronology.entry_of[mention].id, []).append(edit)
    return [
        _revised(entry, base, made[entry.id], chronology) if entry.id in made else entry
        for entry in chronology.entries
    ]


def _revised(entry: Entry, base: Chronology, edits: list[Edit], chronology: Chronology) -> Entry:
    last = {edit.correction.group: edit for edit in edits}
    own = [m for edit in edits for m in edit.mentions if chronology.entry_of[m] is entry]
    # It keeps its wording: that of the entry merged into, and without any date it has lost.
    lead = last["merge"].mentions[0] if "merge" in last else own[0]
    was = base.entry_of.get(lead)
    if was and was.mentions[0] in entry.mentions:
        mentions = sorted(entry.mentions, key=lambda quote: quote != was.mentions[0])
        entry = replace(entry, text=was.text, mentions=mentions)
    if was and was.dated_by not in (None, "bounded") and "date" in last:
        replaced = f"The text gave {was.when}."
        cleared = last["date"].correction.kind == "clear_date"
        entry = replace(
            entry, why=f"{'A correction cleared its date.' if cleared else entry.why} {replaced}"
        )
    # Nor does it drop out of sight for being corrected.
    key = entry.key or "add" in last or any(m not in base.ids or base.entry_of[m].key for m in own)
    wording = last["reword"].correction.text if "reword" in last else None
    return replace(
        entry,
        text=" ".join((wording or entry.text).split()),
        key="hide" not in last and (last["key"].correction.kind == "key" if "key" in last else key),
        hidden="hide" in last,
        corrected=list(dict.fromkeys(edit.correction.kind for edit in edits)),
    )


def outcome_of(edit: Edit, chronology: Chronology) -> Outcome:
    description, warning = edit.correction.describe(), None
    if edit.problem:
        warning = f"a correction was not applied, since {edit.problem}: {description}"
    elif edit.overruled:
        times = dict.fromkeys(f"“{' '.join(claim.evidence.split())}”" for claim in edit.overruled)
        warning = f"a correction overrules the text's {' and '.join(times)}: {description}"
    found = (chronology.entry_of.get(mention) for mention in edit.mentions)
    return Outcome(
        description=description,
        entries=list(dict.fromkeys(entry.id for entry in found if entry)),
        problem=edit.problem,
        contradicts=edit.contradicts,
        replaced=edit.replaced and not edit.problem,
        warning=warning,
    )
