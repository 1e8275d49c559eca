"""The `closeread` command: run one subcommand, and turn what goes wrong into an exit status."""

import errno
import logging
import sys
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from closeread.cli.arguments import build_parser
from closeread.cli.streams import discard, guarded_streams
from closeread.errors import CloseReadError
from closeread.text.terminal import printable

BAD_INPUT = 2
_INTERRUPTED = 130
_DISK_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
_MODULES = {
    "reading": ("ask", "timeline", "choose", "text", "demo"),
    "data": ("predict", "evaluate", "train", "reproduce"),
    "setup": ("serve", "download"),
}


def main(argv: Sequence[str] | None = None) -> int:
    with guarded_streams(), _messages_shown():
        return _run(argv)


@contextmanager
def _messages_shown() -> Iterator[None]:
    log = logging.getLogger("closeread")
    handler, level = logging.StreamHandler(), log.level
    handler.setFormatter(_PrintableFormatter())
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _show_warning
            yield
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
    except BrokenPipeError:  # The result's reader has seen enough, like `head`.
        discard(sys.stdout)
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


def _fail(message: str, status: int) -> int:
    try:
        sys.stdout.flush()
    except OSError:
        discard(sys.stdout)
    print(f"closeread: {printable(message)}", file=sys.stderr)
    return status


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"warning: {printable(str(message))}", file=sys.stderr)


class _PrintableFormatter(logging.Formatter):
    """Messages name files, and a file's name can hold a terminal's escape codes."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return printable(record.message)
