"""Plain questions, and those with several blanks, put to an instruction-tuned model."""

from collections.abc import Sequence
from string import ascii_uppercase

import numpy as np
import torch
import transformers
from tokenizers import Tokenizer

from closeread.arrays import Floats
from closeread.choice import hub_models
from closeread.choice.blanks import split_at_blanks
from closeread.choice.passages import Passage
from closeread.choice.scoring import Request, Verdict
from closeread.errors import InputError
from closeread.progress import shown
from closeread.runtime.base import Base
from closeread.runtime.engine import Hardware
from closeread.text.tokens import Vocabulary

_WINDOW_TOKENS = 160
_WINDOWS_A_PROMPT = 5
_MOST_QUESTION_TOKENS = 1024


class InstructionScorer:
    def __init__(self, base: Base, vocabulary: Vocabulary, hardware: Hardware) -> None:
        """`vocabulary` only measures out windows; the model has a tokenizer of its own."""
        self.vocabulary = vocabulary
        self.placed = hub_models.load(transformers.AutoModelForSeq2SeqLM, base, hardware)
        self.tokenizer = Tokenizer.from_file(str(base.file("tokenizer.json")))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()

    def _encode(self, text: str) -> list[int]:
        # The vocabulary itself holds "</s>" and "<extra_id_0>"; a space keeps them plain text.
        return list(self.tokenizer.encode(text.replace("<", "< ")).ids)

    def __call__(self, request: Request) -> Verdict:
        lettered = len(request.options) <= len(ascii_uppercase)
        asked = f"Question: {'_'.join(split_at_blanks(request.question))}\n"
        if lettered:
            listed = zip(ascii_uppercase, request.options, strict=False)
            asked += "Options:\n" + "".join(f"({letter}) {text}\n" for letter, text in listed)
        if (length := len(self._encode(asked))) > _MOST_QUESTION_TOKENS:
            raise InputError(
                f"the question and its options take {length} tokens, and at most "
                f"{_MOST_QUESTION_TOKENS} leave room for the document: shorten them"
            )
        relevance = request.relevance(self.vocabulary, _WINDOW_TOKENS)
        ranked = request.promising(relevance, _WINDOWS_A_PROMPT)
        groups = [
            ranked[i : i + _WINDOWS_A_PROMPT] for i in range(0, len(ranked), _WINDOWS_A_PROMPT)
        ]
        read = []
        for group in shown(groups, "prompt"):
            prompt = self._encode(
                f"Read the article and answer the question.\n\n{_text(group)}\n\n{asked}Answer:"
            )
            read.append(
                self._letters(prompt, len(request.options))
                if lettered
                else self._spelled(prompt, request.options)
            )
        # The surest prompt decides, so that those which don't hold the answer can't outvote it.
        surest = int(np.argmax([scores.max() for scores in read]))
        return Verdict(logits=read[surest], relevance=relevance, deciding=groups[surest])

    def _chances(self, prompt: list[int], answers: Sequence[list[int]]) -> list[torch.Tensor]:
        """Log probabilities at each place of each answer, with the prompt encoded once."""
        model, device = self.placed.module, self.placed.device
        with self.placed.running():
            encoded = model.get_submodule("encoder")(
                input_ids=torch.tensor([prompt], device=device)
            )
            return [
                model(encoder_outputs=encoded, labels=torch.tensor([answer], device=device))
                .logits[0]
                .float()
                .log_softmax(-1)
                .cpu()
                for answer in answers
            ]

    def _letters(self, prompt: list[int], count: int) -> Floats:
        """The model writes either "B" or "(B)", so both spellings count."""
        letters = ascii_uppercase[:count]
        opening = self._encode("(A)")[0]
        ((first, second),) = self._chances(prompt, [[opening, opening]])
        bare = first[[self._encode(letter)[0] for letter in letters]]
        bracketed = first[opening] + second[[self._encode(f"({letter})")[1] for letter in letters]]
        return torch.logaddexp(bare, bracketed).numpy()

    def _spelled(self, prompt: list[int], options: Sequence[str]) -> Floats:
        answers = [self._encode(option) for option in options]
        chances = zip(self._chances(prompt, answers), answers, strict=True)
        return np.array([c[range(len(a)), a].mean().item() for c, a in chances], np.float32)


def _text(passages: Sequence[Passage]) -> str:
    """Their sentences, each once, in the order of the documents."""
    sentences = {sentence for passage in passages for sentence in passage.sentences}
    return " ".join(s.text for s in sorted(sentences, key=lambda s: (s.source, s.start, s.end)))
