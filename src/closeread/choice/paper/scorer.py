"""Choosing with a network that reads the whole item."""

from dataclasses import dataclass

from closeread.choice.paper.whole import WholeItem
from closeread.choice.scoring import Request, Verdict
from closeread.runtime.torch_engine import Placed
from closeread.text.tokens import Vocabulary

_EVIDENCE_WINDOW = 160


@dataclass(frozen=True)
class WholeScorer:
    network: Placed
    vocabulary: Vocabulary

    def __call__(self, request: Request) -> Verdict:
        item = WholeItem(list(request.documents.values()), request.question, request.options)
        with self.network.running():
            (logits,) = self.network.module([item])
        relevance = request.relevance(self.vocabulary, _EVIDENCE_WINDOW)
        scores = logits.float().cpu().numpy()
        # Reading the item again for each sentence would cost too much, so shared words decide.
        return Verdict(
            logits=scores,
            evidence=relevance.sentences(relevance.passages, int(scores.argmax()))[0],
            supported=any(map(relevance.touches, relevance.passages)),
        )
