"""Each choice architecture's torch network, built from its settings and its base."""

import json
from collections.abc import Mapping
from typing import Any

from torch import nn

from closeread.choice.cloze.network import ClozeNetwork
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.paper.gated_network import GatedNetwork
from closeread.choice.paper.marked_network import MarkedNetwork
from closeread.choice.paper.settings import GatedSettings, MarkedSettings
from closeread.choice.plain.network import Seq2SeqNetwork, T5Config
from closeread.encoder.longformer import Lengthened, LongformerLayer, lengthened
from closeread.encoder.network import Encoder
from closeread.encoder.weights import load_pretrained, prepare
from closeread.runtime.base import Base
from closeread.runtime.folder import ModelFolder
from closeread.runtime.networks import encoder_config, pretrained_encoder, with_trained_weights
from closeread.settings import settings_from

WORDS = "words.json"


def cloze_network(base: Base, values: Mapping[str, Any]) -> ClozeNetwork:
    network = ClozeNetwork(pretrained_encoder(base, settings_from(ClozeSettings, values)))
    load_pretrained(network.words, base.pretrained())
    return network


def marked_network(base: Base, values: Mapping[str, Any]) -> MarkedNetwork:
    settings = settings_from(MarkedSettings, values)
    if settings.attention == "full":
        encoder = pretrained_encoder(base, settings)
    else:
        config, pretrained = encoder_config(base, settings), base.pretrained()
        if config.architecture != "longformer":
            config = lengthened(config, settings.max_tokens, settings.attention_window)
            pretrained = Lengthened(pretrained, config)
        encoder = Encoder(config, dropout=settings.encoder_dropout, layer=LongformerLayer)
        prepare(encoder, pretrained, settings)
    return MarkedNetwork(encoder, base.vocabulary, settings, base.config.max_tokens)


def seq2seq_network(base: Base) -> Seq2SeqNetwork:
    network = Seq2SeqNetwork(T5Config.from_hub_config(base.hub_config, base.name))
    load_pretrained(network.t5, base.pretrained())
    return network


def load_network(model: ModelFolder) -> nn.Module:
    network: nn.Module
    if model.architecture == "gated":
        words = json.loads((model.path / WORDS).read_bytes())
        network = GatedNetwork(words, model.settings(GatedSettings))
    elif model.architecture == "seq2seq":
        network = seq2seq_network(model.base)
    else:
        builders = {"cloze": cloze_network, "marked": marked_network}
        network = builders[model.architecture](model.base, model.values)
    return with_trained_weights(network, model)
