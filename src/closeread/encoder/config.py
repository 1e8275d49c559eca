"""The shape of an encoder, read from a Hugging Face `config.json`."""

from dataclasses import dataclass
from typing import Any

from closeread.errors import ModelError

ARCHITECTURES = ("bert", "roberta", "xlm-roberta", "longformer")


@dataclass(frozen=True, kw_only=True)
class EncoderConfig:
    architecture: str
    vocabulary_size: int
    width: int
    layers: int
    heads: int
    feed_forward_width: int
    max_tokens: int
    position_offset: int  # RoBERTa counts positions from its padding index plus one
    token_types: int
    norm_epsilon: float
    attention_window: int = 0  # Longformer only

    @classmethod
    def from_hub_config(cls, config: dict[str, Any], source: str) -> "EncoderConfig":
        architecture = config.get("model_type")
        if architecture not in ARCHITECTURES:
            raise ModelError(
                f"{source}: expected a BERT, RoBERTa or Longformer encoder, not '{architecture}'"
            )
        for key, expected in (("hidden_act", "gelu"), ("position_embedding_type", "absolute")):
            if config.get(key, expected) != expected:
                raise ModelError(f"{source}: {key} must be '{expected}', not '{config[key]}'")
        offset = 0 if architecture == "bert" else config.get("pad_token_id", 1) + 1
        window = config.get("attention_window", 0)
        if isinstance(window, list) and len(set(window)) > 1:
            raise ModelError(f"{source}: attention_window must be the same in every layer")
        try:
            return cls(
                architecture=architecture,
                vocabulary_size=config["vocab_size"],
                width=config["hidden_size"],
                layers=config["num_hidden_layers"],
                heads=config["num_attention_heads"],
                feed_forward_width=config["intermediate_size"],
                max_tokens=config["max_position_embeddings"] - offset,
                position_offset=offset,
                token_types=config.get("type_vocab_size", 2),
                norm_epsilon=config.get("layer_norm_eps", 1e-12),
                attention_window=window[0] if isinstance(window, list) else window,
            )
        except KeyError as error:
            raise ModelError(f"{source}: config.json has no {error}") from error
