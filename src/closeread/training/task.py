"""What the training loop needs from each kind of network."""

import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeVar

from torch import Tensor, nn

from closeread.encoder.network import Encoder

_Example = TypeVar("_Example")
_CALIBRATION_EXAMPLES = 12


def spread_over(
    examples: Sequence[_Example], count: int = _CALIBRATION_EXAMPLES
) -> Sequence[_Example]:
    """About `count` examples from all parts of the data; by default, enough to calibrate int8."""
    return examples[:: max(len(examples) // count, 1)]


class Task(nn.Module, ABC):
    """A network with its data. It is a module so that its loss is what gets distributed."""

    network: nn.Module
    step: int = 0  # the one being taken

    @abstractmethod
    def __len__(self) -> int:
        """The number of training examples."""

    def groups(self) -> list[list[int]]:
        """The examples' numbers. Those of a group stay together when all are shuffled."""
        return [[index] for index in range(len(self))]

    def use_int8(self) -> None:
        """Run the encoder's frozen weights in int8, if there is an encoder."""
        if isinstance(encoder := getattr(self.network, "encoder", None), Encoder):
            encoder.use_int8()

    def initialise(self) -> None:
        """Set starting weights that take work to find. A resumed run skips this."""

    def fixed_parameters(self) -> list[nn.Parameter]:
        """Those that the model stores, but this run leaves as they start."""
        return []

    def prepare(self, indices: Sequence[int], rng: random.Random) -> Any:
        """Those examples as `forward` takes them. It needs no device, so a worker may do it."""
        return indices

    @abstractmethod
    def forward(self, batch: Any, rng: random.Random) -> dict[str, Tensor]:
        """The weighted losses of a prepared batch, by name, each a mean over its examples."""

    @abstractmethod
    def validate(self) -> dict[str, float]:
        """Validation scores, "f1" among them."""

    @abstractmethod
    def model_settings(self) -> dict[str, Any]:
        """What the model folder must record to rebuild and use the network."""

    @abstractmethod
    def model_files(self) -> dict[str, bytes]:
        """What the model folder needs besides the weights. The network can't train after this."""
