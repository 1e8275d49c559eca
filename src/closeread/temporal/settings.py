"""The temporal network's settings. The defaults are the paper's."""

from dataclasses import dataclass
from typing import Literal

from closeread.encoder.settings import EncoderSettings
from closeread.errors import InputError
from closeread.settings import bounded

INTERACTION_HEADS = 4


@dataclass(frozen=True, kw_only=True)
class TemporalSettings(EncoderSettings):
    # joint: one pass for each question. shared: one pass for a passage and all its questions.
    encoding: Literal["joint", "shared"] = "joint"
    head: Literal["relation", "linear"] = "relation"
    decomposition: Literal["attention", "rule", "mean"] = "attention"
    width: int = bounded(64, low=1)
    dropout: float = bounded(0.5, high=0.95)
    # Above 0, also adds the anchor, order, status and no-answer heads.
    interaction_layers: int = 0
    link_heads: bool = False  # key events, their times, and which words tell of one event
    # Events, their order and their links are read from so many layers; only questions need all.
    passage_layers: int = 0
    window_tokens: int = bounded(440, low=8)
    window_overlap: float = bounded(0.25, high=0.5)  # the most, in a text of over two windows

    def __post_init__(self) -> None:
        if self.interaction_layers == 1:
            raise InputError("interaction_layers must be 0, or 2 or more")
        if self.interaction_layers and self.width % INTERACTION_HEADS:
            raise InputError(f"width must be a multiple of {INTERACTION_HEADS}")
        if (self.link_heads or self.passage_layers) and not self.interaction_layers:
            raise InputError("link_heads and passage_layers need interaction_layers")
        if 0 < self.passage_layers < self.frozen_layers:
            raise InputError("passage_layers can't be fewer than frozen_layers")
        if self.head == "linear" and (self.interaction_layers or self.encoding == "shared"):
            raise InputError("the linear head needs joint encoding and no interaction_layers")


@dataclass(frozen=True, kw_only=True)
class LossWeights:
    answer_weight: float = 1.0
    attention_weight: float = 0.3
    contrastive_weight: float = 1.0
    event_answer_weight: float = 1.5  # the paper's w_e
    event_weight: float = 0.2
    no_answer_weight: float = 0.5
    anchor_weight: float = 0.5
    status_weight: float = 0.3
    order_weight: float = 1.0
    key_weight: float = 0.5
    time_weight: float = 0.3
    same_weight: float = 0.5
