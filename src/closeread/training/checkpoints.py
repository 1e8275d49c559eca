"""A run's weights, optimiser state and progress, each checkpoint one atomically written file."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import nn

from closeread.encoder.weights import load_trained, trainable_parameters
from closeread.errors import InputError
from closeread.storage import write_atomically

CHECKPOINT_VERSION = 1


@dataclass
class Progress:
    step: int = 0
    seconds: float = 0.0
    best: dict[str, float] | None = None
    best_settings: dict[str, Any] | None = None  # validation may tune a decision rule
    log: list[dict[str, Any]] = field(default_factory=list)
    loss_scaler: dict[str, Any] | None = None


def save_checkpoint(
    path: Path, network: nn.Module, progress: Progress, optimizer: torch.optim.Optimizer | None
) -> None:
    tensors = {f"weights/{name}": p for name, p in trainable_parameters(network).items()}
    if optimizer:
        names = _optimized_names(network, optimizer)
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{names[index]}/{key}": value for key, value in state.items()}
    metadata = {"format_version": str(CHECKPOINT_VERSION), "progress": json.dumps(asdict(progress))}
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, save(plain, metadata))


def load_checkpoint(
    path: Path, network: nn.Module, optimizer: torch.optim.Optimizer | None
) -> Progress:
    try:
        with safe_open(path, framework="np") as stored:
            metadata = stored.metadata()
            if int(metadata["format_version"]) > CHECKPOINT_VERSION:
                raise InputError(f"{path} was written by a newer closeread: upgrade to resume it")
            names = stored.keys()
            arrays = {name: stored.get_tensor(name) for name in names}
        progress = Progress(**json.loads(metadata["progress"]))
    except InputError:
        raise
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        remedy = "delete the run's folder to start again"
        raise InputError(f"{path} is damaged or missing ({error}): {remedy}") from error
    weights, states = {}, dict[str, dict[str, torch.Tensor]]()
    for name, values in arrays.items():
        section, _, rest = name.partition("/")
        if section == "weights":
            weights[rest] = values
        else:
            parameter, key = rest.split("/")
            states.setdefault(parameter, {})[key] = torch.tensor(values)
    load_trained(network, weights, str(path))
    if optimizer:
        order = _optimized_names(network, optimizer)
        state = {order.index(name): one for name, one in states.items()}
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return progress


def _optimized_names(network: nn.Module, optimizer: torch.optim.Optimizer) -> list[str]:
    """In the optimiser's order, which changes when a network declares its parts in another."""
    names = {parameter: name for name, parameter in trainable_parameters(network).items()}
    return [names[parameter] for group in optimizer.param_groups for parameter in group["params"]]
