"""A choice network that reads a whole item, as the paper's reader and both its baselines do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from torch import Tensor, nn


class WholeItemNetwork(nn.Module, ABC):
    @abstractmethod
    def forward(self, passages: Sequence[str], question: str, options: Sequence[str]) -> Tensor:
        """One logit for each option."""
