"""What the name of a base or of a device means."""

import re
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

from closeread import InputError, ModelError
from closeread.runtime.base import INSTRUCTION_MODEL, Base
from closeread.runtime.engine import Hardware
from closeread.runtime.folder import SHIPPED, find_model

ENCODERS = {
    name
    for recipe in SHIPPED.parent.rglob("*.toml")
    for name in re.findall(r'\bencoder = "(.+?)"', recipe.read_text())
}


@pytest.fixture(autouse=True)
def _no_hub(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("closeread.runtime.hub.fetch", lambda *_: Path("commit/config.json"))


@pytest.mark.parametrize("name", [INSTRUCTION_MODEL, *sorted(ENCODERS)])
def test_a_base_that_closeread_names_is_never_a_path(name):
    for folder in (Path(name).parent, Path(name)):
        folder.mkdir()
        assert (Base.find(name).name, Base.find(name).folder) == (name, None)
    assert Base.find(f"./{name}").folder == Path(name)


def test_a_name_that_the_user_gives_may_still_be_a_path():
    Path("google").mkdir()
    with pytest.raises(ModelError, match="no model folder"):
        Base.find("google/typo")
    with pytest.raises(ModelError, match="no model folder"):
        find_model(INSTRUCTION_MODEL)


@pytest.mark.parametrize("device", ["cpu:0", "torch:0", "cuda:", "cuda:x", "gpu"])
def test_only_a_gpu_has_a_number(device):
    with pytest.raises(InputError, match="device is cpu, torch"):
        Hardware(device=device)


@pytest.mark.parametrize("kind", ["cuda", "xpu"])
def test_auto_precision_is_bf16_only_on_a_gpu_that_does_not_emulate_it(kind, monkeypatch):
    """torch's own check runs, on a made-up machine with an old GPU and a new one."""
    current = [0]

    @contextmanager
    def device(chosen):
        current.append(chosen.index or 0)
        yield
        current.pop()

    def properties(*_):
        return SimpleNamespace(major=7 + current[-1], has_bfloat16_conversions=bool(current[-1]))

    fakes = {
        "is_available": lambda: True,
        "device_count": lambda: 2,
        "current_device": lambda: current[-1],
        "device": device,
        "get_device_properties": properties,
    }
    for name, fake in fakes.items():
        monkeypatch.setattr(f"torch.{kind}.{name}", fake)
    monkeypatch.setattr("torch.cuda._check_bf16_tensor_supported", lambda _: True)
    assert Hardware(device=kind, precision="bf16").chosen_precision == "bf16"
    wanted = {"cpu": "int8", "torch": "fp32", "mps": "fp32"}
    wanted |= {kind: "fp32", f"{kind}:1": "bf16", f"{kind}:2": "fp32"}
    assert {device: Hardware(device=device).chosen_precision for device in wanted} == wanted
