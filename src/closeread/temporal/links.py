"""Heads for a chronology: is an event key, which time is its own, and which words tell of it."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.encoder.attention import MASKED
from closeread.temporal.interaction import BUCKETS

_POINTER_SIZE = 64
_IDENTITY_SIZE = 128


class LinkHeads(nn.Module):
    """`temporal.analysis.affinity` turns two of its vectors into log odds of one event."""

    def __init__(self, inputs: int, width: int, dropout: float) -> None:
        super().__init__()
        self.hidden = nn.Sequential(nn.Linear(inputs, 2 * width), nn.GELU(), nn.Dropout(dropout))
        self.key = nn.Linear(2 * width, 1)
        self.identity = nn.Linear(2 * width, _IDENTITY_SIZE)
        self.name = nn.Linear(2 * width, _IDENTITY_SIZE)
        self.name_attention = nn.Linear(2 * width, 1)
        self.pointer = nn.Linear(2 * width, 2 * _POINTER_SIZE)
        self.priors = nn.Linear(2 * width, 2)
        self.distance = nn.Parameter(torch.zeros(BUCKETS, 1))

    def forward(self, words: Tensor, buckets: Tensor, present: Tensor | None) -> dict[str, Tensor]:
        """`name` is for a text that only names an event. `times` has "none" in column 0."""
        hidden = self.hidden(words)
        padding = 0.0 if present is None else torch.where(present, 0.0, MASKED)
        event, time = self.pointer(hidden).chunk(2, dim=-1)
        undated, is_time = self.priors(hidden).unbind(-1)
        times = event @ time.transpose(-1, -2) * _POINTER_SIZE**-0.5
        times = times + functional.embedding(buckets, self.distance)[..., 0]
        times = times + (is_time + padding)[..., None, :]
        attention = (self.name_attention(hidden)[..., 0] + padding).softmax(-1)
        return {
            "key": self.key(hidden)[..., 0],
            "identities": self.identity(hidden),
            "name": self.name((hidden * attention[..., None]).sum(-2)),
            "times": torch.cat([undated[..., None], times], dim=-1),
        }
