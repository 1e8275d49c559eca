"""The documents in a request."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from closeread.documents.document import Document
from closeread.documents.folders import Names, printable
from closeread.documents.reading import collected_doubts, documents_from_bytes
from closeread.errors import CloseReadError, InputError
from closeread.limits import check_document
from closeread.web.case_schemas import File, Text
from closeread.web.cases import HELD_CHARS


@dataclass
class Uploads:
    documents: dict[str, Document] = field(default_factory=dict)  # by source
    warnings: dict[str, list[str]] = field(default_factory=dict)  # such as pages without text
    failures: list[dict[str, str]] = field(default_factory=list)


def read_uploads(given: Sequence[Text | File]) -> Uploads:
    """A file that can't be read is listed among the failures, unless none can be."""
    uploads, names, size = Uploads(), Names(), 0
    for upload in given:
        try:
            with collected_doubts() as doubts:
                documents = _documents_in(upload)
        except CloseReadError as error:
            uploads.failures.append({"name": upload.name, "detail": str(error)})
            continue
        size += sum(len(document.text) for document in documents)
        HELD_CHARS.check(size, "the text of these documents")
        for number, document in enumerate(documents):
            source = names.unused(document.source)
            uploads.documents[source] = replace(document, source=source)
            uploads.warnings[source] = [] if number else doubts
    if not uploads.documents:
        raise InputError("\n".join(failure["detail"] for failure in uploads.failures))
    return uploads


def bytes_of(file: File) -> bytes:
    try:
        return base64.b64decode("".join(file.content.split()), validate=True)
    except ValueError as error:
        raise InputError(f"the content of {file.name} is not Base64") from error


def _documents_in(upload: Text | File) -> list[Document]:
    name = printable(upload.name)
    if isinstance(upload, File):
        return documents_from_bytes(bytes_of(upload), name)
    check_document(upload.text, name)
    return [Document(name, upload.text)]
