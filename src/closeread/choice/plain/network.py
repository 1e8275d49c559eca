"""A T5 v1.1 encoder-decoder that scores given answers to a prompt. It never generates."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.encoder.network import AdaptedLinear
from closeread.errors import ModelError


@dataclass(frozen=True, kw_only=True)
class T5Config:
    """The names are those of the hub's config.json."""

    vocab_size: int
    d_model: int
    d_kv: int
    d_ff: int
    num_heads: int
    num_layers: int
    num_decoder_layers: int
    relative_attention_num_buckets: int
    relative_attention_max_distance: int
    layer_norm_epsilon: float

    @classmethod
    def from_hub_config(cls, values: Mapping[str, Any], name: str) -> "T5Config":
        if (values.get("model_type"), values.get("feed_forward_proj")) != ("t5", "gated-gelu"):
            raise ModelError(f"{name} is not a T5 v1.1 or Flan-T5 model")
        return cls(**{field.name: values[field.name] for field in fields(cls)})


def _table(rows: int, columns: int) -> nn.Embedding:
    table: nn.Embedding = nn.Embedding.from_pretrained(torch.empty(rows, columns))
    return table


class _Norm(nn.Module):
    def __init__(self, config: T5Config) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(config.d_model))
        self.epsilon = config.layer_norm_epsilon

    def forward(self, rows: Tensor) -> Tensor:
        return rows * (rows.square().mean(1, keepdim=True) + self.epsilon).rsqrt() * self.weight


class _Attention(nn.Module):
    def __init__(self, config: T5Config) -> None:
        super().__init__()
        self.heads = (config.num_heads, config.d_kv)
        inner = config.num_heads * config.d_kv
        self.q, self.k, self.v = (AdaptedLinear(config.d_model, inner) for _ in range(3))
        self.o = AdaptedLinear(inner, config.d_model)

    def forward(self, rows: Tensor, memory: Tensor, bias: Tensor | None = None) -> Tensor:
        query, key, value = (
            linear(source).unflatten(1, self.heads).transpose(0, 1)
            for linear, source in ((self.q, rows), (self.k, memory), (self.v, memory))
        )
        scores = query @ key.transpose(1, 2)  # T5 does not scale them.
        weights = (scores if bias is None else scores + bias).softmax(2)
        attended: Tensor = self.o((weights @ value).transpose(0, 1).flatten(1))
        return attended


class _FeedForward(nn.Module):
    def __init__(self, config: T5Config) -> None:
        super().__init__()
        self.wi_0, self.wi_1 = (AdaptedLinear(config.d_model, config.d_ff) for _ in range(2))
        self.wo = AdaptedLinear(config.d_ff, config.d_model)

    def forward(self, rows: Tensor) -> Tensor:
        gate = functional.gelu(self.wi_0(rows), approximate="tanh")
        result: Tensor = self.wo(gate * self.wi_1(rows))
        return result


class _Block(nn.Module):
    def __init__(self, config: T5Config, *, decodes: bool) -> None:
        super().__init__()
        parts: dict[str, nn.Module] = {"SelfAttention": _Attention(config)}
        if decodes:
            parts["EncDecAttention"] = _Attention(config)
        parts["DenseReluDense"] = _FeedForward(config)
        self.layer = nn.ModuleList(
            nn.ModuleDict({name: part, "layer_norm": _Norm(config)}) for name, part in parts.items()
        )

    def forward(self, rows: Tensor, bias: Tensor, memory: Tensor | None) -> Tensor:
        for layer in self.layer:
            part, norm = layer.children()
            normed = norm(rows)
            if isinstance(part, _FeedForward):
                rows = rows + part(normed)
            elif layer is self.layer[0]:
                rows = rows + part(normed, normed, bias)
            else:
                rows = rows + part(normed, memory)
        return rows


def _buckets(config: T5Config, *, decodes: bool) -> Tensor:
    """The bucket of each offset from a query to a key, from minus to plus the greatest distance."""
    reach = config.relative_attention_max_distance
    count = config.relative_attention_num_buckets // (1 if decodes else 2)
    exact = count // 2
    offsets = torch.arange(-reach, reach + 1)
    distances = (-offsets).clamp(min=0) if decodes else offsets.abs()
    scaled = (distances.clamp(min=exact) / exact).log() / math.log(reach / exact) * (count - exact)
    buckets = torch.where(
        distances < exact, distances, (exact + scaled.long()).clamp(max=count - 1)
    )
    return buckets if decodes else buckets + count * (offsets > 0)


class _Stack(nn.Module):
    buckets: Tensor

    def __init__(self, config: T5Config, *, decodes: bool) -> None:
        super().__init__()
        layers = config.num_decoder_layers if decodes else config.num_layers
        self.block = nn.ModuleList(_Block(config, decodes=decodes) for _ in range(layers))
        self.final_layer_norm = _Norm(config)
        self.reach = config.relative_attention_max_distance
        self.register_buffer("buckets", _buckets(config, decodes=decodes), persistent=False)
        # A checkpoint keeps the whole stack's position biases in its first layer.
        self._first_attention().relative_attention_bias = _table(
            config.relative_attention_num_buckets, config.num_heads
        )

    def _first_attention(self) -> nn.Module:
        return self.get_submodule("block.0.layer.0.SelfAttention")

    def forward(
        self, rows: Tensor, *, hidden: Tensor | None = None, memory: Tensor | None = None
    ) -> Tensor:
        """`hidden` [queries, keys] is true where a token may not attend to another."""
        places = torch.arange(rows.shape[0], device=rows.device)
        offsets = (places[None] - places[:, None]).clamp(-self.reach, self.reach) + self.reach
        biases = self._first_attention().get_submodule("relative_attention_bias")
        bias = functional.embedding(offsets, biases(self.buckets)).permute(2, 0, 1)
        if hidden is not None:
            bias = bias - 1e9 * hidden
        for block in self.block:
            rows = block(rows, bias, memory)
        result: Tensor = self.final_layer_norm(rows)
        return result


class Seq2SeqNetwork(nn.Module):
    """Under `t5`, each weight has the name that it has in the hub's checkpoint."""

    def __init__(self, config: T5Config) -> None:
        super().__init__()
        parts = {
            "shared": _table(config.vocab_size, config.d_model),
            "encoder": _Stack(config, decodes=False),
            "decoder": _Stack(config, decodes=True),
            "lm_head": AdaptedLinear(config.d_model, config.vocab_size),
        }
        self.t5 = nn.ModuleDict(parts)
        self.requires_grad_(False)

    def forward(
        self, *, prompt: Tensor, previous: Tensor, targets: Tensor, owners: Tensor
    ) -> dict[str, Tensor]:
        """The log probability of each of `targets`.

        The answers lie end to end, so that the prompt is encoded once. `owners` says which answer
        a token belongs to, and `previous` has the token before it there.
        """
        embed = self.t5["shared"]
        places = torch.arange(owners.shape[0], device=owners.device)
        hidden = (owners[None] != owners[:, None]) | (places[None] > places[:, None])
        memory = self.t5["encoder"](embed(prompt))
        rows = self.t5["decoder"](embed(previous), hidden=hidden, memory=memory)
        chances = self.t5["lm_head"](rows).float().log_softmax(1)
        return {"chances": chances.gather(1, targets[:, None])[:, 0]}
