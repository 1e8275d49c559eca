"""Strict loading and saving of a network's weights."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

from closeread.arrays import Arrays
from closeread.encoder.network import Encoder
from closeread.encoder.pretrained import Pretrained
from closeread.encoder.settings import EncoderSettings
from closeread.errors import InputError, ModelError


def load_pretrained(module: nn.Module, pretrained: Pretrained) -> None:
    for name, parameter in module.named_parameters():
        assign(parameter, pretrained[name], f"{pretrained.path}: '{name}'")


def load_trained(network: nn.Module, weights: Arrays, source: str) -> None:
    """Fill every trainable parameter. A missing, surplus or misshapen weight raises by name."""
    trainable = trainable_parameters(network)
    for name in sorted(trainable.keys() ^ weights.keys()):
        problem = "is missing" if name in trainable else "belongs to no part of the network"
        raise ModelError(f"{source}: the weight '{name}' {problem}")
    for name, parameter in trainable.items():
        assign(parameter, weights[name], f"{source}: '{name}'")


def trainable_parameters(network: nn.Module) -> dict[str, nn.Parameter]:
    return {name: p for name, p in network.named_parameters() if p.requires_grad}


def trained_weights(network: nn.Module) -> dict[str, NDArray[Any]]:
    parameters = trainable_parameters(network).items()
    return {name: p.detach().float().cpu().contiguous().numpy() for name, p in parameters}


def assign(parameter: nn.Parameter, values: NDArray[Any], place: str) -> None:
    if tuple(parameter.shape) != values.shape:
        raise ModelError(f"{place} has shape {values.shape}, expected {tuple(parameter.shape)}")
    with torch.no_grad():
        parameter.copy_(torch.from_numpy(np.array(values, np.float32)))


def prepare(encoder: Encoder, pretrained: Pretrained, settings: EncoderSettings) -> Encoder:
    """Fill `encoder` from its base, then freeze it and add adapters as `settings` say."""
    if settings.frozen_layers > encoder.config.layers:
        raise InputError(
            f"frozen_layers is {settings.frozen_layers}, "
            f"but the encoder has {encoder.config.layers} layers"
        )
    load_pretrained(encoder, pretrained)
    encoder.choose_trainable(
        frozen_layers=settings.frozen_layers, adapter_rank=settings.adapter_rank
    )
    return encoder
