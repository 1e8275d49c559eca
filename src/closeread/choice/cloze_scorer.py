"""Filling one blank with a masked language model, from the promising windows of a document."""

from dataclasses import dataclass

import numpy as np

from closeread.arrays import Floats
from closeread.choice.cloze import Cloze
from closeread.choice.passages import Passage
from closeread.choice.scoring import Request, Verdict
from closeread.progress import shown
from closeread.runtime.engine import Engine
from closeread.text.tokens import Vocabulary

_FEW_WINDOWS = 8
# In a long text the deciding sentence sits among unrelated ones, and options turn up by chance.
# So its windows are tighter, and each must be surer that it bears on the question. These were
# chosen on data/development-facts.jsonl and the held-out fact templates.
_LONG_WORDS = 1500
_LONG_WINDOW_TOKENS = 56
_LONG_WINDOWS_READ = 6
_LONG_SUPPORT_POWER = 3


@dataclass(frozen=True)
class ClozeScorer:
    engine: Engine
    vocabulary: Vocabulary
    window_tokens: int
    max_tokens: int

    def __call__(self, request: Request) -> Verdict:
        context = " ".join(request.documents.values())
        cloze = Cloze(self.vocabulary, request.question, request.options, context)
        is_long = len(context.split()) > _LONG_WORDS
        size = cloze.window_size(self.window_tokens, self.max_tokens)
        if is_long and not request.every_window:
            size = min(size, _LONG_WINDOW_TOKENS)
        relevance = request.relevance(self.vocabulary, size)
        usual = 2 if len(relevance.passages) <= _FEW_WINDOWS else 4
        passages = request.promising(relevance, _LONG_WINDOWS_READ if is_long else usual)
        read = [self._read(cloze, passage) for passage in shown(passages, "window")]
        supports = np.array([support for _, support in read])
        doubt = np.logaddexp(0, -supports) * (_LONG_SUPPORT_POWER if is_long else 1)
        weighted = np.stack([scores for scores, _ in read]) - doubt[:, None]
        # A sum of probabilities: one window that is sure outweighs any number that are not.
        logits = np.logaddexp.reduce(weighted, axis=0)
        return Verdict(
            logits=logits,
            relevance=relevance,
            deciding=[passages[weighted[:, logits.argmax()].argmax()]],
            supported=bool(supports.max() >= 0),
        )

    def _read(self, cloze: Cloze, passage: Passage) -> tuple[Floats, float]:
        scores = np.zeros(len(cloze.options), np.float32)
        supports = []
        for filling in cloze.fillings(passage.ids.tolist()):
            outputs = self.engine(filling.inputs())
            scores[filling.options] = outputs["scores"]
            supports.append(outputs["support"].item())
        return scores, sum(supports) / len(supports)
