"""Which parts of an encoder a model has changed."""

from dataclasses import dataclass

from closeread.settings import bounded


@dataclass(frozen=True, kw_only=True)
class EncoderSettings:
    kept_layers: int = 0  # those above are left out; 0 keeps all
    frozen_layers: int = 0
    adapter_rank: int = 0  # 0 trains the unfrozen layers themselves
    encoder_dropout: float = bounded(0.1, high=0.95)
