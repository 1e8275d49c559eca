"""Blanks in a question, and the form that an option takes in one."""

import re
from dataclasses import dataclass

BLANK = re.compile(r"@placeholder\b|\[MASK\]|<mask>|(?<!\w)_+(?!\w)", re.IGNORECASE)
_SLOT = "\ue000"  # A private-use character holds a blank's place while spacing is mended.
_WORDLIKE = rf"[\w{_SLOT}]"
_QUOTES = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", _SLOT: None})
_SPACING = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"``|''", '"'),
        (r" (n't|'(?:s|re|ve|ll|d|m))\b", r"\1"),
        (r"\bcan not\b", "cannot"),
        (r" ?\" ?([^\"]*?) ?\" ?", r' "\1" '),
        (r"(?<!\S)' ?([^']*?) ?'(?!\w)", r"'\1'"),
        (r"(?<=s) '(?= )", "'"),
        (rf"(?<={_WORDLIKE}) ?([-/]) ?(?={_WORDLIKE})", r"\1"),
        (r" ([.,;:!?%)\]])(?!\d)", r"\1"),
        (r"([(\[$£€]) ", r"\1"),
        (r"(?<=\d) (m|bn|km|kg|mph|ft)\b", r"\1"),
    )
]
_SENTENCE_START = re.compile(r"""(?:^|[.!?]["')]* )["'(]*$""")
# An encoder expects no space before its very first word, which would split most options up.
_LEAD_IN = "In short:"


def count_blanks(question: str) -> int:
    return len(BLANK.findall(question))


def split_at_blanks(question: str) -> list[str]:
    """The text around the blanks, spaced the same whether or not it came pre-tokenised."""
    text = " ".join(BLANK.sub(_SLOT, question.translate(_QUOTES)).split())
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    return " ".join(text.split()).split(_SLOT)


@dataclass(frozen=True)
class Blank:
    before: str  # ends in a space if one stands before the blank
    after: str
    opens_sentence: bool

    @classmethod
    def of(cls, question: str) -> "Blank":
        before, after = split_at_blanks(question)
        return cls(before or f"{_LEAD_IN} ", after, _SENTENCE_START.search(before) is not None)

    def filling(self, option: str, context: str) -> str:
        """`option` as it would be written here. `context` shows whether it is a name."""
        option = " ".join(option.split())
        if self.after and option.count(".") == 1:
            option = option.removesuffix(".") or option
        lowered = option[:1].lower() + option[1:]
        if self.opens_sentence:
            option = option[:1].upper() + option[1:] if option[1:] == option[1:].lower() else option
        elif option != lowered and _uses(context, lowered) and not _uses(context, option):
            option = lowered
        return " " + option if self.before.endswith(" ") else option


def _uses(context: str, phrase: str) -> bool:
    """Within a sentence, where a capital means something."""
    return re.search(rf"[\w,] {re.escape(phrase)}(?!\w)", context) is not None
