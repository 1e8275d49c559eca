"""Filling one blank with a masked language model, from the promising windows of a document."""

from dataclasses import dataclass

import numpy as np

from closeread.arrays import Floats
from closeread.choice.cloze import Cloze
from closeread.choice.passages import Passage, Relevance
from closeread.choice.scoring import Request, Verdict
from closeread.progress import shown
from closeread.runtime.engine import Engine
from closeread.text.tokens import Vocabulary

# A wide window gives the gist, but a deciding sentence is read better with little around it. In a
# long text options turn up by chance, so each window must be sure that it bears on the question.
# These were chosen on data/development-facts.jsonl and the held-out training items.
_TIGHT_TOKENS = 56
_TIGHT_WINDOWS = 2
_LONG_WORDS = 1500
_TIGHT_WINDOWS_IF_LONG = 6
_SUPPORT_POWER = 3


@dataclass(frozen=True)
class ClozeScorer:
    engine: Engine
    vocabulary: Vocabulary
    window_tokens: int
    max_tokens: int

    def __call__(self, request: Request) -> Verdict:
        context = " ".join(request.documents.values())
        cloze = Cloze(self.vocabulary, request.question, request.options, context)
        chosen = self._windows(request, cloze, is_long=len(context.split()) > _LONG_WORDS)
        read = [self._read(cloze, passage) for _, passage in shown(chosen, "window")]
        supports = np.array([support for _, support in read])
        doubt = np.logaddexp(0, -supports) * _SUPPORT_POWER
        weighted = np.stack([scores for scores, _ in read]) - doubt[:, None]
        # A sum of probabilities: one window that is sure outweighs any number that are not.
        logits = np.logaddexp.reduce(weighted, axis=0)
        relevance, deciding = chosen[weighted[:, logits.argmax()].argmax()]
        return Verdict(
            logits=logits,
            relevance=relevance,
            deciding=[deciding],
            supported=bool(supports.max() >= 0),
        )

    def _windows(
        self, request: Request, cloze: Cloze, *, is_long: bool
    ) -> list[tuple[Relevance, Passage]]:
        """Each window to read, with the ranking that it came from."""
        size = cloze.window_size(self.window_tokens, self.max_tokens)
        chosen = []
        if request.every_window or not is_long:
            wide = request.relevance(self.vocabulary, size)
            chosen = [(wide, passage) for passage in request.promising(wide, 1)]
            if request.windows:
                return chosen
        tight = request.relevance(self.vocabulary, min(size, _TIGHT_TOKENS))
        count = request.windows or (_TIGHT_WINDOWS_IF_LONG if is_long else _TIGHT_WINDOWS)
        return chosen + [
            (tight, passage)
            for passage in tight.ranked()[:count]
            if not any(np.array_equal(passage.ids, other.ids) for _, other in chosen)
        ]

    def _read(self, cloze: Cloze, passage: Passage) -> tuple[Floats, float]:
        scores = np.zeros(len(cloze.options), np.float32)
        supports = []
        for filling in cloze.fillings(passage.ids.tolist()):
            outputs = self.engine(filling.inputs())
            scores[filling.options] = outputs["scores"]
            supports.append(outputs["support"].item())
        return scores, sum(supports) / len(supports)
