"""The record of a job, kept in a hidden folder beside its output."""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from closeread.batch.identity import Identity, extend_trail
from closeread.batch.rows import Row
from closeread.datasets.examples import BadRow, Example
from closeread.errors import InputError
from closeread.storage import write_atomically

STATE_VERSION = 1


@dataclass(frozen=True, kw_only=True)
class Tally:
    examples: int = 0
    trail: str = ""
    rows: int = 0
    failed: int = 0
    warned: int = 0
    resumed_from: int = 0

    def plus(self, example: Example | BadRow, rows: list[Row]) -> "Tally":
        return replace(
            self,
            examples=self.examples + 1,
            trail=extend_trail(self.trail, example),
            rows=self.rows + len(rows),
            failed=self.failed + sum("error" in row for row in rows),
            warned=self.warned + sum(bool(row.get("warnings")) for row in rows),
        )


@dataclass(frozen=True, kw_only=True)
class Progress:
    """The output is `size` bytes with this digest, then some or all of `pending`."""

    tally: Tally = Tally()  # with the rows of `pending` counted in
    size: int = 0
    digest: str = hashlib.sha256().hexdigest()
    pending: str = ""
    finished: bool = False


class State:
    """The identity lists every input file, so it lies apart from the often rewritten progress."""

    def __init__(self, out: Path) -> None:
        self.out = out
        self.folder = out.with_name(f".{out.name}.closeread")
        self.lock = self.folder / "lock"
        self._identity = self.folder / "job.json"
        self._progress = self.folder / "progress.json"

    def exists(self) -> bool:
        return self._identity.is_file()

    def load(self) -> tuple[Identity, Progress]:
        try:
            identity, progress = dict(self._read(self._identity)), self._read(self._progress)
            return identity, Progress(**{**progress, "tally": Tally(**progress["tally"])})
        except InputError:
            raise
        except (FileNotFoundError, ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{self.folder} is damaged, so {self.out} can't be resumed: "
                "delete the output to start again, or choose another --out"
            ) from error

    def save_identity(self, identity: Identity) -> None:
        self._write(self._identity, identity)

    def save_progress(self, progress: Progress) -> None:
        self._write(self._progress, asdict(progress))

    def remove_leftovers(self) -> None:
        for leftover in self.folder.glob(".*.partial"):
            leftover.unlink()

    def _read(self, path: Path) -> Any:
        stored = json.loads(path.read_bytes())
        if stored["format_version"] > STATE_VERSION:
            raise InputError(f"{self.out} was written by a newer closeread: upgrade to resume it")
        return stored["content"]

    def _write(self, path: Path, content: dict[str, Any]) -> None:
        stored = {"format_version": STATE_VERSION, "content": content}
        write_atomically(path, json.dumps(stored).encode())
