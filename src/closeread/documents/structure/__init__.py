"""The blocks of a text, found from its layout or from the markup of its file."""

from closeread.documents.structure.finding import find_blocks
from closeread.documents.structure.markup import prose_of

__all__ = ["find_blocks", "prose_of"]
