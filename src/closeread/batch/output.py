"""An output file that can be cut off at any byte and resumed.

Text goes into the state first and into the file second. Whatever a crash leaves, the state says
exactly what the file should hold, so the next run can tell its own half-written rows from someone
else's data, and finish them.
"""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout

from closeread.batch.formats import encode
from closeread.batch.identity import Identity, differences
from closeread.batch.state import Progress, State, Tally
from closeread.errors import CloseReadError, InputError
from closeread.storage import make_folder, sync_folder

# Rows that come faster than this share one wait for the disk.
COMMIT_SECONDS = 0.25
_BLOCK = 1 << 20
_START_AGAIN = "delete it to start again, or choose another --out"


class OutputError(CloseReadError):
    """Output that can't be written, as on a full disk."""


@contextmanager
def writing_to(name: object, advice: str = "") -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(f"can't write {name}: {error.strerror or error}{advice}") from error


class OutputFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.progress = Progress()
        self._state = State(path.resolve())  # A link leads to the same state and lock.
        self._digest = hashlib.sha256()
        self._size = 0
        self._waiting: list[str] = []
        self._next_commit = 0.0

    def refuse_unrelated(self) -> None:
        if self._holds_data() and not self._state.exists():
            raise InputError(f"{self.path} exists and holds no job to resume: {_START_AGAIN}")

    @contextmanager
    def claimed(self, identity: Identity, header: str) -> Iterator[None]:
        """Hold the file against other jobs, and bring it in line with `self.progress`."""
        with ExitStack() as held:
            with self._writing():
                make_folder(self._state.folder)
                try:
                    held.enter_context(FileLock(self._state.lock, timeout=0))
                except Timeout as error:
                    raise InputError(f"another job is writing to {self.path}") from error
                self.refuse_unrelated()
                self._state.remove_leftovers()
                if self._holds_data():
                    self._resume(identity)
                else:
                    self._state.save_identity(identity)
                    self._commit(header, Tally())
                    sync_folder(self.path.resolve().parent)
            yield

    def add(self, text: str, tally: Tally) -> None:
        self._waiting.append(text)
        if time.monotonic() >= self._next_commit:
            self._commit_waiting(tally)

    def finish(self, tally: Tally) -> None:
        self._commit_waiting(tally)
        with self._writing():
            self._commit("", tally, finished=True)

    def _commit_waiting(self, tally: Tally) -> None:
        with self._writing():
            self._commit("".join(self._waiting), tally)
        self._waiting.clear()
        self._next_commit = time.monotonic() + COMMIT_SECONDS

    def _commit(self, text: str, tally: Tally, *, finished: bool = False) -> None:
        digest = self._digest.hexdigest()
        self.progress = Progress(
            tally=tally, size=self._size, digest=digest, pending=text, finished=finished
        )
        self._state.save_progress(self.progress)
        self._append(encode(text))

    def _append(self, content: bytes) -> None:
        with self.path.open("ab") as file:
            if file.tell() != self._size:
                raise InputError(f"{self.path} was changed while the job ran: {_START_AGAIN}")
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        self._advance(content)

    def _advance(self, content: bytes) -> None:
        self._digest.update(content)
        self._size += len(content)

    def _resume(self, identity: Identity) -> None:
        before, self.progress = self._state.load()
        if changes := differences(before, identity):
            raise InputError(
                f"{self.path} holds a different job: {'; '.join(changes)}. "
                f"Undo the change to resume it, {_START_AGAIN}"
            )
        missing = self._verify()
        if not self.progress.finished:
            os.truncate(self.path, self._size)
            self._append(missing)
            tally = self.progress.tally
            self.progress = replace(self.progress, tally=replace(tally, resumed_from=tally.rows))

    def _verify(self) -> bytes:
        """Read past the file's good lines, and return what of the pending text it lacks."""
        progress, pending = self.progress, encode(self.progress.pending)
        with self.path.open("rb") as file:
            while block := file.read(min(_BLOCK, progress.size - self._size)):
                self._advance(block)
            intact = self._digest.hexdigest() == progress.digest
            while (line := file.readline()).endswith(b"\n"):
                if not pending.startswith(line, self._size - progress.size):
                    break
                self._advance(line)
        missing = pending[self._size - progress.size :]
        # After a power cut a torn line can hold anything, but it comes after lines of ours.
        torn = self._size > 0 and not line.endswith(b"\n") and not progress.finished
        if not intact or not (missing.startswith(line) or torn):
            raise InputError(f"{self.path} was changed after the job wrote it: {_START_AGAIN}")
        return missing

    def _holds_data(self) -> bool:
        return self.path.exists() and self.path.stat().st_size > 0

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with writing_to(self.path, ". Put that right, then run the same command to go on"):
            yield
