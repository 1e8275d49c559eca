"""Layers that let a passage, encoded without its questions, meet each of them."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.datasets.examples import STATUSES
from closeread.encoder.attention import MASKED
from closeread.temporal.encoding import WORD_FEATURES
from closeread.temporal.settings import INTERACTION_HEADS

_DISTANCE_STEPS = (1, 2, 3, 5, 8, 12, 18, 28, 45, 80)
BUCKETS = 2 * len(_DISTANCE_STEPS) + 1
_PAIR_HEADS = 6
_PAIR_SIZE = 32


def distance_buckets(places: Tensor) -> Tensor:
    """[i, j]: how far place j lies after place i, on a roughly logarithmic scale."""
    device, far = places.device, _DISTANCE_STEPS[-1]
    steps = torch.tensor(_DISTANCE_STEPS).to(device, non_blocking=device.type == "cuda")
    offsets = torch.arange(-far, far + 1, device=device)
    table = (offsets.abs()[:, None] >= steps).sum(-1) * offsets.sign() + len(_DISTANCE_STEPS)
    apart = ((places + far)[None] - places[:, None]).clamp(0, 2 * far)
    return table.index_select(0, apart.flatten()).view(apart.shape)


class OrderHead(nn.Module):
    """[i, j]: logits that word i is before, after or during word j. [j, i] is its mirror."""

    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.Dropout(dropout))
        self.sides = nn.Linear(width, 2 * _PAIR_HEADS * _PAIR_SIZE)
        self.alone = nn.Linear(width, 2)
        # Syntax orders near events and little else orders far ones, so distance mixes the heads.
        self.mixing = nn.Parameter(torch.randn(BUCKETS, 3 * _PAIR_HEADS) * 0.05)
        self.shared_mixing = nn.Parameter(torch.randn(3 * _PAIR_HEADS) * 0.4)
        self.bias = nn.Parameter(torch.zeros(BUCKETS, 3))

    def forward(self, words: Tensor, buckets: Tensor) -> Tensor:
        hidden = self.hidden(words) + words
        first, second = self.sides(hidden).unflatten(-1, (2, _PAIR_HEADS, _PAIR_SIZE)).unbind(-3)
        products = (first.transpose(-3, -2) @ second.movedim(-3, -1)).movedim(-3, -1)
        mixing = functional.embedding(buckets, self.mixing + self.shared_mixing)
        paired = (mixing.unflatten(2, (3, _PAIR_HEADS)) * products[..., None, :]).sum(-1)
        paired = paired * _PAIR_SIZE**-0.5 + functional.embedding(buckets, self.bias)
        time, length = self.alone(hidden).unbind(-1)
        before = (
            paired[..., 0] + paired[..., 1].transpose(-1, -2) + time[..., None, :] - time[..., None]
        )
        during = paired[..., 2] + length[..., None]
        return (
            torch.stack(
                [before, before.transpose(-1, -2), during + during.transpose(-1, -2)], dim=-1
            )
            / 2
        )

    def among(self, words: Tensor, chosen: Tensor) -> Tensor:
        """One passage's logits for pairs of `chosen` words, and 0 for the many other pairs."""
        found = chosen.nonzero()[:, 0]
        # Two spare places, since an exported axis must never be empty or taken for a broadcast.
        places = torch.cat([found.new_zeros(2), found])
        order = self(words.index_select(0, places), distance_buckets(places))
        order = functional.pad(order, (0, 0, 1, 0, 1, 0))
        slots = torch.where(chosen, chosen.long().cumsum(0) + 2, 0)
        return order.index_select(1, slots).index_select(0, slots)


