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
        return Verdict(
            logits=logits.float().cpu().numpy(), relevance=relevance, deciding=relevance.passages
        )
