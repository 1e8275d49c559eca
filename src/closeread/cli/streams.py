"""Standard streams that are closed or broken must not cost a command its results."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, suppress
from typing import IO, Any, TextIO, cast


@contextmanager
def guarded_streams() -> Iterator[None]:
    """Messages that can't be shown are dropped. Results that can't be printed raise `OSError`."""
    # A closed stream's number would go to the next file opened, and its writes with it.
    # Opened the wrong way round, input and output fail when they are used, as closed ones do.
    sys.stdin = sys.stdin or _null_stream(os.O_WRONLY, "r")
    sys.stdout = sys.stdout or _null_stream(os.O_RDONLY, "w")
    sys.stderr = sys.stderr or _null_stream(os.O_WRONLY, "w")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    with redirect_stderr(cast(TextIO, _Messages(sys.stderr))):
        yield


def discard(stream: IO[Any]) -> None:
    """Send the rest nowhere. Python would flush on exit, complain, and change the exit status."""
    with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), stream.fileno())


def _null_stream(access: int, mode: str) -> TextIO:
    return cast(TextIO, os.fdopen(os.open(os.devnull, access), mode, errors="backslashreplace"))


class _Messages:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        with suppress(OSError):
            self._stream.write(text)
        self.flush()
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError:
            discard(self._stream)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
