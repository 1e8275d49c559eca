"""The temporal network in torch, built from its settings and its base."""

from collections.abc import Mapping
from typing import Any

from closeread.runtime.base import Base
from closeread.runtime.folder import ModelFolder
from closeread.runtime.networks import pretrained_encoder, with_trained_weights
from closeread.settings import settings_from
from closeread.temporal.network import TemporalNetwork
from closeread.temporal.settings import TemporalSettings


def temporal_network(base: Base, values: Mapping[str, Any]) -> TemporalNetwork:
    settings = settings_from(TemporalSettings, values)
    return TemporalNetwork(pretrained_encoder(base, settings), settings)


def load_network(model: ModelFolder) -> TemporalNetwork:
    return with_trained_weights(temporal_network(model.base, model.values), model)
