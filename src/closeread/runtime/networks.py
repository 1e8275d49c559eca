"""Each architecture's torch network, built from its settings and its base."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from torch import nn

from closeread.choice.cloze.network import ClozeNetwork
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.paper.gated_network import GatedNetwork
from closeread.choice.paper.marked_network import MarkedNetwork
from closeread.choice.paper.settings import GatedSettings, MarkedSettings
from closeread.encoder.config import EncoderConfig
from closeread.encoder.longformer import Lengthened, LongformerLayer, lengthened
from closeread.encoder.network import Encoder
from closeread.encoder.settings import EncoderSettings
from closeread.encoder.weights import load_pretrained, load_trained, prepare
from closeread.errors import InputError, ModelError
from closeread.runtime.base import Base
from closeread.runtime.folder import WEIGHTS, ModelFolder
from closeread.settings import settings_from
from closeread.temporal.network import TemporalNetwork
from closeread.temporal.settings import TemporalSettings

WORDS = "words.json"


def _shortened(base: Base, settings: EncoderSettings) -> EncoderConfig:
    kept, layers = settings.kept_layers, base.config.layers
    if kept > layers:
        raise InputError(f"kept_layers is {kept}, but {base.name} has {layers} layers")
    return replace(base.config, layers=kept or layers)


def _short_encoder(base: Base, settings: EncoderSettings) -> Encoder:
    if base.config.architecture == "longformer":
        raise ModelError(f"{base.name} is a Longformer, which only the longformer recipe reads")
    encoder = Encoder(_shortened(base, settings), dropout=settings.encoder_dropout)
    return prepare(encoder, base.pretrained(), settings)


def temporal_network(base: Base, values: Mapping[str, Any]) -> TemporalNetwork:
    settings = settings_from(TemporalSettings, values)
    return TemporalNetwork(_short_encoder(base, settings), settings)


def cloze_network(base: Base, values: Mapping[str, Any]) -> ClozeNetwork:
    network = ClozeNetwork(_short_encoder(base, settings_from(ClozeSettings, values)))
    load_pretrained(network.words, base.pretrained())
    return network


def marked_network(base: Base, values: Mapping[str, Any]) -> MarkedNetwork:
    settings = settings_from(MarkedSettings, values)
    if settings.attention == "full":
        encoder = _short_encoder(base, settings)
    else:
        config, pretrained = _shortened(base, settings), base.pretrained()
        if config.architecture != "longformer":
            config = lengthened(config, settings.max_tokens, settings.attention_window)
            pretrained = Lengthened(pretrained, config)
        encoder = Encoder(config, dropout=settings.encoder_dropout, layer=LongformerLayer)
        prepare(encoder, pretrained, settings)
    return MarkedNetwork(encoder, base.vocabulary, settings.max_tokens)


def load_network(model: ModelFolder) -> nn.Module:
    network: nn.Module
    if model.architecture == "gated":
        words = json.loads((model.path / WORDS).read_bytes())
        network = GatedNetwork(words, model.settings(GatedSettings))
    else:
        builders = {"temporal": temporal_network, "cloze": cloze_network, "marked": marked_network}
        network = builders[model.architecture](model.base, model.values)
    load_trained(network, model.weights(), str(model.path / WEIGHTS))
    return network.eval()
