"""The files of a folder."""

import os
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from closeread.documents.decoding import reading
from closeread.errors import InputError

_CLUTTER = ("thumbs.db", "desktop.ini", "__macosx")


def files_in(folder: Path) -> list[Path]:
    """In name order, subfolders included, without hidden files and lock files."""
    files = list(_walk(folder, ()))
    if not files:
        raise InputError(f"{printable(str(folder))} holds no files")
    return files


def regular(path: Path) -> Path:
    """Refuse what is not a plain file, since opening a named pipe would wait for ever."""
    with reading(path):
        if not path.is_file():
            raise InputError(f"{path} is a broken link, a closed folder or a special file")
    return path


def name_within(path: Path, folder: Path) -> str:
    return printable(path.relative_to(folder).as_posix())


class Names:
    """Numbers a name that is already taken, before its suffix: "notes (2).txt"."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def unused(self, name: str) -> str:
        stem, suffix = os.path.splitext(name)  # noqa: PTH122 (Path would rewrite the rest)
        candidate = name
        while self._uses[candidate]:
            self._uses[name] += 1
            candidate = f"{stem} ({self._uses[name]}){suffix}"
        self._uses[candidate] += 1
        return candidate


def printable(text: str) -> str:
    """A file name need not be valid UTF-8, but the output must be."""
    return text.encode("utf-8", "backslashreplace").decode()


def _walk(folder: Path, parents: tuple[Path, ...]) -> Iterator[Path]:
    real = folder.resolve()
    if real in parents:  # a link back up the tree
        return
    with reading(folder):
        paths = sorted(folder.iterdir(), key=lambda path: path.name)
    for path in paths:
        if path.name.startswith((".", "~$")) or path.name.lower() in _CLUTTER:
            continue
        if os.path.isdir(path) and os.access(path, os.R_OK | os.X_OK):  # noqa: PTH112 (never raises)
            yield from _walk(path, (*parents, real))
        else:
            yield path  # `regular` reports a closed folder in its turn.
