"""Training a choice network that reads whole items, with cross-entropy over the options."""

import random
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from closeread.choice.metrics import summarise
from closeread.choice.paper.whole import WholeItem, WholeItemNetwork
from closeread.datasets.examples import ChoiceItem
from closeread.errors import InputError
from closeread.training.task import Task


class WholeItemTask(Task):
    network: WholeItemNetwork

    def __init__(
        self,
        *,
        network: WholeItemNetwork,
        settings: dict[str, Any],
        train: Sequence[ChoiceItem],
        dev: Sequence[ChoiceItem],
        files: dict[str, bytes] | None = None,
    ) -> None:
        super().__init__()
        self.files = files or {}
        self.network, self.settings, self.items, self.dev = network, settings, train, dev
        for item in (*train, *dev):
            try:
                network.check(_whole(item))
            except InputError as error:
                raise InputError(f"item {item.id}: {error}") from error

    def __len__(self) -> int:
        return len(self.items)

    def model_settings(self) -> dict[str, Any]:
        return self.settings

    def model_files(self) -> dict[str, bytes]:
        return self.files

    def forward(self, indices: Sequence[int], rng: random.Random) -> dict[str, Tensor]:
        items = [self.items[index] for index in indices]
        scored = zip(items, self.network([_whole(item) for item in items]), strict=True)
        losses = [-logits.float().log_softmax(0)[item.label] for item, logits in scored]
        return {"choice": torch.stack(losses).mean()}

    def validate(self) -> dict[str, float]:
        labels = [item.label for item in self.dev if item.label is not None]
        found = summarise(labels, [self.network([_whole(item)])[0].tolist() for item in self.dev])
        return {"f1": found["macro_f1"], "accuracy": found["accuracy"]}


def _whole(item: ChoiceItem) -> WholeItem:
    return WholeItem(item.passages, item.question, item.options)
