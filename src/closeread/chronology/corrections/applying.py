"""Corrections as claims, which the solver takes before all others."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from closeread.chronology.chronology import Chronology
from closeread.chronology.claims import Apart, At, Claim, Distinct, Lasts, Order, Same, end, start
from closeread.chronology.corrections.dates import period_of
from closeread.chronology.corrections.edits import Edit, Outcome, outcome_of, revised
from closeread.chronology.corrections.file import Corrections
from closeread.chronology.corrections.places import Place, PlaceFinder, PlaceNotFoundError
from closeread.chronology.corrections.records import Correction
from closeread.chronology.corrections.redating import following
from closeread.chronology.corrections.targets import Targets
from closeread.chronology.mentions import Mention
from closeread.chronology.solver import dates_it
from closeread.timex.values import Period

# These have nothing to act on where the model finds no event. The others make an entry there.
_NEED_AN_ENTRY = ("clear_date", "hide", "not_key", "split")
_REPLACEABLE = ("date", "reword", "hide", "key", "add")


def apply_corrections(
    base: Chronology, corrections: Corrections
) -> tuple[Chronology, list[Outcome]]:
    """The chronology under `corrections`, and what became of each. `base` has none."""
    if not corrections:
        return base, []
    finder = PlaceFinder({document.source: document.text for document in base.evidence.documents})
    targets = Targets(base)
    edits = [_located(correction, finder, targets) for correction in corrections]
    while True:  # One that is refused must leave no trace, so the rest are solved without it.
        attempt = _Attempt(base, targets, [edit for edit in edits if edit.problem is None])
        if not attempt.refuse_contradictions():
            break
    attempt.note_overruled()
    chronology = attempt.chronology
    chronology.revise(revised(chronology, base, edits))
    return chronology, [outcome_of(edit, chronology) for edit in edits]


def _located(correction: Correction, finder: PlaceFinder, targets: Targets) -> Edit:
    places: list[Place] = list(filter(None, (correction.at, correction.other)))
    try:
        locations = [finder.find(place) for place in places]
    except PlaceNotFoundError as error:
        return Edit(correction, problem=str(error))
    found = [targets.find(one, closely=correction.kind == "add") for one in locations]
    if None in found and correction.kind in _NEED_AN_ENTRY:
        return Edit(correction, problem="no entry has its words")
    return Edit(
        correction, [one or targets.make(at) for one, at in zip(found, locations, strict=True)]
    )


class _Attempt:
    """Solves twice: which mentions make an entry must be known before its dates can be replaced."""

    def __init__(self, base: Chronology, targets: Targets, edits: Sequence[Edit]) -> None:
        self.edits = edits
        self.owners: dict[Claim, Edit] = {}
        made = list(dict.fromkeys(m for edit in edits for m in edit.mentions if m not in base.ids))
        read = [*base.evidence.claims, *(at for mention in made for at in targets.dates(mention))]
        identity = list(self._identity_claims(base))
        # What was corrected as an entry stays one, though it lose the date that set it apart.
        about = dict.fromkeys(mention for edit in edits for mention in edit.mentions)
        regroups = identity or not all(map(targets.has_passage, about))
        identity += [Apart(mention=mention, source="user") for mention in about]

        def solved(claims: list[Claim], read: list[Claim]) -> Chronology:
            return Chronology(replace(base.evidence, claims=read), claims, made)

        self.grouped = solved(identity, read) if regroups else base
        self._mark_replaced()
        timing, kept = self._timing_claims(read)
        self.chronology = solved([*identity, *timing], kept)

    def _claim(self, edit: Edit, claim: Claim) -> Claim:
        self.owners[claim] = edit
        return claim

    def _identity_claims(self, base: Chronology) -> Iterator[Claim]:
        merged: set[frozenset[Mention]] = set()
        for edit in self.edits:
            if edit.correction.kind == "merge":
                one, other = edit.mentions
                merged.add(frozenset(edit.mentions))
                yield self._claim(edit, Same(one=one, other=other, source="user"))
                # Each brings its other mentions, though their dates now disagree.
                for side in filter(None, map(base.solution.event_of.get, edit.mentions)):
                    first, *rest = side.mentions
                    yield from (Same(one=first, other=m, source="user", score=0.4) for m in rest)
            elif edit.correction.kind == "split":
                one, other = edit.mentions
                yield self._claim(edit, Distinct(one=one, other=other, source="user"))
                # From the rest too, or it would take some along. A later merge may undo these.
                event = base.solution.event_of.get(one)
                for mention in event.mentions if event else ():
                    if mention is not one and frozenset((one, mention)) not in merged:
                        yield Distinct(one=one, other=mention, source="user", score=0.5)

    def _mark_replaced(self) -> None:
        latest: dict[tuple[str, str], tuple[Edit, bool]] = {}  # with: a merge comes after it
        merged: set[str] = set()
        for edit in reversed(self.edits):
            entry, group = self.grouped.entry_of[edit.mentions[0]].id, edit.correction.group
            merged |= {entry} if group == "merge" else set()
            later, then_merged = latest.setdefault((entry, group), (edit, entry in merged))
            # Dates that meet only through a later merge are no change of mind: both must hold.
            meets = then_merged and group == "date" and later.mentions != edit.mentions
            edit.replaced = group in _REPLACEABLE and later is not edit and not meets

    def _timing_claims(self, read: list[Claim]) -> tuple[list[Claim], list[Claim]]:
        """The user's, and those that were read and that they leave standing."""
        grouped = self.grouped
        claims: list[Claim] = []
        redated: set[Mention] = set()
        with_end: set[Mention] = set()
        replaced: list[tuple[At, Period]] = []
        for edit in (edit for edit in self.edits if edit.holds):
            correction, mention = edit.correction, edit.mentions[0]
            if correction.kind == "before":
                order = Order(earlier=start(mention), later=start(edit.mentions[1]), source="user")
                claims.append(self._claim(edit, order))
            if correction.group != "date":
                continue
            entry = grouped.entry_of[mention]
            group = grouped.groups[entry.id]
            redated.update(group.covered)
            if correction.begins is None:
                continue
            lead, begins = group.passages[0].mention, period_of(correction.begins)
            claims.append(self._claim(edit, _at(lead, begins)))
            if correction.ends:
                with_end.update(group.covered)
                claims.append(self._claim(edit, _at(lead, period_of(correction.ends), is_end=True)))
            if (old := grouped.datings[entry.id].claim) and not old.point.is_end:
                replaced.append((old, begins))
            # The clauses that its row carries move with it.
            claims += [
                replace(_at(one.head, begins), source="inferred", score=0.9, dated_by="context")
                for one in group.passages[0].statements[1:]
                if one.head in group.covered
            ]
        # Two that were kept apart by their dates stay apart.
        apart = {one.claim for one in grouped.rejected if isinstance(one.claim, Same)}
        kept = [
            claim
            for claim in read
            if not (isinstance(claim, At) and claim.point.mention in redated)
            and not (isinstance(claim, Lasts) and claim.mention in with_end)
            and claim not in apart
        ]
        return claims, following(kept, grouped.evidence, replaced)

    def refuse_contradictions(self) -> bool:
        """Whether there were any."""
        refused = [one for one in self.chronology.rejected if one.claim in self.owners]
        for rejection in refused:
            edit = self.owners[rejection.claim]
            others = self._opponents(edit, rejection.against)
            edit.contradicts = True
            edit.problem = (
                f"it contradicts {' and '.join(one.correction.describe() for one in others)}"
                if others
                else rejection.reason
            )
        return bool(refused)

    def _opponents(self, edit: Edit, against: Claim | None) -> list[Edit]:
        """The correction that it ran into, and those on the entries that it is about."""
        entry_of = self.grouped.entry_of
        entries = {entry_of[mention].id for mention in edit.mentions}
        near = [
            one
            for one in self.edits
            if one is not edit
            and one.holds
            and one.correction.kind in ("date", "before", "merge", "split")
            and entries & {entry_of[mention].id for mention in one.mentions}
        ]
        direct = [self.owners[against]] if against in self.owners else []
        return [one for one in dict.fromkeys([*direct, *near]) if one is not edit][:3]

    def note_overruled(self) -> None:
        """Putting one entry before another can cost one of them the time that the text gives it."""
        for rejection in self.chronology.rejected:
            claim = rejection.claim
            if not (isinstance(claim, At) and dates_it(claim) and claim.time):
                continue
            entry = self.chronology.entry_of[claim.point.mention]
            had_date = claim in self.grouped.solution.event_of[claim.point.mention].dates
            for edit in self.edits if had_date and entry.dated_by in (None, "bounded") else ():
                is_about = any(self.chronology.entry_of[one] is entry for one in edit.mentions)
                if edit.holds and edit.correction.kind == "before" and is_about:
                    edit.overruled.append(claim)


def _at(mention: Mention, period: Period, *, is_end: bool = False) -> At:
    point = end(mention) if is_end else start(mention)
    return At(point=point, first=period, last=period, dated_by="user", source="user")
