"""A BERT or RoBERTa encoder over unpadded sequences, with optional low-rank adapters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.arrays import Arrays
from closeread.encoder.attention import Grid, Layout, attend, full_attention
from closeread.encoder.config import EncoderConfig
from closeread.encoder.inputs import Packed
from closeread.encoder.int8 import Int8Map


@dataclass(frozen=True, kw_only=True)
class Batch:
    """`Packed` sequences laid end to end on a device."""

    ids: Tensor
    positions: Tensor
    types: Tensor
    layouts: list[Layout]

    @classmethod
    def of(cls, sequences: Sequence[Packed], device: torch.device) -> "Batch":
        inputs = [as_tensors(sequence.encoder_inputs(), device) for sequence in sequences]
        return cls(
            ids=torch.cat([one["ids"] for one in inputs]),
            positions=torch.cat([one["positions"] for one in inputs]),
            types=torch.cat([one["types"] for one in inputs]),
            layouts=[
                Layout(
                    length=len(sequence.ids),
                    trunk=sequence.trunk,
                    branches=one.get("branches"),
                    branch_places=one.get("branch_places"),
                )
                for sequence, one in zip(sequences, inputs, strict=True)
            ],
        )

    @classmethod
    def of_grids(cls, grids: Sequence[Arrays], device: torch.device) -> "Batch":
        """Each is from `grid_inputs`."""
        inputs = [as_tensors(grid, device) for grid in grids]
        return cls(
            **{k: torch.cat([one[k] for one in inputs]) for k in ("ids", "positions", "types")},
            layouts=[
                Grid.of(len(one["ids"]), one["rows"], one["places"], one["parts"]) for one in inputs
            ],
        )


def as_tensors(arrays: Arrays, device: torch.device) -> dict[str, Tensor]:
    waits = device.type != "cuda"  # CUDA has taken its copy of the array when the call returns.
    return {k: torch.from_numpy(v).to(device, non_blocking=not waits) for k, v in arrays.items()}


class AdaptedLinear(nn.Module):
    """A pretrained linear map, plus `up @ down` once an adapter is added."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(outputs, inputs))
        self.bias = nn.Parameter(torch.empty(outputs))
        self.down: nn.Parameter | None = None
        self.up: nn.Parameter | None = None
        self.int8: Int8Map | None = None

    def add_adapter(self, rank: int) -> None:
        outputs, inputs = self.weight.shape
        bound = inputs**-0.5
        self.down = nn.Parameter(torch.empty(rank, inputs).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def merge_adapter(self) -> None:
        if self.down is not None and self.up is not None:
            self.weight.data = self.weight.data + self.up.data @ self.down.data
            self.down = self.up = None

    def forward(self, rows: Tensor) -> Tensor:
        result = self.int8(rows) if self.int8 else functional.linear(rows, self.weight, self.bias)
        if self.down is None or self.up is None:
            return result
        return torch.addmm(result, rows @ self.down.T, self.up.T)


class EncoderLayer(nn.Module):
    def __init__(self, config: EncoderConfig, dropout: float) -> None:
        super().__init__()
        self.heads = config.heads
        self.query_key_value = AdaptedLinear(config.width, 3 * config.width)
        self.attention_output = AdaptedLinear(config.width, config.width)
        self.attention_norm = nn.LayerNorm(config.width, config.norm_epsilon)
        self.expand = AdaptedLinear(config.width, config.feed_forward_width)
        self.contract = AdaptedLinear(config.feed_forward_width, config.width)
        self.output_norm = nn.LayerNorm(config.width, config.norm_epsilon)
        self.dropout = nn.Dropout(dropout)

    def split_heads(self, projected: Tensor) -> list[Tensor]:
        return [part.unflatten(1, (self.heads, -1)) for part in projected.chunk(3, dim=1)]

    def attend(self, hidden: Tensor, layouts: Sequence[Layout]) -> Tensor:
        query, key, value = self.split_heads(self.query_key_value(hidden))
        return attend(query, key, value, layouts)

    def project_globally(self, hidden: Tensor) -> list[Tensor]:
        """The queries, keys and values of attention from a token that sees all others."""
        return self.split_heads(self.query_key_value(hidden))

    def forward(self, hidden: Tensor, layouts: Sequence[Layout]) -> Tensor:
        return self._after_attention(hidden, self.attend(hidden, layouts))

    def at(self, hidden: Tensor, places: Tensor) -> Tensor:
        query, key, value = self.project_globally(hidden)
        return self._after_attention(hidden[places], full_attention(query[places], key, value))

    def _after_attention(self, hidden: Tensor, mixed: Tensor) -> Tensor:
        attended = self.attention_output(mixed.flatten(1))
        hidden = self.attention_norm(hidden + self.dropout(attended))
        changed = self.contract(functional.gelu(self.expand(hidden)))
        result: Tensor = self.output_norm(hidden + self.dropout(changed))
        return result


def _through(layers: nn.ModuleList, hidden: Tensor, layouts: Sequence[Layout]) -> Tensor:
    for layer in layers:
        hidden = layer(hidden, layouts)
    return hidden


class Encoder(nn.Module):
    """Its weights are uninitialised until `encoder.weights.load_pretrained` fills them."""

    def __init__(
        self,
        config: EncoderConfig,
        *,
        dropout: float = 0.1,
        layer: type[EncoderLayer] = EncoderLayer,
    ) -> None:
        super().__init__()
        self.config = config
        positions = config.max_tokens + config.position_offset
        self.word_embeddings = nn.Parameter(torch.empty(config.vocabulary_size, config.width))
        self.position_embeddings = nn.Parameter(torch.empty(positions, config.width))
        self.type_embeddings = nn.Parameter(torch.empty(config.token_types, config.width))
        self.embedding_norm = nn.LayerNorm(config.width, config.norm_epsilon)
        self.layers = nn.ModuleList(layer(config, dropout) for _ in range(config.layers))
        self.dropout = nn.Dropout(dropout)
        self.frozen_layers = 0

    @property
    def device(self) -> torch.device:
        return self.word_embeddings.device

    def linear_maps(self, first_layer: int = 0) -> list[AdaptedLinear]:
        modules = self.layers[first_layer:].modules()
        return [module for module in modules if isinstance(module, AdaptedLinear)]

    def choose_trainable(self, *, frozen_layers: int, adapter_rank: int) -> None:
        """Above the frozen layers, train adapters, or with rank 0 the layers themselves."""
        self.frozen_layers = frozen_layers
        if frozen_layers or adapter_rank:
            self.requires_grad_(False)
            self.dropout.p = 0.0
        for layer in self.layers[:frozen_layers]:
            layer.dropout = nn.Identity()
        if not adapter_rank:
            self.layers[frozen_layers:].requires_grad_(True)
            return
        for linear in self.linear_maps(frozen_layers):
            linear.add_adapter(adapter_rank)

    def use_int8(self) -> None:
        for linear in self.linear_maps():
            if not linear.weight.requires_grad:
                linear.int8 = Int8Map(linear.weight, linear.bias)

    def _embed(self, batch: Batch, words: Tensor | None = None) -> Tensor:
        """`words` stands in for the word embeddings."""
        if words is None:
            words = functional.embedding(batch.ids, self.word_embeddings)
        positions = batch.positions + self.config.position_offset
        types = batch.types.clamp(max=self.config.token_types - 1)
        hidden = (
            words
            + functional.embedding(positions, self.position_embeddings)
            + functional.embedding(types, self.type_embeddings)
        )
        embedded: Tensor = self.dropout(self.embedding_norm(hidden))
        return embedded

    def lower(self, batch: Batch) -> Tensor:
        """The embeddings and the frozen layers."""
        return _through(self.layers[: self.frozen_layers], self._embed(batch), batch.layouts)

    def upper(self, hidden: Tensor, layouts: Sequence[Layout]) -> Tensor:
        return _through(self.layers[self.frozen_layers :], hidden, layouts)

    def in_two_parts(
        self, batch: Batch, layers: int, lower: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The output of the first `layers` layers, and of all. `lower` is the frozen ones'."""
        first, hidden = (0, self._embed(batch)) if lower is None else (self.frozen_layers, lower)
        midway = _through(self.layers[first:layers], hidden, batch.layouts)
        return midway, _through(self.layers[layers:], midway, batch.layouts)

    def at(self, batch: Batch, places: Tensor, words: Tensor | None = None) -> Tensor:
        """The output for a few tokens that see all of one sequence, sparing most of a layer."""
        hidden = _through(self.layers[:-1], self._embed(batch, words), batch.layouts)
        return cast(EncoderLayer, self.layers[-1]).at(hidden, places)

    def forward(self, batch: Batch) -> Tensor:
        return self.upper(self.lower(batch), batch.layouts)
