"""What runs a temporal model's network."""

from typing import TYPE_CHECKING

from closeread.errors import InputError
from closeread.runtime.engine import Engine, Hardware, open_engine
from closeread.runtime.folder import ModelFolder

if TYPE_CHECKING:
    from torch import nn


def open_temporal_engine(model: ModelFolder, hardware: Hardware) -> Engine:
    if hardware.device != "cpu" and hardware.precision == "int8":
        # torch's int8 picks its outliers over all rows, so questions would affect one another.
        raise InputError("a temporal model runs in int8 only with device cpu")
    return open_engine(model, hardware, _load_network)


def _load_network(model: ModelFolder) -> "nn.Module":
    from closeread.temporal.building import load_network

    return load_network(model)
