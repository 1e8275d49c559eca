"""Limits on input. Each lies above what people really bring and has a variable that raises it."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from closeread.errors import InputError

_JSON_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Limit:
    variable: str
    default: int
    unit: str

    @property
    def value(self) -> int:
        given = os.environ.get(self.variable, "").strip()
        if not given:
            return self.default
        if not re.fullmatch(r"[1-9][0-9]{0,14}", given):
            raise InputError(f"{self.variable} must be a whole number above 0, not {given!r}")
        return int(given)

    def check(self, amount: int, subject: str) -> None:
        if amount > self.value:
            raise self.error(subject)

    def error(self, subject: str) -> InputError:
        return InputError(
            f"{subject} is over the limit of {self.value:,} {self.unit}; "
            f"set {self.variable} to raise it"
        )


DOCUMENT_CHARS = Limit("CLOSEREAD_MAX_DOCUMENT_CHARS", 5_000_000, "characters")
QUESTION_CHARS = Limit("CLOSEREAD_MAX_QUESTION_CHARS", 2_000, "characters")
OPTIONS = Limit("CLOSEREAD_MAX_OPTIONS", 200, "options")
OPTION_CHARS = Limit("CLOSEREAD_MAX_OPTION_CHARS", 1_000, "characters")
CORRECTIONS = Limit("CLOSEREAD_MAX_CORRECTIONS", 5_000, "corrections")
LINKED_MENTIONS = Limit("CLOSEREAD_MAX_LINKED_MENTIONS", 2_000, "events and times")  # in a corpus
WORDING_CHARS = Limit("CLOSEREAD_MAX_WORDING_CHARS", 2_000, "characters")  # of a reworded entry
# For what is held in memory at once: a document, a JSON file, one line of a streamed file.
FILE_BYTES = Limit("CLOSEREAD_MAX_FILE_BYTES", 500_000_000, "bytes")
UNPACK_RATIO = Limit("CLOSEREAD_MAX_UNPACK_RATIO", 200, "times its size")  # of DOCX and ODT
PDF_PAGE_BYTES = Limit("CLOSEREAD_MAX_PDF_PAGE_BYTES", 20_000_000, "bytes of drawing commands")
HTML_DEPTH = Limit("CLOSEREAD_MAX_HTML_DEPTH", 5_000, "nested or unclosed elements")
HTML_STYLES = Limit("CLOSEREAD_MAX_HTML_STYLES", 50, "different unclosed formatting tags")
MAIL_HEADER_CHARS = Limit("CLOSEREAD_MAX_MAIL_HEADER_CHARS", 100_000, "characters")
MAIL_PARAMETERS = Limit("CLOSEREAD_MAX_MAIL_PARAMETERS", 200, "parameters")
MAIL_DEPTH = Limit("CLOSEREAD_MAX_MAIL_DEPTH", 20, "mails attached within each other")
JSON_DEPTH = Limit("CLOSEREAD_MAX_JSON_DEPTH", 64, "levels of JSON nesting")


def check_document(text: str, source: str = "the document") -> None:
    _check_text(text, source, DOCUMENT_CHARS)


def check_question(question: str) -> None:
    _check_text(question, "the question", QUESTION_CHARS)


def check_wording(wording: str) -> None:
    _check_text(wording, "the new wording", WORDING_CHARS)


def checked_questions(questions: Iterable[str]) -> list[str]:
    """Any iterable of questions as a list, each one checked."""
    if isinstance(questions, str):
        raise InputError("ask_many takes a list of questions; ask takes one")
    if not isinstance(questions, Iterable) or isinstance(questions, bytes):
        raise InputError(f"the questions must be a list of texts, not {type(questions).__name__}")
    listed = list(questions)
    for question in listed:
        check_question(question)
    return listed


def check_options(options: Sequence[str]) -> None:
    if isinstance(options, str):
        raise InputError("the options must be a list of texts, not one text")
    if len(options) < 2:
        raise InputError(f"at least two options are needed, but {len(options)} came")
    OPTIONS.check(len(options), "the list of options")
    for number, option in enumerate(options, start=1):
        _check_text(option, f"option {number} of {len(options)}", OPTION_CHARS)


def check_file_size(size: int, source: str) -> None:
    FILE_BYTES.check(size, source)


def check_json_depth(text: str, source: str) -> None:
    """Look at the raw text, so that a parser never meets nesting that would overflow it."""
    limit = JSON_DEPTH.value
    if text.count("[") + text.count("{") <= limit:
        return
    depth = 0
    for match in _JSON_STRING_OR_BRACKET.finditer(text):
        if match.lastindex:
            depth += 1 if match.lastindex == 1 else -1
            if depth > limit:
                raise JSON_DEPTH.error(source)


def _check_text(text: object, subject: str, limit: Limit) -> None:
    if not isinstance(text, str):
        raise InputError(f"{subject} must be text, not {type(text).__name__}")
    limit.check(len(text), subject)
    if not re.search(r"[^\s\u200b\ufeff]", text):
        raise InputError(f"{subject} is empty")
    # Left by undecodable arguments and by cut JSON escapes. No tokenizer accepts them.
    if broken := _SURROGATE.search(text):
        raise InputError(f"{subject} has a broken character at offset {broken.start()}")
