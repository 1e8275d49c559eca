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
        for index, state in optimizer.state_dict()["state"].items():
            tensors |= {f"optimizer/{index}/{name}": value for name, value in state.items()}
    metadata = {"format_version": str(CHECKPOINT_VERSION), "progress": json.dumps(asdict(progress))}
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    write_atomically(path, save(plain, metadata))


def load_checkpoint(
    path: Path, network: nn.Module, optimizer: torch.optim.Optimizer | None
) -> Progress:
    try:
        with safe_open(path, framework="np") as stored:
            metadata = stored.metadata()
            names = stored.keys()
            arrays = {name: stored.get_tensor(name) for name in names}
        version, progress = int(metadata["format_version"]), json.loads(metadata["progress"])
    except (SafetensorError, OSError, KeyError, TypeError, ValueError) as error:
        remedy = "delete the run's folder to start again"
        raise InputError(f"{path} is damaged or missing ({error}): {remedy}") from error
    if version > CHECKPOINT_VERSION:
        raise InputError(f"{path} was written by a newer closeread: upgrade to resume it")
    weights, state = {}, dict[int, dict[str, torch.Tensor]]()
    for name, values in arrays.items():
        section, _, rest = name.partition("/")
        if section == "weights":
            weights[rest] = values
        else:
            index, key = rest.split("/")
            state.setdefault(int(index), {})[key] = torch.tensor(values)
    load_trained(network, weights, str(path))
    if optimizer:
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
    return Progress(**progress)
