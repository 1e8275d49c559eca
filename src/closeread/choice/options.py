"""Options as people type them: from any iterable, and often with a label in front."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from string import ascii_lowercase

from closeread.errors import InputError
from closeread.limits import OPTIONS, check_options

_MARK = r"[a-z]|[ivx]{2,4}|\d{1,3}"
_BULLET = re.compile(r"\s*[-*+•·‣◦–—]\s+(?=\S)")
_BRACKETED = re.compile(rf"\s*(?:\(?(?:{_MARK})\)|\[(?:{_MARK})\])\.?\s*(?=\S)", re.IGNORECASE)
_COUNTED = re.compile(rf"\s*({_MARK})(?:[.:]| [-–—])\s+(?=\S)", re.IGNORECASE)
_SERIES = (
    list(ascii_lowercase),
    [str(number) for number in range(1, 1000)],
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"],
)
_RANGE = re.compile(r"\s*\d+ [-–—] \d")


def listed(options: Iterable[str]) -> list[str]:
    """The options as a checked list. Of an endless iterable, no more than the limit is taken."""
    if isinstance(options, str):
        raise InputError("the options must be a list of texts, not one text")
    if isinstance(options, bytes | Mapping) or not isinstance(options, Iterable):
        raise InputError(f"the options must be a list of texts, not {type(options).__name__}")
    taken = list(islice(options, OPTIONS.value + 1))
    check_options(taken)
    first: dict[str, int] = {}
    for number, option in enumerate(without_labels(taken), start=1):
        if (earlier := first.setdefault(" ".join(option.split()), number)) != number:
            raise InputError(f"options {earlier} and {number} are the same: {option.strip()!r}")
    return taken


def without_labels(options: Sequence[str]) -> list[str]:
    """Each option less its "A.", "1)", "(ii)" or bullet, if they all have one."""
    for label in (_BULLET, _BRACKETED, _COUNTED):
        found = [match for option in options if (match := label.match(option))]
        if len(found) == len(options) and (label is not _COUNTED or _count_up(found)):
            options = [match.string[match.end() :] for match in found]
    return list(options)


def _count_up(labels: Sequence[re.Match[str]]) -> bool:
    """Whether these are a list's labels, and not those of "C. difficile" or "1 - 3 days"."""
    marks = {label[1].lower() for label in labels}
    ranges = any(_RANGE.match(label.string) for label in labels)
    return not ranges and any(marks == set(series[: len(labels)]) for series in _SERIES)
