"""The choice reader."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from numbers import Integral

import numpy as np

from closeread.arrays import softmax
from closeread.choice.blanks import count_blanks
from closeread.choice.cloze.scorer import ClozeScorer
from closeread.choice.models import (
    DEFAULT_MODEL,
    is_default,
    open_scorer,
    shipped_instruction_scorer,
)
from closeread.choice.options import listed, without_labels
from closeread.choice.results import Choice
from closeread.choice.scoring import Request, Scorer
from closeread.choice.temporal_queries import temporal_query
from closeread.choice.temporal_scorer import TemporalScorer
from closeread.errors import InputError
from closeread.limits import check_document, check_question
from closeread.runtime.base import Base
from closeread.runtime.engine import Hardware
from closeread.runtime.folder import SHIPPED, ModelFolder, find_model
from closeread.text.language import language_warning
from closeread.text.words import WORD

# A masked language model fills in words and short phrases; it is poor at whole clauses.
_LONGEST_PHRASE = 4
_UNSUPPORTED = "the text seems to support none of the options, so this answer is a guess"


class ChoiceReader:
    """Answers a multiple-choice or fill-the-blank question from English documents of any length."""

    def __init__(self, model: ModelFolder | Base, hardware: Hardware) -> None:
        self._path = model.path if isinstance(model, ModelFolder) else None
        self._hardware = hardware
        self._scorer = open_scorer(model, hardware)
        name = model.fingerprint if isinstance(model, ModelFolder) else model.identity
        # A model that the user chose or trained answers every question that it can.
        self._is_default = is_default(model)
        self._temporal = TemporalScorer(lambda: self._instruction, hardware, self._path)
        self.fingerprint = f"{name}-{hardware.chosen_precision}"

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        *,
        precision: str = "auto",
        device: str = "cpu",
        threads: int | None = None,
    ) -> "ChoiceReader":
        """Open a choice model, fetching its base on first use.

        `model` is a shipped name, a folder, or a hub name; any masked language model will do.
        `precision`, `device` and `threads` are as in `TemporalReader.load`.
        Raises `ModelError` if the model can't be found, fetched or opened.
        """
        hardware = Hardware(precision=precision, device=device, threads=threads)
        return cls(
            find_model(SHIPPED / DEFAULT_MODEL if model is None else model, "choice"), hardware
        )

    def choose(
        self,
        text: str | Iterable[str] | Mapping[str, str],
        question: str,
        options: Iterable[str],
        *,
        every_window: bool = False,
        windows: int | None = None,
    ) -> Choice:
        """Pick the option that the text backs best, and cite the sentence that backs it.

        `text` is one document, several, or several by name. Labels on the options ("A.", "1)")
        are not read, and stay in the result. Only the most promising parts of a long text are
        read: `windows` says how many, and `every_window` reads them all.
        There is always an answer; `supported` is false where the text seems to back none.
        """
        documents = _named(text)
        check_question(question)
        options = listed(options)
        if windows is not None and not (isinstance(windows, Integral) and windows >= 1):
            raise InputError(f"windows must be a whole number, at least 1, not {windows!r}")
        warnings = [found for one in documents.values() if (found := language_warning(one))][:1]
        request = Request(
            documents=documents,
            question=question,
            options=without_labels(options),
            windows=windows,
            every_window=every_window,
        )
        verdict = self._scorer_for(question, request.options)(request)
        scores = softmax(verdict.logits.astype(np.float64))
        index = int(scores.argmax())
        return Choice(
            question=question,
            options=options,
            answer=options[index],
            index=index,
            scores=scores.tolist(),
            evidence=verdict.evidence,
            supported=verdict.supported,
            warnings=warnings if verdict.supported else [*warnings, _UNSUPPORTED],
            documents=documents,
        )

    def _scorer_for(self, question: str, options: Sequence[str]) -> Scorer:
        if not isinstance(self._scorer, ClozeScorer):
            return self._scorer
        if not count_blanks(question) and (query := temporal_query(question, options)):
            return partial(self._temporal, query=query)
        clauses = np.median([len(option.split()) for option in options]) >= _LONGEST_PHRASE
        if count_blanks(question) != 1 or (clauses and self._is_default):
            return self._instruction
        return self._scorer

    @cached_property
    def _instruction(self) -> Scorer:
        assert isinstance(self._scorer, ClozeScorer)
        return shipped_instruction_scorer(self._scorer.vocabulary, self._hardware, self._path)


def _named(text: str | Iterable[str] | Mapping[str, str]) -> dict[str, str]:
    if isinstance(text, str):
        documents = {"text": text}
    elif isinstance(text, Mapping):
        documents = dict(text)
    elif isinstance(text, Iterable) and not isinstance(text, bytes):
        documents = {f"text {number}": one for number, one in enumerate(text, start=1)}
    else:
        raise InputError(f"the document must be text, not {type(text).__name__}")
    for name, document in documents.items():
        check_document(document, "the document" if len(documents) == 1 else name)
    if not any(WORD.search(document) for document in documents.values()):
        raise InputError("there is no text with a word in it to read")
    return documents
