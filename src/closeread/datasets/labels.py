"""The right option of a row, given as a letter, a number or the option's own text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from closeread.datasets.columns import plain_name
from closeread.datasets.rows import as_text, brief
from closeread.errors import InputError

Style = Literal["text", "letter", "number"]
_LETTER = re.compile(r"(?:(?:option|choice|answer)[ _]?)?\(?([a-z])[.):]?")
_LETTER_AND_TEXT = re.compile(r"\(?([a-z])[.):] (.+)")
_NUMBER = re.compile(r"\(?([+-]?\d{1,9})(?:[.,]0*)?(?:e\+00|\))?")


@dataclass(frozen=True)
class Label:
    """Every way in which a label can be read. A number is as written, before any base."""

    given: str
    option_count: int
    readings: dict[Style, int]

    @staticmethod
    def parse(value: object, options: Sequence[str], names: Sequence[str] = ()) -> "Label | None":
        """`names` are the options' own columns or keys, which a label may repeat."""
        if isinstance(value, list) and len(value) == 1:
            value = value[0]
        given = "" if value is None else as_text(value, "the label").strip()
        if not given:
            return None
        text, folded = _folded(given), [_folded(option) for option in options]
        readings: dict[Style, int] = {}
        if given in options or text in folded:
            readings["text"] = options.index(given) if given in options else folded.index(text)
        if (number := _NUMBER.fullmatch(text)) and given not in names:
            if not readings or 0 <= int(number[1]) <= len(options):
                readings["number"] = int(number[1])
        elif (named := _named_option(text, folded, names)) is not None:
            readings["letter"] = named
        if not readings:
            raise InputError(
                f"the label {brief(given)} is not the letter, number or text of one of the "
                f"{len(options)} options"
            )
        return Label(given, len(options), readings)


def _folded(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).replace("’", "'")
    return " ".join(text.casefold().split())


def _named_option(text: str, options: list[str], names: Sequence[str]) -> int | None:
    plain_names = [plain_name(name) for name in names[: len(options)]]
    if plain_name(text) in plain_names:
        return plain_names.index(plain_name(text))
    if match := _LETTER.fullmatch(text) or _LETTER_AND_TEXT.fullmatch(text):
        index = ord(match[1]) - ord("a")
        if index < len(options) and match.groups()[1:] in ((), (options[index],)):
            return index
    return None


@dataclass
class LabelHabits:
    """How one file writes its labels, learnt from the rows that leave no doubt."""

    base: int | None = None
    styles: set[Style] = field(default_factory=set)
    _first_number: str | None = None
    _proof_of_base: dict[int, str] = field(default_factory=dict)

    def observe(self, label: Label, place: str) -> None:
        if len(label.readings) > 1:
            return
        self.styles.update(label.readings)
        number = label.readings.get("number", -1)
        if 0 <= number <= label.option_count:
            seen = f"{place}: the label {number}"
            self._first_number = self._first_number or seen
            if number in (0, label.option_count):
                self._proof_of_base.setdefault(min(number, 1), seen)

    def settle_base(self) -> None:
        """Only a 0, or a number as high as the count of options, shows where counting starts."""
        proof = self._proof_of_base
        if self.base is not None or self._first_number is None:
            return
        if len(proof) == 1:
            [self.base] = proof
            return
        doubt = f"{self._first_number} could count from 0 or from 1, and no other row shows which"
        if proof:
            doubt = (
                f"{proof[1]} is out of range unless labels count from 1, yet {proof[0]} does not"
            )
        raise InputError(f"{doubt}; pass --label-base 0 or 1")

    def index(self, label: Label) -> int:
        readings = {s: n for s, n in label.readings.items() if s in self.styles} or label.readings
        if "number" in readings and self.base is not None:
            readings = {**readings, "number": readings["number"] - self.base}
        unknown_base = "number" in readings and self.base is None
        if len(set(readings.values())) > 1 or (unknown_base and len(readings) > 1):
            fix = (
                "pass --label-base 0 or 1, or use letters"
                if "number" in readings
                else "use numbers"
            )
            raise InputError(
                f"the label {brief(label.given)} is the text of an option but could also be a "
                f"{'number' if 'number' in readings else 'letter'} that points at another; {fix}"
            )
        index = next(iter(readings.values()))
        if not 0 <= index < label.option_count:
            counted = "" if self.base is None else f" counted from {self.base} (see --label-base)"
            raise InputError(
                f"the label {label.given} is out of range for {label.option_count} options{counted}"
            )
        return index
