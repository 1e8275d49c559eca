"""Training a choice network that reads whole items, with cross-entropy over the options."""

import random
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from closeread.choice.metrics import summarise
from closeread.choice.paper.whole import WholeItem, WholeItemNetwork
from closeread.datasets.examples import ChoiceItem
from closeread.errors import InputError
from closeread.settings import bounded
from closeread.training.task import Task

_VALIDATION_BATCH = 16


@dataclass(frozen=True, kw_only=True)
class WholeTraining:
    shuffle_options: bool = False  # anew each time that an item is read
    length_group: int = 0  # so many items of like length stay together, which spares padding
    # The share of readings that have only each passage's first `short_words`, which is far quicker.
    short_share: float = bounded(0.0, high=1)
    short_words: int = 32
    short_steps: int = 0  # In so many first steps, every reading is short.


class WholeItemTask(Task):
    network: WholeItemNetwork

    def __init__(
        self,
        *,
        network: WholeItemNetwork,
        settings: dict[str, Any],
        train: Sequence[ChoiceItem],
        dev: Sequence[ChoiceItem],
        training: WholeTraining | None = None,
        files: dict[str, bytes] | None = None,
    ) -> None:
        super().__init__()
        self.files, self.ordering = files or {}, training or WholeTraining()
        self.network, self.settings, self.items, self.dev = network, settings, train, dev
        for item in (*train, *dev):
            try:
                network.check(_whole(item))
            except InputError as error:
                raise InputError(f"item {item.id}: {error}") from error
            network.remember(_whole(item))

    def __len__(self) -> int:
        return len(self.items)

    def groups(self) -> list[list[int]]:
        size = self.ordering.length_group
        if not size:
            return super().groups()
        order = sorted(range(len(self)), key=lambda index: _length(self.items[index]))
        # The last group overlaps the one before: a short one would put later batches astride two.
        starts = (min(start, max(len(order) - size, 0)) for start in range(0, len(order), size))
        return [order[start : start + size] for start in starts]

    def model_settings(self) -> dict[str, Any]:
        return self.settings

    def model_files(self) -> dict[str, bytes]:
        return self.files

    def forward(self, indices: Sequence[int], rng: random.Random) -> dict[str, Tensor]:
        items = [self.items[index] for index in indices]
        if self.ordering.shuffle_options:
            items = [_shuffled(item, rng) for item in items]
        if share := 1 if self.step < self.ordering.short_steps else self.ordering.short_share:
            words = self.ordering.short_words
            items = [shortened(item, words) if rng.random() < share else item for item in items]
        logits = self._logits(items)
        labels = torch.tensor([item.label for item in items]).to(logits.device, non_blocking=True)
        return {"choice": torch.nn.functional.cross_entropy(logits, labels)}

    def _logits(self, items: Sequence[ChoiceItem]) -> Tensor:
        logits = self.network([_whole(item) for item in items])
        return pad_sequence(logits, batch_first=True, padding_value=-torch.inf).float()

    def validate(self) -> dict[str, float]:
        items = sorted(self.dev, key=_length)
        on_gpu = next(self.parameters()).is_cuda
        half = on_gpu and torch.cuda.is_bf16_supported(including_emulation=False)
        rows: list[list[float]] = []
        with torch.autocast("cuda", torch.bfloat16) if half else nullcontext():
            for start in range(0, len(items), _VALIDATION_BATCH):
                rows += self._logits(items[start : start + _VALIDATION_BATCH]).tolist()
        scores = [row[: len(item.options)] for item, row in zip(items, rows, strict=True)]
        found = summarise([item.label for item in items if item.label is not None], scores)
        return {"f1": found["macro_f1"], "accuracy": found["accuracy"]}


def _length(item: ChoiceItem) -> int:
    return sum(map(len, item.passages))


def shortened(item: ChoiceItem, words: int) -> ChoiceItem:
    return replace(item, passages=tuple(" ".join(text.split()[:words]) for text in item.passages))


def _shuffled(item: ChoiceItem, rng: random.Random) -> ChoiceItem:
    assert item.label is not None
    order = rng.sample(range(len(item.options)), len(item.options))
    options = tuple(item.options[index] for index in order)
    return replace(item, options=options, label=order.index(item.label))


def _whole(item: ChoiceItem) -> WholeItem:
    return WholeItem(item.passages, item.question, item.options)
