"""The proleptic Gregorian calendar in days since 1970-01-01. Year 0 is 1 BC."""

from datetime import date

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
# The calendar repeats every 400 years, which lets `date` serve for years that it lacks.
_CYCLE_YEARS, _CYCLE_DAYS = 400, 146097
_EPOCH = date(1970, 1, 1).toordinal()


def day_number(year: int, month: int, day: int) -> int:
    """Raises ValueError for a date that the calendar lacks."""
    cycles, within = divmod(year - 1, _CYCLE_YEARS)
    return date(within + 1, month, day).toordinal() + cycles * _CYCLE_DAYS - _EPOCH


def civil(day: int) -> tuple[int, int, int]:
    """The year, month and day of a day number."""
    cycles, within = divmod(day + _EPOCH - 1, _CYCLE_DAYS)
    found = date.fromordinal(within + 1)
    return found.year + cycles * _CYCLE_YEARS, found.month, found.day


def month_start(year: int, month: int) -> int:
    """The number of a month's first day. `month` may lie outside 1 to 12."""
    years, index = divmod(month - 1, 12)
    return day_number(year + years, index + 1, 1)


def weekday_of(day: int) -> int:
    """Monday is 0."""
    return (day + 3) % 7


def is_date(year: int, month: int, day: int) -> bool:
    """Whether the calendar has that date."""
    return 1 <= month <= 12 and 1 <= day <= month_start(year, month + 1) - month_start(year, month)
