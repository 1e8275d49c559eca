"""Blanks in a question, and the form that an option takes in one."""

import re
from collections.abc import Sequence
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
        (rf"(?<={_WORDLIKE}) ?/ ?(?={_WORDLIKE})", "/"),
        (r" ([.,;:!?%)\]])(?!\d)", r"\1"),
        (r"([(\[$£€]) ", r"\1"),
        (r"(?<=\d) (m|bn|km|kg|mph|ft)\b", r"\1"),
    )
]
# Only a tokeniser puts spaces around a hyphen. It shows by those that it puts before punctuation.
_TOKENISED = re.compile(r"(?<!_) (?:[.,;:!?%)]|n't|'s)(?!\S)|``")
_SPACED_HYPHEN = re.compile(rf"(?<={_WORDLIKE}) ?- ?(?={_WORDLIKE})")
_SENTENCE_START = re.compile(r"""(?:^|[.!?]["')]* )["'(]*$""")
_ABBREVIATION = re.compile(r"(?:\b[A-Za-z]\.[A-Za-z]|\b(?:Mr|Mrs|Ms|Dr|St|vs|approx))\. $")
# An encoder expects no space before its very first word, which would split most options up.
_LEAD_IN = "In short:"


def count_blanks(question: str) -> int:
    return len(BLANK.findall(question))


def split_at_blanks(question: str) -> list[str]:
    """The text around the blanks, spaced the same whether or not it came pre-tokenised."""
    text = " ".join(BLANK.sub(_SLOT, question.translate(_QUOTES)).split())
    for pattern, replacement in _SPACING:
        text = pattern.sub(replacement, text)
    if _TOKENISED.search(question):
        text = _SPACED_HYPHEN.sub("-", text)
    return " ".join(text.split()).split(_SLOT)


@dataclass(frozen=True)
class Blank:
    before: str  # ends in a space if one stands before the blank
    after: str
    opens_sentence: bool

    @classmethod
    def of(cls, question: str) -> "Blank":
        before, after = split_at_blanks(question)
        opens = bool(_SENTENCE_START.search(before)) and not _ABBREVIATION.search(before)
        return cls(before or f"{_LEAD_IN} ", after, opens)

    def fillings(self, options: Sequence[str], context: str) -> list[str]:
        """The options as they would be written here. `context` shows whether they are names."""
        forms = [" ".join(option.split()) for option in options]
        if self.after:
            forms = [(f.removesuffix(".") or f) if f.count(".") == 1 else f for f in forms]
        lowered = [f[:1].lower() + f[1:] if f[1:] == f[1:].lower() else f for f in forms]
        if self.opens_sentence:
            forms = [f[:1].upper() + f[1:] if f == f.lower() else f for f in forms]
        else:
            # All change together, or those that the text has would be in a better form.
            changed = [(f, low) for f, low in zip(forms, lowered, strict=True) if f != low]
            if any(_uses(context, low) for _, low in changed) and not any(
                _uses(context, form) for form, _ in changed
            ):
                forms = lowered
        return [" " * self.before.endswith(" ") + form for form in forms]


def _uses(context: str, phrase: str) -> bool:
    """Within a sentence, where a capital means something."""
    return re.search(rf"[\w,] {re.escape(phrase)}(?!\w)", context) is not None
