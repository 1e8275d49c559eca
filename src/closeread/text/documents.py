"""A released import path."""

from closeread.documents.document import Document
from closeread.documents.reading import read_document

__all__ = ["Document", "read_document"]
