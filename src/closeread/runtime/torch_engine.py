"""Running a network in torch: on a GPU, or where it has no exported graph."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor, nn

from closeread.arrays import Arrays, Floats
from closeread.encoder.attention import Layout
from closeread.encoder.int8 import int8_available
from closeread.encoder.network import AdaptedLinear, Batch, Encoder, as_tensors
from closeread.errors import InputError
from closeread.runtime.engine import ASKED, Hardware


class OneSequence(nn.Module):
    """An encoder and its heads as one function of named tensors. This is what gets exported."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: dict[str, Tensor]) -> dict[str, Tensor]:
        if not hasattr(self.network, "encoder"):  # It has layers of its own, not just heads.
            return dict(self.network(**inputs))
        rest = {name: values for name, values in inputs.items() if name != ASKED}
        ids, places = rest.pop("ids"), rest.pop("branch_places", None)
        layout = Layout(
            length=ids.shape[0],
            trunk=ids.shape[0] - (0 if places is None else places.shape[0]),
            branches=rest.pop("branches", None),
            branch_places=places,
        )
        batch = Batch(
            ids=ids, positions=rest.pop("positions"), types=rest.pop("types"), layouts=[layout]
        )
        encoder = self.network.get_submodule("encoder")
        assert isinstance(encoder, Encoder)
        if layers := getattr(self.network, "midway_layers", 0):
            rest["midway"], hidden = encoder.in_two_parts(batch, layers)
        else:
            hidden = encoder(batch)
        outputs: dict[str, Tensor] = self.network(hidden, **rest)
        return outputs


def merge_adapters(network: nn.Module) -> None:
    for module in network.modules():
        if isinstance(module, AdaptedLinear):
            module.merge_adapter()


class Placed:
    """Any torch module, made ready for inference on the chosen hardware."""

    def __init__(self, module: nn.Module, hardware: Hardware) -> None:
        merge_adapters(module.eval().requires_grad_(False))
        torch.set_num_threads(hardware.chosen_threads)
        try:
            self.device = torch.device(hardware.device if hardware.on_gpu else "cpu")
            self.module = module.to(self.device)
        except (AssertionError, RuntimeError) as error:
            cause = str(error).splitlines()[0]
            raise InputError(f"torch can't use the device {hardware.device}: {cause}") from error
        self.precision = hardware.chosen_precision
        if self.precision == "int8" and int8_available():
            for encoder in module.modules():
                if isinstance(encoder, Encoder):
                    encoder.use_int8()

    @contextmanager
    def running(self) -> Iterator[None]:
        half = self.precision == "bf16"
        with torch.no_grad(), torch.autocast(self.device.type, torch.bfloat16, enabled=half):
            yield


class TorchEngine(Placed):
    def __init__(self, network: nn.Module, hardware: Hardware) -> None:
        super().__init__(OneSequence(network), hardware)

    def __call__(self, inputs: Arrays) -> dict[str, Floats]:
        with self.running():
            outputs = self.module(as_tensors(inputs, self.device))
        return {name: values.float().cpu().numpy() for name, values in outputs.items()}
