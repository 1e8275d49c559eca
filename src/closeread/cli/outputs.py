"""Files that a command writes besides its main result."""

from collections.abc import Sequence
from pathlib import Path

from closeread.errors import InputError
from closeread.storage import write_atomically


def check_output(out: Path | None, inputs: Sequence[str | Path]) -> None:
    """Refuse, before any slow work, what could not or must not be written."""
    if out is None:
        return
    if out.is_dir():
        raise InputError(f"{out} is a folder: give the name of a file to write")
    if not out.parent.is_dir():
        raise InputError(f"can't write {out}: there is no folder {out.parent}")
    if any(out.resolve() == Path(one).resolve() for one in inputs):
        raise InputError(f"{out} is also read or written by this command: choose another name")


def write_output(out: Path, content: str) -> None:
    encoded = content.encode(errors="replace")
    if out.exists() and not out.is_file():  # A pipe or a device can't be replaced.
        out.write_bytes(encoded)
    else:
        write_atomically(out.resolve(), encoded)
