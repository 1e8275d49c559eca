"""One correction: its kind, the words that it is about, and what it says of them."""

from dataclasses import dataclass
from typing import Literal, get_args

from closeread.chronology.corrections.dates import period_of
from closeread.chronology.corrections.places import Place
from closeread.errors import InputError
from closeread.limits import check_wording
from closeread.timex.periods import describe

Kind = Literal[
    "date",  # it begins at `begins`, and if it lasted, ends at `ends`
    "clear_date",  # the times that the text seems to give it are not its own
    "reword",  # it is shown as `text`
    "hide",
    "key",
    "not_key",
    "merge",  # it and `other` are one thing
    "split",  # this mention is not the same thing as `other`
    "before",  # it came before `other`
    "add",  # these words are an entry
]
KINDS: tuple[Kind, ...] = get_args(Kind)
_NEEDS = {"date": "begins", "reword": "text", "merge": "other", "split": "other", "before": "other"}
# Of two corrections in one group to the same entry, the later replaces the earlier.
_GROUPS = {"clear_date": "date", "not_key": "key"}


class ContradictionError(InputError):
    """A correction can't hold together with those already made."""


@dataclass(frozen=True, kw_only=True)
class Correction:
    kind: Kind
    at: Place
    other: Place | None = None
    begins: str | None = None
    ends: str | None = None
    text: str | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(f"{self.kind!r} is no kind of correction: use {', '.join(KINDS)}")
        needed = _NEEDS.get(self.kind)
        for name in ("other", "begins", "ends", "text"):
            given = getattr(self, name) is not None
            if name == needed and not given:
                raise InputError(f"a '{self.kind}' correction needs '{name}'")
            if name != needed and given and (self.kind, name) != ("date", "ends"):
                raise InputError(f"a '{self.kind}' correction takes no '{name}'")
        if self.text is not None:
            check_wording(self.text)
        if self.begins is not None:
            first, last = period_of(self.begins), period_of(self.ends or self.begins)
            zoned = first.offset is not None and last.offset is not None
            shift = (first.offset or 0) - (last.offset or 0) if zoned else 0
            if last.end + shift <= first.start:
                raise InputError(f"it can't end at {self.ends}, before it begins at {self.begins}")
        if self.other == self.at:
            raise InputError(f"a '{self.kind}' correction needs two different entries")

    @property
    def group(self) -> str:
        return _GROUPS.get(self.kind, self.kind)

    def describe(self) -> str:
        """For people: 'Set “The pump failed” to 14 Mar 2024'."""
        at, other = _quoted(self.at.words), _quoted(self.other.words if self.other else "")
        dates = [describe(period_of(date)) for date in (self.begins, self.ends) if date]
        return {
            "date": f"Set {at} to {' until '.join(dates)}",
            "clear_date": f"Clear the date of {at}",
            "reword": f"Reword {at} as {_quoted(self.text or '')}",
            "hide": f"Hide {at}",
            "key": f"Mark {at} as key",
            "not_key": f"Mark {at} as not key",
            "merge": f"Merge {at} with {other}",
            "split": f"Split {at} from {other}",
            "before": f"Put {at} before {other}",
            "add": f"Add {at}",
        }[self.kind]


def _quoted(words: str, longest: int = 60) -> str:
    words = " ".join(words.split())
    return f"“{words if len(words) <= longest else words[: longest - 1].rstrip() + '…'}”"
