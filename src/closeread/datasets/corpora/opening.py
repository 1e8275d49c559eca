"""Tell which corpus a file, folder or archive holds, and open it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from closeread.datasets.corpora.dependency_graphs import scan_dependency_graphs
from closeread.datasets.corpora.files import CorpusFile, corpus_files, is_archive
from closeread.datasets.corpora.maccrobat import read_maccrobat
from closeread.datasets.corpora.meantime import read_meantime
from closeread.datasets.corpora.storyline import read_storyline
from closeread.datasets.dataset import Dataset
from closeread.datasets.examples import BadRow, TemporalPassage
from closeread.errors import InputError, require_extra

# Each corpus's suffix, and what only its files hold.
_SIGNS = {
    "meantime": (".xml", re.compile(r"<EVENT_MENTION\s")),
    "storyline": (".xml", re.compile(r"<ACTION_[A-Z]+\s")),
    "dependency-graphs": (".txt", re.compile(r"\A\s*filename:.*:SNT_LIST")),
    "maccrobat": (".ann", re.compile(r"\t(?:Sign_symptom|Diagnostic_procedure|Clinical_event):T")),
}
CORPORA = tuple(_SIGNS)
_SAMPLE = 8  # files of each suffix that decide the format


def open_corpus(path: Path, format: str | None, encoding: str | None) -> Dataset | None:
    """None if `format` names no corpus and the path holds none."""
    if format not in (None, *CORPORA):
        return None
    files = corpus_files(path)
    format = format or _corpus_of(files)
    if format is None:
        if is_archive(path) and path.is_file():
            raise InputError(f"{path} holds none of {', '.join(CORPORA)}; unpack it first")
        return None
    suffix = _SIGNS[format][0]
    labelled = [f for f in files if f.suffix == suffix or (f.path == path and not is_archive(path))]
    if not labelled:
        raise InputError(f"{path} holds no {suffix} files, which is what {format} comes in")
    if suffix == ".xml":
        require_extra("files", f"{path}: reading {format}", "defusedxml")
    paths = list(dict.fromkeys(file.path for file in files))
    return Dataset(format, "temporal", paths, partial(_scan, format, labelled, files, encoding))


def _corpus_of(files: list[CorpusFile]) -> str | None:
    votes: Counter[str] = Counter()
    for suffix in (".xml", ".ann", ".txt"):
        alike = [file for file in files if file.suffix == suffix]
        for file in alike[:: max(1, len(alike) // _SAMPLE)]:
            head = file.head()
            votes.update(
                n for n, (own, sign) in _SIGNS.items() if own == suffix and sign.search(head)
            )
    return votes.most_common(1)[0][0] if votes else None


def _scan(
    format: str, labelled: list[CorpusFile], files: list[CorpusFile], encoding: str | None
) -> Iterator[TemporalPassage | BadRow]:
    texts = {file.name.with_suffix(""): file for file in files if file.suffix == ".txt"}
    for file in labelled:
        name = re.sub(r"(?:\.xml|\.ann){1,2}$", "", file.name.name, flags=re.IGNORECASE)
        try:
            content = file.text(encoding)
            if format == "dependency-graphs":
                yield from scan_dependency_graphs(content, file.place)
            elif format == "maccrobat":
                text = texts.get(file.name.with_suffix(""))
                if text is None:
                    raise InputError(f"{file.place}: there is no {name}.txt beside it")
                yield _placed(file, partial(read_maccrobat, name, text.text(encoding), content))
            else:
                read = read_meantime if format == "meantime" else read_storyline
                yield _placed(file, partial(read, name, content))
        except InputError as error:
            yield BadRow(keys={"passage_id": name}, error=str(error))


def _placed(file: CorpusFile, read: Callable[[], TemporalPassage]) -> TemporalPassage:
    try:
        return read()
    except InputError as error:
        raise InputError(f"{file.place}: {error}") from error
