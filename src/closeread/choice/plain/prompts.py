"""The prompts put to the instruction model, each worded like a task that it was tuned on."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

LETTERS = ascii_uppercase
# The first word of each reply, in the order that the scorer reads them.
YES_NO_UNKNOWN = ("Yes", "No", "It")
CORRECT_INCORRECT = ("yes", "no")
_EMPTY_FIELD = re.compile(
    r"\W*(\w[\w /-]{0,60}):\W*(?:none|nil)(?: known| noted)?\W*", re.IGNORECASE
)


def as_prose(sentence: str) -> str:
    """The model takes a form's "Transfusions: None." for a mention of transfusions."""
    field = _EMPTY_FIELD.fullmatch(sentence)
    return f"There were no {field[1].lower()}." if field else sentence


def choice(text: str, question: str, options: Sequence[str]) -> str:
    """With no options, the model is left to spell the answer out."""
    listed = "".join(f"({letter}) {one}\n" for letter, one in zip(LETTERS, options, strict=False))
    offered = f"Options:\n{listed}" if options else ""
    asked = f"Question: {question}\n{offered}"
    return f"Read the article and answer the question.\n\n{text}\n\n{asked}Answer:"


def yes_no(text: str, question: str) -> str:
    return (
        f"{text}\n\nBased on the paragraph above, {question[:1].lower()}{question[1:]}\n\n"
        "OPTIONS:\n- Yes\n- It's impossible to say\n- No"
    )


def response(text: str, question: str, answer: str) -> str:
    return (
        f'{text}\n\nQuestion: "{question}"\n\nResponse: "{answer}"\n\n'
        "Does the response correctly answer the question?\n\nOPTIONS:\n- no\n- yes"
    )
