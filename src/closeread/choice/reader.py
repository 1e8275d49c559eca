"""The choice reader."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.util import find_spec

import numpy as np

from closeread.arrays import softmax
from closeread.choice.blanks import count_blanks
from closeread.choice.cloze.scorer import ClozeScorer
from closeread.choice.models import open_scorer
from closeread.choice.results import Choice
from closeread.choice.scoring import Request, Scorer
from closeread.errors import InputError, require_extra
from closeread.limits import check_document, check_options, check_question
from closeread.runtime.base import INSTRUCTION_MODEL, Base
from closeread.runtime.engine import Hardware
from closeread.runtime.folder import SHIPPED, ModelFolder, find_model, shipped_names
from closeread.text.language import language_warning
from closeread.text.words import WORD

DEFAULT_MODEL = "choice"
# A masked language model fills in words and short phrases; it is poor at whole clauses.
_LONGEST_PHRASE = 4
_UNSUPPORTED = "the text seems to support none of the options, so this answer is a guess"
_CLAUSES = "options this long are answered better with the 'torch' extra installed"


class ChoiceReader:
    """Answers a multiple-choice or fill-the-blank question from English documents of any length."""

    def __init__(self, model: ModelFolder | Base, hardware: Hardware) -> None:
        self._path = model.path if isinstance(model, ModelFolder) else None
        self._hardware = hardware
        self._scorer = open_scorer(model, hardware)
        name = model.fingerprint if isinstance(model, ModelFolder) else model.identity
        # A model that the user chose or trained answers every question that it can.
        self._is_default = name == _default_fingerprint()
        self._has_torch = bool(find_spec("torch") and find_spec("transformers"))
        extras = "-torch" if self._is_default and self._has_torch else ""
        self.fingerprint = f"{name}-{hardware.chosen_precision}{extras}"

    @classmethod
    def load(
        cls,
        model: str | os.PathLike[str] | None = None,
        *,
        precision: str = "auto",
        device: str = "cpu",
        threads: int | None = None,
    ) -> "ChoiceReader":
        """`model` is a shipped name, a folder, or a hub name; any masked language model will do."""
        hardware = Hardware(precision=precision, device=device, threads=threads)
        return cls(
            find_model(SHIPPED / DEFAULT_MODEL if model is None else model, "choice"), hardware
        )

    def choose(
        self,
        text: str | Sequence[str] | Mapping[str, str],
        question: str,
        options: Sequence[str],
        *,
        every_window: bool = False,
        windows: int | None = None,
    ) -> Choice:
        """`text` is one document, several, or several by name. `windows` is how many to read."""
        documents = _named(text)
        check_question(question)
        check_options(options)
        if windows is not None and windows < 1:
            raise InputError(f"windows must be at least 1, not {windows}")
        warnings = [found for one in documents.values() if (found := language_warning(one))][:1]
        verdict = self._scorer_for(question, options, warnings)(
            Request(
                documents=documents,
                question=question,
                options=options,
                windows=windows,
                every_window=every_window,
            )
        )
        scores = softmax(verdict.logits.astype(np.float64))
        index = int(scores.argmax())
        supported = verdict.supported and any(map(verdict.relevance.touches, verdict.deciding))
        return Choice(
            question=question,
            options=list(options),
            answer=options[index],
            index=index,
            scores=scores.tolist(),
            evidence=verdict.relevance.evidence(verdict.deciding, index),
            supported=supported,
            warnings=warnings if supported else [*warnings, _UNSUPPORTED],
            documents=documents,
        )

    def _scorer_for(self, question: str, options: Sequence[str], warnings: list[str]) -> Scorer:
        if not isinstance(self._scorer, ClozeScorer):
            return self._scorer
        if count_blanks(question) != 1:
            return self._instruction
        clauses = np.median([len(option.split()) for option in options]) >= _LONGEST_PHRASE
        if clauses and self._is_default:
            if self._has_torch:
                return self._instruction
            warnings.append(_CLAUSES)
        return self._scorer

    @cached_property
    def _instruction(self) -> Scorer:
        purpose = f"A question without exactly one blank goes to {INSTRUCTION_MODEL}, which"
        require_extra("torch", purpose, "torch", "transformers")
        from closeread.choice.plain.scorer import InstructionScorer

        assert isinstance(self._scorer, ClozeScorer)
        base = Base.find(INSTRUCTION_MODEL, beside=self._path)
        return InstructionScorer(base, self._scorer.vocabulary, self._hardware)


def _default_fingerprint() -> str | None:
    """By content, so that a copy made by `download --to` behaves as the original does."""
    shipped = DEFAULT_MODEL in shipped_names()
    return ModelFolder.open(SHIPPED / DEFAULT_MODEL).fingerprint if shipped else None


def _named(text: str | Sequence[str] | Mapping[str, str]) -> dict[str, str]:
    if isinstance(text, str):
        documents = {"text": text}
    elif isinstance(text, Mapping):
        documents = dict(text)
    else:
        documents = {f"text {number}": one for number, one in enumerate(text, start=1)}
    for name, document in documents.items():
        check_document(document, "the document" if len(documents) == 1 else name)
    if not any(WORD.search(document) for document in documents.values()):
        raise InputError("there is no text with a word in it to read")
    return documents
