"""What a corrected date does to the times that the text counts from the old one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from closeread.chronology.claims import At, Claim
from closeread.chronology.evidence import Evidence
from closeread.chronology.solver import dates_it
from closeread.timex.gregorian import civil, month_start
from closeread.timex.values import DAY, Axis, Origin, Period, Time

# The rules whose day is that of another time, or a count of days from it.
_FOLLOWING = {"from-the-story", "day-of-story", "same-night", "past-midnight", "before-midnight"}


def following(
    claims: Sequence[Claim], evidence: Evidence, replaced: Iterable[tuple[At, Period]]
) -> list[Claim]:
    """`claims`, moved with the dates that replace others, which must be gone from among them.

    "Two days later" and "at 14:00" move with the day that they count from. In a document without
    a calendar, one full date puts the other times of its axis on the calendar.
    """
    still_used = {id(c.time) for c in claims if isinstance(c, At) and c.source == "stated"}
    shifts: dict[int, int] = {}  # days, by the time's id
    anchors: dict[tuple[str, Axis], tuple[Period, Period]] = {}
    for old, new in replaced:
        source, axis = old.point.mention.document.source, old.period.axis
        if (
            not old.time
            or isinstance(axis, Origin)
            or not (_is_a_day(old.period) and _is_a_day(new))
        ):
            continue
        if axis != "calendar":
            anchors[source, axis] = old.period, new
        elif old.source == "stated" and id(old.time) not in still_used:
            shift = new.start // DAY - old.period.start // DAY
            followers = _followers(old.time, evidence.times[source].times) if shift else []
            shifts.update((id(time), shift) for time in followers)
    moved: list[Claim] = []
    for claim in claims:
        if isinstance(claim, At) and id(claim.time) in shifts:
            claim = _shifted(claim, shifts[id(claim.time)])
        moved.append(claim)
        if isinstance(claim, At) and (dated := _on_calendar(claim, anchors)):
            moved.append(dated)
    return moved


def _is_a_day(period: Period) -> bool:
    return period.end - period.start <= DAY


def _followers(time: Time, times: Sequence[Time]) -> list[Time]:
    """With `time` itself, which may be the day being told in later sentences."""
    found = {time.span.start: time}
    for other in times:
        source = other.trace.counted_from
        if source and source.start in found and _FOLLOWING.intersection(other.trace.rules):
            found[other.span.start] = other
    return list(found.values())


def _shifted(claim: At, days: int) -> At:
    def moved(period: Period | None) -> Period | None:
        seconds = days * DAY
        return period and replace(period, start=period.start + seconds, end=period.end + seconds)

    # A month or a year that is being told does not move by days.
    if not _is_a_day(claim.period):
        return claim
    return _counted(claim, moved(claim.first), moved(claim.last))


def _on_calendar(claim: At, anchors: Mapping[tuple[str, Axis], tuple[Period, Period]]) -> At | None:
    anchor = anchors.get((claim.point.mention.document.source, claim.period.axis))
    if anchor is None:
        return None
    old_day, new_day = (period.start // DAY for period in anchor)
    if claim.period.axis == "week" and (new_day - old_day) % 7:
        return None  # The weekday itself was corrected.

    def dated(seconds: int) -> int:
        if claim.period.axis != "yearless":
            return seconds + (new_day - old_day) * DAY
        year, month, day = civil(seconds // DAY)
        year += civil(new_day)[0] - civil(old_day)[0]
        return (month_start(year, month) + day - 1) * DAY + seconds % DAY

    def moved(period: Period | None) -> Period | None:
        if period is None:
            return None
        start = dated(period.start)
        end = start + period.end - period.start if _is_a_day(period) else dated(period.end)
        return replace(period, axis="calendar", start=start, end=end)

    return _counted(claim, moved(claim.first), moved(claim.last))


def _counted(claim: At, first: Period | None, last: Period | None) -> At:
    dated_by = "counted" if dates_it(claim) and claim.dated_by != "context" else claim.dated_by
    return replace(claim, first=first, last=last, dated_by=dated_by, follows_correction=True)
