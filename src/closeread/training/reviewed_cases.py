"""Find the reviewed cases among a run's paths, and read each with its corrections."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from closeread.chronology.corrections.file import Corrections, is_corrections_text
from closeread.datasets.cases import is_cases
from closeread.datasets.examples import TemporalPassage
from closeread.datasets.folders import head_of
from closeread.datasets.loading import open_dataset
from closeread.documents.folders import files_in
from closeread.errors import CloseReadWarning, InputError
from closeread.reader import TemporalReader
from closeread.training.reviews import reviewed_passages

ReviewedCase = tuple[list[Path], Path]  # the documents, and the corrections file


def find_cases(
    paths: Sequence[Path], corrections: Path | None, format: str | None, encoding: str | None
) -> list[ReviewedCase]:
    """With `corrections`, all documents are one case. Without, a folder that holds its own is."""
    if corrections:
        documents = [path for path in paths if _holds_documents(path, format, encoding)]
        if not documents:
            raise InputError(f"{corrections} corrects documents, and --train names none")
        return [(documents, corrections)]
    cases = []
    for path in paths:
        files = _corrections_in(path)
        if files and not path.is_dir():
            raise InputError(f"{path} holds corrections: give it as --corrections")
        if len(files) > 1:
            raise InputError(
                f"{path} holds several corrections files, such as {files[0]} and {files[1]}: "
                "name each case's own folder, or choose one file with --corrections"
            )
        cases += [([path], file) for file in files]
    return cases


def read_case(
    case: ReviewedCase, reader: Callable[[], TemporalReader], encoding: str | None
) -> list[TemporalPassage]:
    """The model serves only to find the event word in each correction's quote."""
    paths, file = case
    corrections = Corrections.load(file)
    read = reader().read(paths, corrections=corrections, encoding=encoding)
    for message in (*read.unread, *read.warnings, *read.doubted_corrections):
        warnings.warn(message, CloseReadWarning, stacklevel=2)
    if passages := reviewed_passages(read):
        # Two cases may each have a "notes.txt".
        return [replace(passage, id=f"{file}: {passage.id}") for passage in passages]
    raise InputError(
        f"{file} teaches nothing about {', '.join(map(str, paths))}: none of its corrections "
        "marks, merges, splits, orders or adds their entries, or gives a date that the text has"
    )


def _corrections_in(path: Path) -> list[Path]:
    files = files_in(path) if path.is_dir() else [path]
    return [file for file in files if file.is_file() and _is_corrections_file(file)]


def _is_corrections_file(path: Path) -> bool:
    try:
        return is_corrections_text(head_of(path))
    except InputError:  # It is named when it is read as data.
        return False


def _holds_documents(path: Path, format: str | None, encoding: str | None) -> bool:
    if _corrections_in(path):
        return True
    if is_cases(path):
        return False
    try:
        return open_dataset(path, format=format, encoding=encoding).kind == "documents"
    except InputError:
        if path.is_dir():  # A case may be mostly tables, which make no data set as a folder.
            return True
        raise
