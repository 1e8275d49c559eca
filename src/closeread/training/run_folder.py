"""The folder of one training run, which no other run may write to."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from closeread.errors import InputError
from closeread.storage import make_folder, write_atomically

RUN_VERSION = 1
# What these lead to is recorded as well. When a release or the hub changes the weights behind a
# name, they are the way back to the old ones, so they may differ as long as the weights don't.
_POINTERS = {"encoder_revision": "encoder weights", "start_from": "starting weights"}


class RunFolder:
    """The model lies at the top. `training/` is only needed to resume."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.state = path / "training"
        self.identity = self.state / "run.json"
        self.checkpoint = self.state / "checkpoint.safetensors"
        self.best = self.state / "best.safetensors"
        self.cache = self.state / "cache"
        self.metrics = path / "metrics.jsonl"

    def check(self, identity: dict[str, Any]) -> None:
        """Raise unless the folder is new, or holds a run with the same data and settings."""
        if not self.identity.is_file():
            if self.path.is_file() or any(self._foreign_files()):
                raise InputError(f"{self.path} is not empty and holds no run: choose another --out")
            return
        before = self._stored_identity()
        # A setting that a later release added is absent from `before`, and can't have changed.
        # What is absent from `identity` is not known yet, and is checked when the run is claimed.
        changed = [key for key in before if key in identity and before[key] != identity[key]]
        changes = [
            _change(key, before[key], identity[key])
            for key in changed
            if _POINTERS.get(key, key) in changed
        ]
        if changes:
            raise InputError(
                f"{self.path} holds a different run: {'; '.join(changes)}. "
                "Undo the change to resume it, or choose another --out"
            )

    def _stored_identity(self) -> dict[str, Any]:
        try:
            stored = json.loads(self.identity.read_bytes())
            if stored["format_version"] <= RUN_VERSION:
                return dict(stored["identity"])
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(f"{self.identity} is damaged: choose another --out") from error
        raise InputError(f"{self.path} was written by a newer closeread: upgrade to resume it")

    def _foreign_files(self) -> Iterator[Path]:
        """Everything but what a run leaves when it is killed before recording its identity."""
        for path in self.path.rglob("*"):
            ours = path.parent == self.state and (path.name == "lock" or path.suffix == ".partial")
            if path != self.state and not ours:
                yield path

    @contextmanager
    def claimed(self, identity: dict[str, Any]) -> Iterator[None]:
        self.check(identity)
        make_folder(self.state)
        try:
            held = FileLock(self.state / "lock", timeout=0).acquire()
        except Timeout as error:
            raise InputError(f"another process is training in {self.path}") from error
        with held:
            self.check(identity)
            for leftover in [*self.path.glob(".*.partial"), *self.state.glob(".*.partial")]:
                leftover.unlink()
            record = {"format_version": RUN_VERSION, "identity": identity}
            write_atomically(self.identity, json.dumps(record, indent=2).encode())
            yield

    def write_metrics(self, log: list[dict[str, Any]]) -> None:
        write_atomically(self.metrics, "".join(json.dumps(row) + "\n" for row in log).encode())


def _change(key: str, before: Any, now: Any) -> str:
    if not (isinstance(before, list) and isinstance(now, list)):
        return f"{key} was {before!r} and is now {now!r}"
    # Lists hold [file name, digest] pairs.
    names = sorted({entry[0] for entry in before + now if entry not in before or entry not in now})
    return f"the {key} files differ in {', '.join(names) or 'their order'}"
