"""What the training loop needs from each kind of network."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from torch import Tensor, nn


class Task(nn.Module, ABC):
    """A network with its data. It is a module so that its loss is what gets distributed."""

    network: nn.Module

    @abstractmethod
    def __len__(self) -> int:
        """The number of training examples."""

    @abstractmethod
    def forward(self, indices: Sequence[int], rng: random.Random) -> dict[str, Tensor]:
        """The weighted losses of those examples, by name, each a mean over the batch."""

    @abstractmethod
    def validate(self) -> dict[str, float]:
        """Validation scores, "f1" among them."""

    @abstractmethod
    def model_settings(self) -> dict[str, Any]:
        """What the model folder must record to rebuild and use the network."""
