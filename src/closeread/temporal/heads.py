"""The paper's heads: the question extractor (eq. 2-3) and the relation MLP (eq. 6-7)."""

import torch
from torch import Tensor, nn

from closeread.encoder.attention import MASKED


class Extractor(nn.Module):
    """Attention logits over a question's tokens, for its event or its relation (eq. 2-3)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = nn.Sequential(nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1))

    def forward(self, tokens: Tensor, present: Tensor) -> Tensor:
        return torch.where(present, self.score(tokens)[..., 0].float(), MASKED)


class RelationMlp(nn.Module):
    """Eq. 6-7. One logit for each word; its sigmoid equals the paper's two-way softmax."""

    def __init__(self, width: int, dropout: float, *, products: bool) -> None:
        super().__init__()
        self.products = products
        self.word = nn.Linear((3 if products else 1) * width, width)
        self.question = nn.Linear(2 * width, width, bias=False)
        self.dropout = nn.Dropout(dropout)
        self.output = nn.Linear(width, 1)

    def forward(self, words: Tensor, event: Tensor, relation: Tensor) -> tuple[Tensor, Tensor]:
        """The logits, and o_e. Splitting W1 saves repeating h_c and h_r for every word."""
        if self.products:
            words = torch.cat([words, words * event[:, None], words * relation[:, None]], dim=-1)
        asked = self.question(torch.cat([event, relation], dim=-1))
        assessed = torch.tanh(self.word(words) + asked[:, None])
        return self.output(self.dropout(assessed))[..., 0], assessed


def event_tokens(same_stem: Tensor, events: Tensor, relation: Tensor, trailing: Tensor) -> Tensor:
    """Q_c: the tokens that match one of `events`, or failing that those after the relation.

    Relation words never match, or the "is" of "What is happening?" would name any "was".
    """
    matched = (same_stem * events).amax(-1) * (1 - relation)
    return torch.where(matched.amax(-1, keepdim=True) > 0, matched, trailing)


def uniform_over(chosen: Tensor) -> Tensor:
    """Eq. 10. All zero where nothing is chosen."""
    return chosen / chosen.sum(-1, keepdim=True).clamp(min=1)
