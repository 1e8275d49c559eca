"""Which models `serve` and `download` mean. None is loaded or fetched."""

from pathlib import Path

import pytest

from closeread import ChoiceReader
from closeread.runtime.base import INSTRUCTION_MODEL
from closeread.runtime.folder import SHIPPED


@pytest.fixture(autouse=True)
def _folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("usb/temporal", "usb/choice", "temporal", "choice"):
        Path(name).mkdir(parents=True)
        Path(name, "closeread.json").touch()


@pytest.mark.parametrize(
    ("options", "chosen"),
    [
        ([], None),
        (["--model", "usb"], "usb"),
        (["--model", "~/usb"], "~/usb"),
        (["--model", "temporal"], None),
        (["--model", "usb", "--choice-model", "other"], "other"),
    ],
)
def test_serve_takes_both_readers_from_a_downloaded_folder(cli, monkeypatch, options, chosen):
    loaded = []
    monkeypatch.setattr(ChoiceReader, "load", lambda model, **_: loaded.append(model))
    monkeypatch.setattr("closeread.web.server.serve", lambda load_choice, **_: load_choice())
    assert (cli("serve", *options)[0], loaded) == (0, [chosen])


def test_download_takes_no_default_model_for_a_folder(cli, monkeypatch):
    Path("google").mkdir()
    fetched = []
    monkeypatch.setattr("closeread.cli.setup.fetch", fetched.append)
    assert cli("download")[0] == 0
    temporal, choice, extractive, instruction = fetched
    assert (temporal.path, choice.path) == (SHIPPED / "temporal", SHIPPED / "choice")
    assert extractive.path == SHIPPED / "extractive"
    assert (instruction.base.name, instruction.base.folder) == (INSTRUCTION_MODEL, None)
