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
from closeread.training.objective import encoded

FITTING_TEXTS = 160
_BATCH = 16
_SHAPING = ("encoding", "decomposition", "width", "interaction_layers")
_RIDGE = 0.02  # as a share of each input's variance
# The maps that read the encoder, and which of its outputs.
_READERS = {
    "event": "midway",
    "links.hidden.0": "midway",
    "midway_projection.0": "midway",
    "word_projection.0": "hidden",
    "token_projection.0": "hidden",
}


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
    theirs = dict(source.named_parameters())
    for name, parameter in network.named_parameters():
        donated = theirs.get(_counterpart(name, source))  # The donor may lack the link heads.
        if donated is not None and not name.startswith(("encoder.", *_READERS)):
            parameter.copy_(donated)

    new, old = [], []
    for start in tqdm(range(0, len(sequences), _BATCH), desc="Fitting the heads", mininterval=1):
        some = sequences[start : start + _BATCH]
        batch = Batch.of_grids([grid_inputs(some)], source.encoder.device)
        new.append(encoded(network, batch, encode.lower(some, batch)))
        old.append(encoded(source, batch))
    in_passage = torch.cat([torch.arange(len(one.ids)) < one.trunk for one in sequences])
    modules = dict(source.named_modules())
    for name, linear in network.named_modules():
        if name in _READERS and (donor_map := modules.get(_counterpart(name, source))):
            assert isinstance(linear, nn.Linear)
            rows = ~in_passage if name.startswith("token_") else in_passage
            inputs, outputs = (
                torch.cat([one.get(_READERS[name], one["hidden"]) for one in batches])[rows]
                for batches in (new, old)
            )
            _fit(linear, inputs, donor_map(outputs))


def _counterpart(name: str, source: TemporalNetwork) -> str:
    return name if source.midway_layers else name.replace("midway_", "word_")


def _fit(linear: nn.Linear, inputs: Tensor, targets: Tensor) -> None:
    """Ridge regression."""
    inputs, targets = inputs.double(), targets.double()
    centred = inputs - inputs.mean(0)
    scatter = centred.T @ centred
    penalty = torch.diag(_RIDGE * scatter.diagonal() + 1e-9)
    weight = torch.linalg.solve(scatter + penalty, centred.T @ targets).T
    linear.weight.copy_(weight)
    linear.bias.copy_(targets.mean(0) - weight @ inputs.mean(0))
