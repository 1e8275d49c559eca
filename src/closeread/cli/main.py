"""The `closeread` command: run one subcommand, and turn what goes wrong into an exit status."""

import errno
import io
import logging
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from closeread.cli.arguments import build_parser
from closeread.errors import CloseReadError

BAD_INPUT = 2
_INTERRUPTED = 130
_DISK_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_MODULES = {
    "reading": ("ask", "timeline", "choose", "text", "demo"),
    "data": ("predict", "evaluate", "train", "reproduce"),
    "setup": ("serve", "download"),
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log = logging.getLogger("closeread")
    handler, level = logging.StreamHandler(), log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            return _run(argv)
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


def _run(argv: Sequence[str] | None) -> int:
    try:
        arguments = build_parser().parse_args(argv)
        module = next(name for name, some in _MODULES.items() if arguments.command in some)
        status = getattr(import_module(f"closeread.cli.{module}"), arguments.command)(arguments)
        sys.stdout.flush()
    except CloseReadError as error:
        return _fail(str(error), 1 if _disk_failed(error) else BAD_INPUT)
    except BrokenPipeError:
        _drop_output()
        return 0
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        return _fail(f"{place}{error.strerror or error}", 1)
    return int(status or 0)


def _disk_failed(error: BaseException | None) -> bool:
    """A full disk is no bad input, whether it met the output, a download or a temporary file."""
    if error is None:
        return False
    return getattr(error, "errno", None) in _DISK_FAILURES or _disk_failed(error.__cause__)


def _drop_output() -> None:
    """Python would flush again on exit, complain, and change the exit status."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        _drop_output()
    print(f"closeread: {message}", file=sys.stderr)
    return status


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"warning: {message}", file=sys.stderr)
