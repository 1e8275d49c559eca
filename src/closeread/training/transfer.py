"""Carrying a temporal model's heads over to another encoder, which saves epochs of training."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from tqdm import tqdm

from closeread.encoder.inputs import Packed, grid_inputs
from closeread.encoder.network import Batch
from closeread.errors import InputError
from closeread.runtime.folder import ModelFolder, find_model
from closeread.temporal.building import load_network
from closeread.temporal.network import TemporalNetwork
from closeread.temporal.settings import TemporalSettings
from closeread.text.tokens import Vocabulary
from closeread.training.cache import CachedEncoder

FITTING_TEXTS = 160
_BATCH = 16
_SHAPING = ("encoding", "decomposition", "width", "interaction_layers")
_RIDGE = 0.02  # as a share of each input's variance
_READS_PASSAGE: tuple[str, ...] = ("event", "word_projection.0")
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
    encode: CachedEncoder,
) -> None:
    """The maps that read the encoder are refitted to give what they gave; the rest are copied."""
    source = load_network(donor)
    if any(linear.int8 for linear in network.encoder.linear_maps()):
        source.encoder.use_int8()
    source.to(network.encoder.device)
    reads_passage = _READS_PASSAGE
    if network.settings.link_heads and source.settings.link_heads:
        reads_passage += ("links.hidden.0",)
    refitted = (*reads_passage, *_READS_QUESTIONS)
    theirs = dict(source.named_parameters())
    for name, parameter in network.named_parameters():
        if not name.startswith("encoder.") and name.rpartition(".")[0] not in refitted:
            parameter.copy_(theirs.get(name, parameter))  # The donor may lack the link heads.

    new, old = [], []
    for start in tqdm(range(0, len(sequences), _BATCH), desc="Fitting the heads", mininterval=1):
        some = sequences[start : start + _BATCH]
        batch = Batch.of_grids([grid_inputs(some)], source.encoder.device)
        new.append(encode.rows(some, batch))
        old.append(source.encoder(batch))
    inputs, outputs = torch.cat(new), torch.cat(old)
    in_passage = torch.cat([torch.arange(len(one.ids)) < one.trunk for one in sequences])
    for names, rows in ((reads_passage, in_passage), (_READS_QUESTIONS, ~in_passage)):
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
