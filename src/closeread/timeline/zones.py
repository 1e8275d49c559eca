"""Time zones as people write them: "UTC", "CEST", "Eastern time", "+02:00", "Europe/Oslo"."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

_HOURS = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2},
    **{"EEST": 3, "MSK": 3, "WAT": 1, "SAST": 2, "EAT": 3, "PKT": 5, "IST": 5.5, "WIB": 7},
    **{"SGT": 8, "HKT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5, "ACDT": 10.5, "AEST": 10},
    **{"AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6},
    **{"MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "AKDT": -8, "AKST": -9, "HST": -10},
}
# Names that leave daylight saving to the date, with the winter offset for want of a database.
_REGIONS = {
    "E": ("America/New_York", -5),
    "C": ("America/Chicago", -6),
    "M": ("America/Denver", -7),
    "P": ("America/Los_Angeles", -8),
}
_OFFSET = re.compile(r"(?:UTC|GMT)?\s?([-+−])(\d\d?):?(\d\d)?")
NAMED_ZONE = rf"""(?-i:(?:UTC|GMT)\s?[-+−](?:1[0-4]|0?\d)(?::?[0-5]\d)?|{"|".join(_HOURS)}|[ECMP]T
    |(?:Eastern|Central|Mountain|Pacific)\s+[Tt]ime
    |(?:Africa|America|Asia|Australia|Europe|Pacific)/[A-Z][A-Za-z_]+)\b"""
NUMERIC_ZONE = r"[-+](?:0\d|1[0-4]):?(?:00|30|45)\b"
_DECLARED = re.compile(
    rf"""(?:\btime(?:s|stamps|line|\s?zone)?\b[a-z :]{{0,24}}\(?|^\#[^\n(]{{0,60}}\()
        \b(?P<zone>{NAMED_ZONE})""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)


def declared_zone(text: str) -> str | None:
    """The zone of "all times are UTC" or "Timeline (CET)"."""
    found = (m["zone"] for m in _DECLARED.finditer(text) if "local" not in m.group().lower())
    return next(found, None)


def utc_offset(zone: str, when: datetime) -> timedelta | None:
    """None for a place that the system's zone database lacks."""
    if zone in _HOURS:
        return timedelta(hours=_HOURS[zone])
    if match := _OFFSET.fullmatch(zone):
        offset = timedelta(hours=int(match[2]), minutes=int(match[3] or 0))
        return offset if match[1] == "+" else -offset
    name, winter = (zone, None) if "/" in zone else _REGIONS[zone[0]]
    try:
        return ZoneInfo(name).utcoffset(when)
    except (ZoneInfoNotFoundError, OSError, ValueError):
        return None if winter is None else timedelta(hours=winter)
