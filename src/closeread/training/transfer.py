"""Carrying a temporal model's heads over to another encoder, which saves epochs of training."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor, nn
from tqdm import tqdm

from closeread.encoder.inputs import Packed
from closeread.encoder.network import Batch
from closeread.errors import InputError
from closeread.runtime.folder import ModelFolder, find_model
from closeread.temporal.building import load_network
from closeread.temporal.network import TemporalNetwork
from closeread.temporal.settings import TemporalSettings
from closeread.text.tokens import Vocabulary

FITTING_TEXTS = 160
_SHAPING = ("encoding", "decomposition", "width", "interaction_layers")
_RIDGE = 0.02  # as a share of each input's variance
_READS_PASSAGE = ("event", "word_projection.0")
_READS_QUESTIONS = ("token_projection.0",)


def find_donor(name: str, settings: TemporalSettings, vocabulary: Vocabulary) -> ModelFolder:
    """The model that `heads_from` names, if its heads can serve a network with `settings`."""
    model = find_model(name, "temporal")
    if not isinstance(model, ModelFolder):
        raise InputError(f"heads_from={name} is no closeread model")
    if settings.encoding != "shared" or not settings.interaction_layers:
        raise InputError("heads_from needs shared encoding and interaction_layers")
    for key in _SHAPING:
        theirs, ours = getattr(model.settings(TemporalSettings), key), getattr(settings, key)
        if theirs != ours:
            raise InputError(f"heads_from={name} has {key} = {theirs}, and this recipe {ours}")
    if not model.base.vocabulary.same_as(vocabulary):
        raise InputError(f"heads_from={name} has another tokenizer than this encoder")
    return model


@torch.no_grad()
def adopt_heads(
    network: TemporalNetwork,
    donor: ModelFolder,
    sequences: Sequence[Packed],
    encode: Callable[[Sequence[Packed]], list[Tensor]],
) -> None:
    """The maps that read the encoder are refitted to give what they gave; the rest are copied."""
    source = load_network(donor)
    if any(linear.int8 for linear in network.encoder.linear_maps()):
        source.encoder.use_int8()
    source.to(network.encoder.device)
    refitted = (*_READS_PASSAGE, *_READS_QUESTIONS)
    theirs = dict(source.named_parameters())
    for name, parameter in network.named_parameters():
        if not name.startswith("encoder.") and name.rpartition(".")[0] not in refitted:
            parameter.copy_(theirs[name])

    new, old = [], []
    for sequence in tqdm(sequences, desc="Fitting the heads", unit="text", mininterval=1):
        new += encode([sequence])
        old.append(source.encoder(Batch.of([sequence], source.encoder.device)))
    inputs, outputs = torch.cat(new), torch.cat(old)
    in_passage = torch.cat([torch.arange(len(one.ids)) < one.trunk for one in sequences])
    for names, rows in ((_READS_PASSAGE, in_passage), (_READS_QUESTIONS, ~in_passage)):
        for name in names:
            linear = network.get_submodule(name)
            assert isinstance(linear, nn.Linear)
            _fit(linear, inputs[rows], source.get_submodule(name)(outputs[rows]))


def _fit(linear: nn.Linear, inputs: Tensor, targets: Tensor) -> None:
    """Ridge regression."""
    inputs, targets = inputs.double(), targets.double()
    centred = inputs - inputs.mean(0)
    scatter = centred.T @ centred
    penalty = torch.diag(_RIDGE * scatter.diagonal() + 1e-9)
    weight = torch.linalg.solve(scatter + penalty, centred.T @ targets).T
    linear.weight.copy_(weight)
    linear.bias.copy_(targets.mean(0) - weight @ inputs.mean(0))
