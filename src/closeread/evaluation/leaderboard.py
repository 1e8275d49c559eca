"""Temporal predictions as a file for the TORQUE leaderboard."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from closeread.datasets.examples import TemporalPassage
from closeread.datasets.json_files import load_json
from closeread.errors import InputError, require_extra
from closeread.evaluation.report import Predictions, Row, succeeded


class Leaderboard:
    """Built before predicting, so that a wrong map or a missing tokenizer costs no time."""

    def __init__(self, passages: Sequence[TemporalPassage], numbers: Path) -> None:
        known: Any = load_json(numbers)
        self._entries = []
        for passage in passages:
            tokens = nltk_tokens(passage.text)
            for question in passage.questions:
                try:
                    key = f"{passage.id}_{known[passage.id][question.text]}"
                except (KeyError, TypeError) as error:
                    raise InputError(
                        f"{numbers} has no number for passage {passage.id}, question "
                        f"{question.text!r}: give this split's map with --qid-map"
                    ) from error
                self._entries.append((key, passage.id, question.text, tokens))

    def submission(self, rows: Iterable[Row]) -> str:
        """For each question, a 0 or a 1 for every token of its passage."""
        given, flags = Predictions(rows, "passage_id", "question"), {}
        for key, passage_id, question, tokens in self._entries:
            place = f"passage {passage_id}, question {question!r}"
            events = succeeded(given.take(passage_id, question), place)["events"]
            flags[key] = [
                int(any(event["start"] < end and start < event["end"] for event in events))
                for start, end in tokens
            ]
        return json.dumps(flags) + "\n"


def nltk_tokens(text: str) -> list[tuple[int, int]]:
    """The offsets of the leaderboard's tokens."""
    require_extra("leaderboard", "A TORQUE submission", "nltk")
    import nltk

    # NLTK would rewrite double quotes, so the leaderboard replaces them first.
    text = text.replace('"', "@")
    try:
        words = nltk.word_tokenize(text)
    except LookupError as error:
        raise InputError(
            "a TORQUE submission needs NLTK's sentence model: "
            "run python -m nltk.downloader punkt_tab"
        ) from error
    offsets, position = [], 0
    for word in words:
        # It rewrites two single quotes too, but keeps their length.
        pattern = re.compile("``|''" if word in ("``", "''") else re.escape(word))
        found = pattern.search(text, position)
        if found is None:
            raise InputError(f"NLTK's token {word!r} is not in the passage {text[:40]!r}")
        offsets.append(found.span())
        position = found.end()
    return offsets
