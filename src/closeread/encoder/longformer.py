"""Longformer (Beltagy et al. 2020): a sliding window, and global attention for a few tokens."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.utils.checkpoint import checkpoint

from closeread.arrays import Floats
from closeread.encoder.attention import Layout, full_attention
from closeread.encoder.config import EncoderConfig
from closeread.encoder.network import AdaptedLinear, Batch, Encoder, EncoderLayer
from closeread.encoder.padded import Padded, masked_attention
from closeread.encoder.pretrained import Pretrained

_MOST_KEPT_TOKENS = 16_384  # Their activations take about 7 GB in a base-sized encoder.


class LongformerLayer(EncoderLayer):
    """A sequence's trunk has local attention; the tokens after it are global."""

    def __init__(self, config: EncoderConfig, dropout: float) -> None:
        super().__init__(config, dropout)
        self.reach = config.attention_window // 2
        self.global_query_key_value = AdaptedLinear(config.width, 3 * config.width)

    def project_globally(self, hidden: Tensor) -> list[Tensor]:
        return self.split_heads(self.global_query_key_value(hidden))

    def attend(self, hidden: Tensor, layouts: Sequence[Layout]) -> Tensor:
        lengths = [layout.length for layout in layouts]
        local = self.query_key_value(hidden).split(lengths)
        everywhere = self.global_query_key_value(hidden).split(lengths)
        parts = []
        for layout, near, far in zip(layouts, local, everywhere, strict=True):
            parts += self._slide(self.split_heads(near), layout.trunk)
            query, key, value = self.split_heads(far)
            parts.append(full_attention(query[layout.trunk :], key, value))
        return torch.cat(parts)

    def attend_padded(self, hidden: Tensor, padded: Padded) -> Tensor:
        """`attend` for all of a padded batch, with the window as a mask."""
        query, key, value = padded.heads(self.query_key_value(hidden), self.heads)
        near = masked_attention(query[:, :, : padded.trunk], key, value, padded.window(self.reach))
        query, key, value = padded.heads(self.global_query_key_value(hidden), self.heads)
        far = masked_attention(query[:, :, padded.trunk :], key, value, padded.padding)
        return torch.cat([near, far], dim=1).flatten(0, 1)

    def _slide(self, projections: list[Tensor], trunk: int) -> list[Tensor]:
        """Block by block, so that cost grows in line with length."""
        query, key, value = (part.transpose(0, 1)[None] for part in projections)
        places = torch.arange(key.shape[2], device=key.device)
        blocks = []
        for start in range(0, trunk, self.reach):
            rows = places[start : min(start + self.reach, trunk)]
            nearby = places[max(start - self.reach, 0) : min(start + 2 * self.reach, trunk)]
            seen = torch.cat([nearby, places[trunk:]])
            allowed = ((seen - rows[:, None]).abs() <= self.reach) | (seen >= trunk)
            mixed = functional.scaled_dot_product_attention(
                query[:, :, rows], key[:, :, seen], value[:, :, seen], allowed
            )
            blocks.append(mixed[0].transpose(0, 1))
        return blocks


def encode_padded(encoder: Encoder, padded: Padded, words: Tensor) -> Tensor:
    """[sequences, tail, width]: the output for the tokens after each trunk, in one pass."""
    batch = Batch(ids=padded.ids, positions=padded.positions, types=padded.types, layouts=[])
    hidden = encoder._embed(batch, words)
    if reach := encoder.config.attention_window // 2:
        padded.window(reach)  # Made here, since a recomputed layer must do just what it did before.
    recompute = torch.is_grad_enabled() and len(hidden) > _MOST_KEPT_TOKENS
    for layer in encoder.layers:
        assert isinstance(layer, EncoderLayer)
        if recompute:
            hidden = checkpoint(_padded_layer, layer, hidden, padded, use_reentrant=False)
        else:
            hidden = _padded_layer(layer, hidden, padded)
    return hidden.view(padded.count, -1, hidden.shape[1])[:, padded.trunk :]


def _padded_layer(layer: EncoderLayer, hidden: Tensor, padded: Padded) -> Tensor:
    if isinstance(layer, LongformerLayer):
        mixed = layer.attend_padded(hidden, padded)
    else:
        query, key, value = padded.heads(layer.query_key_value(hidden), layer.heads)
        mixed = masked_attention(query, key, value, padded.padding).flatten(0, 1)
    return layer._after_attention(hidden, mixed)


def lengthened(config: EncoderConfig, max_tokens: int, attention_window: int) -> EncoderConfig:
    return replace(config, max_tokens=max_tokens, attention_window=attention_window)


class Lengthened(Pretrained):
    """A short encoder's weights as a Longformer starts: positions repeated, projections copied."""

    def __init__(self, short: Pretrained, config: EncoderConfig) -> None:
        self.path, self.short, self.config = short.path, short, config

    def __getitem__(self, name: str) -> Floats:
        values = self.short[name.replace("global_", "")]
        if name != "position_embeddings":
            return values
        offset = self.config.position_offset
        repeated = np.resize(values[offset:], (self.config.max_tokens, self.config.width))
        return np.concatenate([values[:offset], repeated])
