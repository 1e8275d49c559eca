"""A corpus's files, whether they lie in a folder or in a tar archive."""

import lzma
import tarfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from closeread.documents.decoding import decode, reading
from closeread.documents.folders import files_in, printable, regular
from closeread.documents.reading import read_bytes
from closeread.errors import InputError
from closeread.limits import FILE_BYTES

_HEAD = 1 << 20  # CAT has its labels after all the tokens
_ARCHIVES = (".tar", ".tar.xz", ".txz", ".tar.gz", ".tgz", ".tar.bz2")
_SUFFIXES = (".xml", ".txt", ".ann")


@dataclass(frozen=True)
class CorpusFile:
    name: PurePosixPath
    place: str  # for messages
    path: Path  # the file, or the archive that holds it
    content: Callable[[], bytes]

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    def text(self, encoding: str | None) -> str:
        return decode(self.content(), self.place, encoding)

    def head(self) -> str:
        """Good enough to tell the format in any encoding."""
        try:
            if is_archive(self.path):
                start = self.content()[:_HEAD]
            else:
                with reading(self.path), regular(self.path).open("rb") as file:
                    start = file.read(_HEAD)
        except InputError:
            return ""
        return start.replace(b"\0", b"").decode("ascii", "ignore")


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(_ARCHIVES)


def corpus_files(path: Path) -> list[CorpusFile]:
    """In name order. An archive is read in memory, and nothing of it is written to disk."""
    if path.is_dir():
        paths = [file for file in files_in(path) if file.suffix.lower() in _SUFFIXES]
    elif is_archive(path):
        return sorted(_members(path), key=lambda file: file.name.parts)
    else:
        paths = [path]
        if path.suffix.lower() == ".ann":
            paths += [text for text in map(path.with_suffix, (".txt", ".TXT")) if text.exists()][:1]
    return [
        CorpusFile(PurePosixPath(p.as_posix()), printable(str(p)), p, partial(_read, p))
        for p in paths
    ]


def _read(path: Path) -> bytes:
    return read_bytes(regular(path))


def _members(path: Path) -> list[CorpusFile]:
    files = []
    with reading(path), path.open("rb") as packed:
        try:
            with tarfile.open(fileobj=packed) as archive:
                for member in archive:
                    FILE_BYTES.check(member.offset_data + member.size, f"{path}, unpacked,")
                    name = PurePosixPath(printable(member.name))
                    wanted = name.suffix.lower() in _SUFFIXES and not name.name.startswith(".")
                    if wanted and member.isfile() and not member.issparse():
                        stream = archive.extractfile(member)
                        content = partial(bytes, stream.read() if stream else b"")
                        files.append(CorpusFile(name, f"{path}: {name}", path, content))
        except (tarfile.TarError, EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"{path} is damaged, or is no tar archive") from error
    return files
