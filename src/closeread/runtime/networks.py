"""What every architecture's torch network is built from. Each reader's folder builds its own."""

from dataclasses import replace
from typing import TypeVar

from torch import nn

from closeread.encoder.config import EncoderConfig
from closeread.encoder.network import Encoder
from closeread.encoder.settings import EncoderSettings
from closeread.encoder.weights import load_trained, prepare
from closeread.errors import InputError, ModelError
from closeread.runtime.base import Base
from closeread.runtime.folder import WEIGHTS, ModelFolder

_Network = TypeVar("_Network", bound=nn.Module)


def encoder_config(base: Base, settings: EncoderSettings) -> EncoderConfig:
    """The base's configuration, cut to `kept_layers`."""
    kept, layers = settings.kept_layers, base.config.layers
    if kept > layers:
        raise InputError(f"kept_layers is {kept}, but {base.name} has {layers} layers")
    return replace(base.config, layers=kept or layers)


def pretrained_encoder(base: Base, settings: EncoderSettings) -> Encoder:
    """The base as an encoder with full attention, frozen and adapted as `settings` say."""
    if base.config.architecture == "longformer":
        raise ModelError(f"{base.name} is a Longformer, which only the longformer recipe reads")
    encoder = Encoder(encoder_config(base, settings), dropout=settings.encoder_dropout)
    return prepare(encoder, base.pretrained(), settings)


def with_trained_weights(network: _Network, model: ModelFolder) -> _Network:
    """`network` with the folder's weights in it, ready to read."""
    load_trained(network, model.weights(), str(model.path / WEIGHTS))
    return network.eval()
