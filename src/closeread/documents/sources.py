"""Documents from whatever a caller hands over: texts, paths or documents."""

import os
from collections.abc import Iterable, Mapping

from closeread.documents.document import Document
from closeread.documents.reading import read_documents
from closeread.errors import InputError
from closeread.limits import check_document

Sources = (
    str | os.PathLike[str] | Document | Mapping[str, str] | Iterable[os.PathLike[str] | Document]
)
UNNAMED = "text"


def documents_of(given: Sources, encoding: str | None = None) -> tuple[list[Document], list[str]]:
    """The documents, and a message for each file that could not be read while others could."""
    items: list[object]
    if isinstance(given, str):
        check_document(given)
        return [Document(UNNAMED, given)], []
    if isinstance(given, Mapping):
        items = [Document(str(name), text) for name, text in given.items()]
    elif isinstance(given, Iterable) and not isinstance(given, bytes):
        items = list(given)
    else:
        items = [given]
    documents = [item for item in items if isinstance(item, Document)]
    paths = [os.fspath(item) for item in items if isinstance(item, os.PathLike)]
    if not items or len(documents) + len(paths) < len(items):
        raise InputError(
            "give a text, a Path, a list of Paths or a mapping of names to texts; "
            "a str is always taken as text, never as a file's name"
        )
    for document in documents:
        check_document(document.text, document.source)
    read, unread = read_documents(paths, encoding=encoding) if paths else ([], [])
    documents += read
    if not documents:
        raise InputError("\n".join(unread))
    if len({document.source for document in documents}) < len(documents):
        raise InputError("two of the documents have the same name")
    return documents, unread
