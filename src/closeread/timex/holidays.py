"""Named days, and the date on which each falls in a year."""

from closeread.timex.gregorian import day_number, month_start, weekday_of

_FIXED = {
    **{"new year's day": (1, 1), "new year's eve": (12, 31), "christmas eve": (12, 24)},
    **{"christmas day": (12, 25), "christmas": (12, 25), "boxing day": (12, 26)},
    **{"valentine's day": (2, 14), "st patrick's day": (3, 17), "may day": (5, 1)},
    **{"independence day": (7, 4), "bastille day": (7, 14), "halloween": (10, 31)},
    **{"veterans day": (11, 11), "armistice day": (11, 11), "anzac day": (4, 25)},
}
# The month, the weekday, and which of them (-1 for the last), as in the United States.
_BY_WEEKDAY = {"thanksgiving day": (11, 3, 4), "thanksgiving": (11, 3, 4)}
_BY_WEEKDAY |= {"labor day": (9, 0, 1), "memorial day": (5, 0, -1)}
_FROM_EASTER = {"easter sunday": 0, "easter day": 0, "easter monday": 1, "easter": 0}
_FROM_EASTER |= {"good friday": -2, "palm sunday": -7, "ash wednesday": -46}
HOLIDAYS = (*_FIXED, *_BY_WEEKDAY, *_FROM_EASTER)


def holiday(name: str, year: int) -> int:
    """The number of the day on which one of `HOLIDAYS` falls."""
    if name in _FIXED:
        return day_number(year, *_FIXED[name])
    if name in _FROM_EASTER:
        return _easter(year) + _FROM_EASTER[name]
    month, weekday, which = _BY_WEEKDAY[name]
    days = range(month_start(year, month), month_start(year, month + 1))
    return [day for day in days if weekday_of(day) == weekday][which - (which > 0)]


def _easter(year: int) -> int:
    """Western Easter: the Sunday after the full moon that the Gregorian tables give."""
    golden, century = year % 19, year // 100
    moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
    moon -= moon == 29 or (moon == 28 and golden > 10)
    full = day_number(year, 3, 21) + moon
    return full + 7 - (weekday_of(full) + 1) % 7