class _Layer(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.output = nn.Sequential(nn.Linear(width, width), nn.Dropout(dropout))
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width),
            nn.Linear(width, 2 * width),
            nn.GELU(),
            nn.Linear(2 * width, width),
            nn.Dropout(dropout),
        )

    def forward(self, rows: Tensor, padding: Tensor) -> Tensor:
        projected = self.project(rows).unflatten(2, (3, INTERACTION_HEADS, -1))
        query, key, value = projected.permute(2, 0, 3, 1, 4).unbind(0)
        mixed = functional.scaled_dot_product_attention(query, key, value, padding.to(query.dtype))
        rows = rows + self.output(mixed.transpose(1, 2).flatten(2))
        result: Tensor = rows + self.feed_forward(rows)
        return result


class Interaction(nn.Module):
    """One layer finds the event that the question names; the rest see each word's order to it."""

    def __init__(self, width: int, layers: int, dropout: float) -> None:
        super().__init__()
        self.word_features = nn.Linear(WORD_FEATURES, width)
        self.event_features = nn.Linear(1 + len(STATUSES), width)
        self.token_features = nn.Linear(1, width)
        self.layers = nn.ModuleList(_Layer(width, dropout) for _ in range(layers))
        self.anchor_norm = nn.LayerNorm(width)
        self.anchor_query = nn.Linear(width, width)
        self.anchor_prior = nn.Linear(width, 1)
        self.no_anchor = nn.Linear(width, 1)
        self.anchor_features = nn.Linear(4 + BUCKETS, width)
        self.norm = nn.LayerNorm(width)
        nn.init.normal_(self.anchor_features.weight, std=0.5)
        nn.init.normal_(self.event_features.weight, std=0.5)

    def forward(
        self,
        *,
        words: Tensor,
        tokens: Tensor,
        present: Tensor,
        word_features: Tensor,
        token_matched: Tensor,
        event_features: Tensor,
        order: Tensor,
        buckets: Tensor,
        word_padding: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Words and tokens for each question, and anchor logits with "none" in column 0.

        `words`, `event_features` and `order` are one passage's, or have a row for each question.
        """
        width = tokens.shape[1]
        words = words + self.event_features(event_features) + self.word_features(word_features)
        rows = torch.cat([tokens + self.token_features(token_matched[..., None]), words], dim=1)
        padding = torch.cat([torch.where(present, 0.0, MASKED), word_padding], dim=1)
        # ONNX Runtime's attention does not broadcast a mask over the queries.
        padding = padding[:, None, None].expand(-1, 1, rows.shape[1], -1)
        rows = self.layers[0](rows, padding)

        normed = self.anchor_norm(rows)
        share = present / present.sum(1, keepdim=True)
        asked, candidates = _twice(share) @ normed[:, :width], normed[:, width:]
        likeness = (self.anchor_query(asked) @ candidates.mT)[:, 0] * words.shape[2] ** -0.5
        likeness = likeness + self.anchor_prior(candidates)[..., 0] + word_padding
        anchor = torch.cat([self.no_anchor(asked)[:, 0], likeness], dim=1)
        pointer = anchor.softmax(-1)[:, 1:]
        distances = buckets[..., None] == torch.arange(BUCKETS, device=buckets.device)
        related = [
            _to_anchor(pointer, one) for one in (order.softmax(-1), distances.to(order.dtype))
        ]
        told = self.anchor_features(torch.cat([pointer[..., None], *related], dim=-1))
        rows = torch.cat([rows[:, :width], rows[:, width:] + told], dim=1)

        for layer in self.layers[1:]:
            rows = layer(rows, padding)
        rows = self.norm(rows)
        return rows[:, width:], rows[:, :width], anchor


def _to_anchor(pointer: Tensor, pairs: Tensor) -> Tensor:
    """[questions, words, features]: each word's features with the word that is pointed at."""
    mixed = _twice(pointer) @ pairs.transpose(-3, -2).flatten(-2)
    return mixed[:, 0].reshape(pointer.shape[0], pointer.shape[1], pairs.shape[-1])


def _twice(rows: Tensor) -> Tensor:
    """[rows, 2, size]. ONNX Runtime sums a product with one row in another order than with more.

    The int8 layers that follow would enlarge that last bit, and a question asked alone would get
    other scores than among others.
    """
    return torch.stack([rows, rows], dim=1)
