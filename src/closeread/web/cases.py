"""Cases that have been read, held in memory so that questions and corrections need no model."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from closeread.chronology.corrections.file import Corrections
from closeread.errors import CloseReadError
from closeread.limits import Limit

if TYPE_CHECKING:
    from closeread.case import Case
    from closeread.rereading import Remembered

HELD_CASES = Limit("CLOSEREAD_MAX_CASES", 64, "cases")
HELD_CHARS = Limit("CLOSEREAD_MAX_HELD_CHARS", 5_000_000, "characters")  # of all cases together
IDLE_SECONDS = Limit("CLOSEREAD_CASE_SECONDS", 3600, "seconds")


class NoSuchCaseError(CloseReadError):
    """The server never held the case, or holds it no longer."""


@dataclass
class HeldCase:
    case: "Case"  # under the corrections last sent, which the next request mostly sends again
    documents: list[dict[str, Any]]  # each one's `source`, `text` and `warnings`
    failures: list[dict[str, str]]
    memory: dict[str, "Remembered"] = field(default_factory=dict)  # for a case that replaces it
    id: str = field(default_factory=lambda: secrets.token_urlsafe(24))  # none can guess another's
    used: float = 0.0

    @property
    def size(self) -> int:
        return sum(len(document["text"]) for document in self.documents)

    def under(self, corrections: Corrections) -> "Case":
        if corrections != self.case.corrections:
            self.case = self.case.with_corrections(corrections)
        return self.case


class CaseStore:
    """Forgets a case when it has lain unused too long, or the longest when room is needed."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._most_chars = HELD_CASES.value, HELD_CHARS.value
        self._seconds, self._clock = IDLE_SECONDS.value, clock
        self._cases: dict[str, HeldCase] = {}  # the least recently used first
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None

    def __len__(self) -> int:
        return len(self._cases)

    def add(self, held: HeldCase) -> None:
        with self._lock:
            room = self._most_chars - held.size - sum(one.size for one in self._cases.values())
            while self._cases and (room < 0 or len(self._cases) >= self._most):
                room += self._cases.pop(next(iter(self._cases))).size
            held.used = self._clock()
            self._cases[held.id] = held
            self._expire()

    def get(self, case_id: str) -> HeldCase:
        with self._lock:
            self._expire()
            if (held := self._cases.pop(case_id, None)) is None:
                raise NoSuchCaseError(
                    "The server does not hold this case: send its documents again"
                )
            held.used = self._clock()
            self._cases[case_id] = held
            return held

    def memory_of(self, case_id: str) -> dict[str, "Remembered"]:
        """A copy of what was found in a case's documents; nothing if it is gone."""
        with self._lock:
            return dict(held.memory) if (held := self._cases.get(case_id)) else {}

    def remove(self, case_id: str) -> None:
        with self._lock:
            self._cases.pop(case_id, None)

    def _expire(self) -> None:
        """Also sets a timer, so that documents leave memory though no request comes."""
        now = self._clock()
        self._cases = {k: one for k, one in self._cases.items() if now - one.used < self._seconds}
        if self._cases and self._timer is None:
            oldest = next(iter(self._cases.values()))
            wait = min(oldest.used + self._seconds - now, threading.TIMEOUT_MAX)
            self._timer = threading.Timer(wait, self._on_timer)
            self._timer.daemon = True
            self._timer.start()

    def _on_timer(self) -> None:
        with self._lock:
            self._timer = None
            self._expire()
