"""Choosing what runs a network: ONNX Runtime on the CPU, or torch."""

import math
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from closeread.arrays import Arrays, Floats
from closeread.errors import InputError, require_extra
from closeread.runtime.folder import ModelFolder

if TYPE_CHECKING:
    from torch import nn

PRECISIONS = ("auto", "int8", "fp32", "bf16")
# An optional input. Where it is false, an engine may skip the outputs that only questions need.
ASKED = "asked"
_DEVICE = re.compile(r"cpu|torch|(cuda|mps|xpu)(:[0-9]+)?")
_CGROUP = Path("/sys/fs/cgroup")


class Engine(Protocol):
    def __call__(self, inputs: Arrays) -> dict[str, Floats]:
        """The network's outputs for one encoder sequence."""


@dataclass(frozen=True, kw_only=True)
class Hardware:
    """`device` is "cpu" for ONNX Runtime, "torch" for torch on the CPU, or a GPU's torch name."""

    precision: str = "auto"
    device: str = "cpu"
    threads: int | None = None

    def __post_init__(self) -> None:
        if self.precision not in PRECISIONS:
            raise InputError(f"precision is one of {', '.join(PRECISIONS)}, not {self.precision!r}")
        if not _DEVICE.fullmatch(self.device):
            raise InputError(f"device is cpu, torch, cuda[:N], mps or xpu, not {self.device!r}")
        if self.precision == ("bf16" if self.device == "cpu" else "int8" if self.on_gpu else ""):
            raise InputError(f"device {self.device} can't run in {self.precision}")
        if self.threads is not None and self.threads < 1:
            raise InputError(f"threads must be at least 1, not {self.threads}")

    @property
    def on_gpu(self) -> bool:
        return self.device not in ("cpu", "torch")

    @cached_property
    def chosen_precision(self) -> str:
        if self.precision != "auto":
            return self.precision
        if self.device == "cpu":
            return "int8"
        return "bf16" if self.on_gpu and _has_native_bf16(self.device) else "fp32"

    @property
    def chosen_threads(self) -> int:
        usual = os.environ.get("OMP_NUM_THREADS", "")
        return self.threads or (int(usual) if usual.isdecimal() else 0) or usable_cores()


def _has_native_bf16(device: str) -> bool:
    """Older GPUs emulate it, which is slower than fp32. For Apple's, torch can't tell which do."""
    require_extra("torch", f"Running on {device}", "torch")
    import torch

    kind, _, number = device.partition(":")
    gpus = getattr(torch, kind)
    if kind == "mps" or not gpus.is_available() or int(number or 0) >= gpus.device_count():
        return False  # A device that is not there is refused when the network is moved to it.
    with gpus.device(torch.device(device)):
        return bool(gpus.is_bf16_supported(including_emulation=False))


def usable_cores(cgroup: Path = _CGROUP) -> int:
    """The cores that this process may run on, or fewer under a container's CPU quota."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for names in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = map(int, " ".join((cgroup / n).read_text() for n in names).split())
        except (OSError, ValueError):  # No such controller, or "max".
            continue
        if quota > 0:
            return min(cores or 1, math.ceil(quota / period))
    return cores or 1


def open_engine(
    model: ModelFolder, hardware: Hardware, load_network: Callable[[ModelFolder], "nn.Module"]
) -> Engine:
    """The folder's graph in ONNX Runtime, or on any other device what `load_network` builds.

    `load_network` is called only when torch is needed, and should import it only then.
    """
    if hardware.device == "cpu":
        from closeread.runtime.session import Session

        return Session(model, hardware.chosen_precision, hardware.chosen_threads)
    require_extra("torch", f"Running on {hardware.device}", "torch")
    from closeread.runtime.torch_engine import TorchEngine

    return TorchEngine(load_network(model), hardware)
