"""The blocks of a text."""

from closeread.documents.blocks import Block
from closeread.text.sentences import find_sentences


def find_blocks(
    text: str, marked: tuple[Block, ...] | None, page_starts: tuple[int, ...]
) -> tuple[Block, ...]:
    """`marked` blocks come without sentences, and are given them here."""
    return tuple(
        Block(kind="paragraph", start=one.start, end=one.end, sentences=(one,))
        for one in find_sentences(text)
    )


def prose_of(text: str, blocks: tuple[Block, ...]) -> str:
    return text
