"""Time zones as people write them: "UTC", "CEST", "Eastern time", "+02:00", "Europe/Oslo"."""

import re
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from closeread.text.patterns import lazy_regex
from closeread.timex.gregorian import civil
from closeread.timex.values import DAY, HOUR, MINUTE

# The database's abbreviations are not unique, so each has its commonest meaning here.
_HOURS = {
    **{"Z": 0, "UTC": 0, "GMT": 0, "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "EET": 2},
    **{"EEST": 3, "MSK": 3, "WAT": 1, "SAST": 2, "EAT": 3, "PKT": 5, "IST": 5.5, "WIB": 7},
    **{"SGT": 8, "HKT": 8, "AWST": 8, "JST": 9, "KST": 9, "ACST": 9.5, "ACDT": 10.5, "AEST": 10},
    **{"AEDT": 11, "NZST": 12, "NZDT": 13, "BRT": -3, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6},
    **{"MDT": -6, "MST": -7, "PDT": -7, "PST": -8, "AKDT": -8, "AKST": -9, "HST": -10},
    **{"ADT": -3, "NST": -3.5, "NDT": -2.5, "ICT": 7, "PHT": 8, "MYT": 8, "NPT": 5.75},
}
_LETTERS = {"ET": "eastern", "CT": "central", "MT": "mountain", "PT": "pacific"}
_REGIONS = {
    **{"eastern": "America/New_York", "central": "America/Chicago", "mountain": "America/Denver"},
    **{"pacific": "America/Los_Angeles", "alaska": "America/Anchorage"},
    **{"hawaii": "Pacific/Honolulu", "hawaiian": "Pacific/Honolulu"},
    **{"hawaii-aleutian": "America/Adak", "atlantic": "America/Halifax"},
    **{"newfoundland": "America/St_Johns", "chamorro": "Pacific/Guam", "british": "Europe/London"},
    **{"uk": "Europe/London", "irish": "Europe/Dublin", "western european": "Europe/Lisbon"},
    **{"central european": "Europe/Berlin", "eastern european": "Europe/Helsinki"},
    **{"japan": "Asia/Tokyo", "korea": "Asia/Seoul", "china": "Asia/Shanghai"},
    **{"beijing": "Asia/Shanghai", "india": "Asia/Kolkata", "indian": "Asia/Kolkata"},
    **{"pakistan": "Asia/Karachi", "gulf": "Asia/Dubai", "israel": "Asia/Jerusalem"},
    **{"australian eastern": "Australia/Sydney", "australian central": "Australia/Adelaide"},
    **{"australian western": "Australia/Perth", "new zealand": "Pacific/Auckland"},
    **{"south africa": "Africa/Johannesburg", "east africa": "Africa/Nairobi"},
    **{"west africa": "Africa/Lagos", "brasilia": "America/Sao_Paulo", "zulu": "UTC"},
    **{"greenwich mean": "UTC", "coordinated universal": "UTC", "universal": "UTC"},
    **{"universal coordinated": "UTC"},
}
_AREAS = "Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Europe|Indian|Pacific|Etc|US"
_LONG_NAMES = "|".join(sorted(_REGIONS, key=len, reverse=True)).replace(" ", r"\s+")
_SEASON = r"(?:\s+(?:standard|daylight(?:\s+savings?)?|summer))?"
NAMED_ZONE = rf"""(?:[ecmp][sd]t|ces?t|bst|ae[sd]t
    |(?:utc|gmt)(?:\s?[-+−](?:1[0-4]|0?\d)(?::?[0-5]\d)?(?![\d:]))?
    |(?-i:{"|".join(_HOURS)}|[ECMP]T(?!\s+(?:scan|of|head|chest|show|tube|angio)))
    |(?:{_LONG_NAMES}){_SEASON}\s+time|zulu|(?-i:Eastern|Pacific)(?!\s+(?-i:[A-Z]))
    |(?-i:(?:{_AREAS}|Canada)(?:/[A-Z][A-Za-z_]+(?:-[A-Za-z]+)*){{1,2}}(?:[-+]\d\d?)?)
    |(?-i:(?!Local|The)(?:[A-Z][a-z]+\s)?[A-Z][a-z]+){_SEASON}\s+time(?!\s*=))\b"""
# Shaped like a zone's abbreviation, and no word that a log line starts with.
_NO_ZONES = """GET PUT POST TEST START ALERT CRIT INIT NOT OUT SET LAST HOST EXIT BOOT CERT NEXT
    SENT STAT LEFT PART UNIT EDIT BUT JUST REST NAT ALT AST BOT NET EMT DVT"""
UNKNOWN_ZONE = rf"(?-i:(?!(?:{'|'.join(_NO_ZONES.split())})\b)[A-Z]{{2,3}}T)\b"
NUMERIC_ZONE = r"(?:[-+](?:0\d|1[0-4]):?(?:00|30|45)|(?<=\d)\+(?:0\d|1[0-4]))\b"
_OFFSET = lazy_regex(r"(?:UTC|GMT)?\s?([-+−])(\d\d??):?(\d\d)?", re.IGNORECASE)
_LONG = lazy_regex(r"(.+?)(?: (standard|daylight|summer)(?: savings?)?)?(?: time)?")
_DECLARED = lazy_regex(
    rf"""(?:\b(?:all\s+(?:\w+\s+){{0,3}}times?(?:tamps)?|(?<![a-z]\s)(?:times|timestamps|time\s?zone)
        |(?:the|following|and)\s+(?:times|timestamps))\b
        (?:[\s:(*]{{1,4}}(?:are|is|in|below|given|listed|shown|here|stated|expressed|and|dates
        |this|document|report|the|approximate)\b){{0,6}}[\s:(*]{{1,4}}
      |\b(?:time|timeline|timestamp|date|when|chronology|events)\s{{0,2}}(?:\(|\(?in\s)
    )(?P<zone>{NAMED_ZONE})""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


def declared_zone(text: str) -> str | None:
    """The zone of "all times are UTC" or "Timeline (CET)". A passing remark declares none."""
    zones = (match["zone"] for match in _DECLARED.finditer(text))
    return next((zone for zone in zones if utc_offset(zone, 0) is not None), None)


def is_no_zone(words: str) -> bool:
    """Whether what `NAMED_ZONE` matched is "Recovery time" rather than "Zurich time"."""
    plain = re.fullmatch(r"[\w\s]+\stime", words, re.IGNORECASE) and not re.search(
        r"standard|daylight|summer", words, re.IGNORECASE
    )
    return bool(plain) and utc_offset(words, 0) is None


def utc_offset(zone: str, local: int) -> int | None:
    """Seconds east of UTC when the zone's clocks show `local`. None for an unknown zone."""
    if zone.upper() in _HOURS:
        return round(_HOURS[zone.upper()] * HOUR)
    if match := _OFFSET.fullmatch(zone):
        offset = int(match[2]) * HOUR + int(match[3] or 0) * MINUTE
        return offset if match[1] == "+" else -offset
    words = _LONG.fullmatch(" ".join(_LETTERS.get(zone, zone).lower().split()))
    name = words and (_REGIONS.get(words[1]) or _places().get(words[1]))
    if not words or not name:
        return None
    year, month, day = civil(local // DAY)
    # Before 1920 the database gives each town's solar time, which nobody means by a zone's name.
    when = datetime(year, month, day) if 1920 <= year < 9999 else datetime(2020, month, day)
    when = (when + timedelta(seconds=local % DAY)).replace(tzinfo=ZoneInfo(name))
    total, saving = when.utcoffset() or timedelta(), when.dst() or timedelta()
    if words[2] is None:
        return round(total.total_seconds())
    return round((total - saving).total_seconds()) + HOUR * (words[2] != "standard")


@cache
def _places() -> dict[str, str]:
    """Each name of the database in lower case, whole and by its town: "Zurich time"."""
    names = sorted(available_timezones())
    towns = {name.rpartition("/")[2].replace("_", " ").lower(): name for name in names}
    return towns | {name.lower(): name for name in names}
