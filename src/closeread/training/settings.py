"""The settings of the training loop, which every recipe has."""

from dataclasses import dataclass
from typing import Literal

from closeread.settings import bounded

# These change how a run is carried out but not what it learns, so they may differ on resuming.
OPERATIONAL = frozenset(
    {
        "cache_folder",
        "checkpoint_seconds",
        "device",
        "export",
        "pack_weights",
        "time_limit_minutes",
        "workers",
    }
)


@dataclass(frozen=True, kw_only=True)
class LoopSettings:
    encoder: str = "FacebookAI/roberta-base"
    encoder_revision: str = ""
    start_from: str = ""
    start_share: float = bounded(0.0, high=0.95)  # of the starting weights, in the model written
    seed: int = 1
    epochs: int = bounded(10, low=1)
    batch_size: int = bounded(16, low=1)  # for each process and accumulation step
    accumulation: int = bounded(1, low=1)
    learning_rate: float = 1e-5
    head_learning_rate: float = 0.0  # 0 means the same as learning_rate
    beta2: float = bounded(0.999, high=0.99999)
    weight_decay: float = 0.0
    warmup: float = bounded(0.06, high=1)
    schedule: Literal["linear", "constant"] = "linear"
    max_gradient_norm: float = bounded(1.0, low=1e-6)
    validation_share: float = bounded(0.07, low=0.001, high=0.5)
    validate_every: int = 0  # steps; validation also follows every epoch
    mixed_precision: Literal["auto", "no", "bf16", "fp16"] = "auto"
    int8: bool = False
    pack_weights: bool = False  # store the large matrices in 8 bits
    export: bool = True  # write the graphs; without them, the model runs only in torch
    workers: int = 0  # processes that prepare batches, to keep a GPU busy
    cache_frozen_layers: bool = True
    cache_folder: str = ""
    checkpoint_seconds: float = 120.0
    time_limit_minutes: float = 0.0
    device: Literal["auto", "cpu"] = "auto"
