"""Each recipe's task, put together from its settings, its base and its data."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch

from closeread.choice.building import WORDS, cloze_network, marked_network
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.paper.gated_network import GatedNetwork, count_words, repeated_words
from closeread.choice.paper.settings import GatedSettings, MarkedSettings
from closeread.encoder.network import Encoder
from closeread.errors import InputError
from closeread.runtime.base import Base
from closeread.runtime.folder import ModelFolder
from closeread.settings import settings_from
from closeread.temporal.building import temporal_network
from closeread.temporal.decision import Decision
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.settings import TemporalSettings
from closeread.training.cache import CachedEncoder
from closeread.training.cloze import ClozeTask, ClozeTraining
from closeread.training.glove import read_vectors
from closeread.training.task import Task
from closeread.training.temporal import TemporalTask, TemporalTraining
from closeread.training.transfer import find_donor
from closeread.training.whole import WholeItemTask, WholeTraining


@dataclass(frozen=True, kw_only=True)
class Ingredients:
    values: Mapping[str, Any]
    find_base: Callable[[], Base]
    start: ModelFolder | None
    train: Sequence[Any]
    dev: Sequence[Any]
    cached: Callable[[Encoder], CachedEncoder]


@dataclass(frozen=True, kw_only=True)
class GatedTraining:
    vectors: str = ""  # a GloVe text file
    common_vectors: int = 50_000  # its first words are kept even if training never sees them


def _temporal(given: Ingredients) -> Task:
    base = given.find_base()
    network = temporal_network(base, given.values)
    settings, donor = settings_from(TemporalTraining, given.values), None
    layers = network.settings.passage_layers
    divided = given.start and given.start.values.get("passage_layers", 0)
    if settings.questions_only and not (layers and layers == divided):
        raise InputError("questions_only needs a start_from model with passage_layers, unchanged")
    if settings.heads_from and not given.start:
        donor = find_donor(settings.heads_from, network.settings, base.vocabulary)
    return TemporalTask(
        network=network,
        encoding=TemporalEncoding(base.vocabulary, network.settings, base.config.max_tokens),
        encode=given.cached(network.encoder),
        settings=settings,
        donor=donor,
        decision=settings_from(Decision, given.values),
        train=given.train,
        dev=given.dev,
    )


def _cloze(given: Ingredients) -> Task:
    base = given.find_base()
    network = cloze_network(base, given.values)
    return ClozeTask(
        network=network,
        network_settings=settings_from(ClozeSettings, given.values),
        vocabulary=base.vocabulary,
        encode=given.cached(network.encoder),
        settings=settings_from(ClozeTraining, given.values),
        train=given.train,
        dev=given.dev,
    )


def _marked(given: Ingredients) -> Task:
    return WholeItemTask(
        network=marked_network(given.find_base(), given.values),
        settings=asdict(settings_from(MarkedSettings, given.values)),
        training=settings_from(WholeTraining, given.values),
        train=given.train,
        dev=given.dev,
    )


def _gated(given: Ingredients) -> Task:
    settings = settings_from(GatedSettings, given.values)
    training, vectors = settings_from(GatedTraining, given.values), {}
    if given.start:
        words = json.loads((given.start.path / WORDS).read_bytes())
    else:
        counts = count_words(given.train)
        words = repeated_words(counts)
        if training.vectors:
            path, size = Path(training.vectors), settings.embedding_size
            vectors = dict(read_vectors(path, set(counts), size, commonest=training.common_vectors))
            words = list(dict.fromkeys([*words, *vectors]))
    network = GatedNetwork(words, settings)
    for word, vector in vectors.items():
        network.embeddings.weight.data[network.rows[word]] = torch.from_numpy(vector)
    return WholeItemTask(
        network=network,
        settings=asdict(settings),
        train=given.train,
        dev=given.dev,
        files={WORDS: json.dumps(words).encode()},
    )


@dataclass(frozen=True)
class TaskKind:
    build: Callable[[Ingredients], Task]
    settings: tuple[type[Any], ...]  # the first describes the network


TASKS = {
    "temporal": TaskKind(_temporal, (TemporalSettings, TemporalTraining, Decision)),
    "cloze": TaskKind(_cloze, (ClozeSettings, ClozeTraining)),
    "marked": TaskKind(_marked, (MarkedSettings, WholeTraining)),
    "gated": TaskKind(_gated, (GatedSettings, GatedTraining)),
}
