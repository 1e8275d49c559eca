"""Files that a command writes besides its main result."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from closeread.cli.streams import discard
from closeread.errors import InputError
from closeread.storage import write_atomically


def is_standard_output(out: Path | None) -> bool:
    return str(out) in ("-", "/dev/stdout")


def check_outputs(outs: Sequence[Path | None], inputs: Sequence[str], *, json: bool) -> None:
    """Each result needs a place of its own. `json` takes standard output."""
    if json + sum(map(is_standard_output, outs)) > 1:
        raise InputError("only one result can go to standard output: name a file in place of -")
    files = [out for out in outs if out and not is_standard_output(out)]
    for number, out in enumerate(files):
        check_output(out, [*inputs, *files[:number]])


def check_output(out: Path, inputs: Sequence[str | Path]) -> None:
    """Refuse, before any slow work, what could not or must not be written."""
    if is_standard_output(out):
        return
    if out.is_dir():
        raise InputError(f"{out} is a folder: give the name of a file to write")
    if not out.parent.is_dir():
        raise InputError(f"can't write {out}: there is no folder {out.parent}")
    if any(out.resolve() == Path(one).resolve() for one in inputs):
        raise InputError(f"{out} is also read or written by this command: choose another name")


def write_output(out: Path, content: str | bytes) -> None:
    encoded = content.encode(errors="replace") if isinstance(content, str) else content
    if is_standard_output(out):
        try:
            sys.stdout.buffer.write(encoded)
        except BrokenPipeError:  # Its reader has seen enough, but other results may follow.
            discard(sys.stdout)
    elif out.exists() and not out.is_file():  # A pipe or a device can't be replaced.
        with suppress(BrokenPipeError):
            out.write_bytes(encoded)
    else:
        write_atomically(out.resolve(), encoded)
