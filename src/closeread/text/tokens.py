"""A document as an encoder's tokens, with every word tied to its place in the original."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np
from tokenizers import Tokenizer

from closeread.arrays import Ints
from closeread.errors import ModelError
from closeread.text.sentences import find_sentences
from closeread.text.spans import Span
from closeread.text.words import WORD

_PIECE = re.compile(rf"(?P<word>{WORD.pattern})|(?P<space>\s+(?:>[\s>]*)?)|``|''|.", re.DOTALL)
_PLAIN_QUOTES = {"``": '"', "''": '"', "“": '"', "”": '"', "‘": "'", "’": "'"}
_INVISIBLE = {"Cc", "Cf", "Cs"}
_CLOSED = re.compile(r"""[.!?…:;,]["')\]]*$""")


@dataclass(frozen=True)
class TokenizedText:
    ids: Ints
    words: list[Span]
    word_tokens: Ints  # [words, 2]: first token, and one past the last
    sentences: list[Span]
    sentence_starts: Ints  # the first token of each sentence


class Vocabulary:
    """A tokenizer that never reads a special token out of a user's text."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True
        self.tokenizer = tokenizer
        self.start = self._special("<s>", "[CLS]")
        self.separator = self._special("</s>", "[SEP]")
        self.mask = self._special("<mask>", "[MASK]")

    def _special(self, *spellings: str) -> int:
        for spelling in spellings:
            if (token := self.tokenizer.token_to_id(spelling)) is not None:
                return int(token)
        raise ModelError(f"the tokenizer has no {' or '.join(spellings)} token")

    def same_as(self, other: "Vocabulary") -> bool:
        return bool(self.tokenizer.get_vocab() == other.tokenizer.get_vocab())

    def encode(self, text: str) -> list[int]:
        """The tokens of a short text, which keeps its leading space if it has one."""
        clean = _clean(text, 0, len(text))[0]
        return self._plain(self.tokenizer.encode(clean, add_special_tokens=False).ids)

    def _plain(self, ids: list[int]) -> list[int]:
        """A SentencePiece vocabulary has "</s>" as an ordinary piece too."""
        special = (self.start, self.separator, self.mask)
        return [self._special("<unk>", "[UNK]") if token in special else token for token in ids]

    def tokenize(self, text: str, sentences: list[Span] | None = None) -> TokenizedText:
        """Line ends, odd spaces and Unicode composition don't change the tokens.

        Where `sentences` are given, only they are read.
        """
        if sentences is None:
            sentences = find_sentences(text)
        ids: list[int] = []
        words: list[Span] = []
        word_tokens = [np.zeros((0, 2), np.int64)]
        starts = []
        for sentence in sentences:
            clean, found, places = _clean(text, sentence.start, sentence.end)
            # Headings and list items get a full stop, since the encoder sees no line ends.
            if sentence is not sentences[-1] and not _CLOSED.search(clean[-8:]):
                clean += "."
            encoding = self.tokenizer.encode(" " + clean, add_special_tokens=False)
            starts.append(len(ids))
            if encoding.ids and found:
                offsets = np.array(encoding.offsets) - 1
                bounds = np.array(places)
                first = np.searchsorted(offsets[:, 1], bounds[:, 0], side="right")
                first = np.minimum(first, len(offsets) - 1)
                end = np.maximum(np.searchsorted(offsets[:, 0], bounds[:, 1]), first + 1)
                word_tokens.append(np.stack([first, end], axis=1) + len(ids))
                words += found
            ids += self._plain(encoding.ids)
        return TokenizedText(
            ids=np.array(ids, np.int64),
            words=words,
            word_tokens=np.concatenate(word_tokens),
            sentences=sentences,
            sentence_starts=np.array(starts, np.int64),
        )


def _clean(text: str, start: int, end: int) -> tuple[str, list[Span], list[tuple[int, int]]]:
    """The text as the encoder should see it, its words, and their places in the clean text."""
    parts: list[str] = []
    words, places = [], []
    length = 0
    for piece in _PIECE.finditer(text, start, end):
        part = piece.group()
        if piece.lastgroup == "word":
            words.append(Span(part, *piece.span()))
            part = unicodedata.normalize("NFKC", part.replace("\u00ad", ""))
            places.append((length, length + len(part)))
        elif piece.lastgroup == "space":
            # ">" quotes a reply at the start of a line, and means "more than" anywhere else.
            quoted = "\n" in part or "\r" in part or ">" not in part
            part = " " if quoted else " > "
        elif part in _PLAIN_QUOTES:
            part = _PLAIN_QUOTES[part]
        elif unicodedata.category(part) in _INVISIBLE:
            continue
        parts.append(part)
        length += len(part)
    return "".join(parts), words, places
