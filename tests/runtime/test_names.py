"""What the name of a base or of a device means."""

import re
from pathlib import Path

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


def test_auto_precision_follows_the_device():
    wanted = {"cpu": "int8", "torch": "fp32", "cuda": "bf16", "cuda:1": "bf16", "mps": "bf16"}
    assert {device: Hardware(device=device).chosen_precision for device in wanted} == wanted
