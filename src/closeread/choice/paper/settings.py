"""The settings of the paper's networks."""

from dataclasses import dataclass
from typing import Literal

from closeread.encoder.settings import EncoderSettings
from closeread.errors import InputError
from closeread.settings import bounded


@dataclass(frozen=True, kw_only=True)
class MarkedSettings(EncoderSettings):
    """The paper's reader, and its chunked BERT baseline. The defaults are the paper's."""

    attention: Literal["longformer", "full"] = "longformer"
    max_tokens: int = bounded(4096, low=16)
    attention_window: int = bounded(512, low=2)  # a Longformer base keeps its own
    # words: each marker starts as a token that the encoder knows.
    markers: Literal["random", "words"] = "random"
    # apart: in an encoder whose positions repeat, the context never takes the question's.
    positions: Literal["running", "apart"] = "running"
    # What is scored. marker: <ent>. option: its own tokens. blank: those, at the blank's position.
    score_at: Literal["marker", "option", "blank"] = "marker"

    def __post_init__(self) -> None:
        if self.attention_window % 2:
            raise InputError(f"attention_window must be even, not {self.attention_window}")


@dataclass(frozen=True, kw_only=True)
class GatedSettings:
    embedding_size: int = bounded(300, low=1)
    hidden_size: int = bounded(128, low=1)
    hops: int = bounded(3, low=1)
    dropout: float = bounded(0.5, high=0.95)
