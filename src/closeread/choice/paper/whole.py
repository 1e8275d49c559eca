"""A choice network that reads a whole item, as the paper's reader and both its baselines do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from torch import Tensor, nn


class WholeItem(NamedTuple):
    passages: Sequence[str]
    question: str
    options: Sequence[str]


class WholeItemNetwork(nn.Module, ABC):
    def check(self, item: WholeItem) -> None:
        """Raises InputError if the item can't be read."""

    def remember(self, item: WholeItem) -> None:
        """Keeps what makes the item quicker to read again."""

    @abstractmethod
    def forward(self, items: Sequence[WholeItem]) -> list[Tensor]:
        """For each item, one logit for each option."""
