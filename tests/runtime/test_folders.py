"""Model folders, the cache of built weights, and working without a network."""

import errno
import json
import os
import shutil
import subprocess
import sys

import pytest

from closeread import ModelError, TemporalReader
from closeread.runtime import session

TEXT, QUESTION = "They failed. Then we left.", "What happened before we left?"


def answers(model):
    return [event.text for event in TemporalReader.load(model).ask(TEXT, QUESTION).events]


@pytest.fixture
def model(temporal_model, tmp_path, monkeypatch):
    monkeypatch.setenv("CLOSEREAD_CACHE", str(tmp_path / "cache"))
    return shutil.copytree(temporal_model, tmp_path / "model")


def edit_config(model, change):
    config = json.loads((model / "closeread.json").read_text())
    change(config)
    (model / "closeread.json").write_text(json.dumps(config))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda m: (m / "weights.safetensors").unlink(), "weights.safetensors is missing"),
        (lambda m: os.truncate(m / "weights.safetensors", 999), "cut short or changed"),
        (lambda m: (m / "graph-int8.onnx").write_text("x"), "graph-int8.onnx is cut short"),
        (lambda m: (m / "closeread.json").write_text("{"), "closeread.json is damaged"),
        (lambda m: (m / "closeread.json").unlink(), "has no closeread.json"),
        (lambda m: edit_config(m, lambda c: c.pop("base")), "'base' is missing"),
        (lambda m: edit_config(m, lambda c: c["settings"].update(width="w")), "width must be"),
        (lambda m: edit_config(m, lambda c: c.update(format_version=2)), "upgrade closeread"),
        (lambda m: edit_config(m, lambda c: c["base"].update(sha256="0")), "half copied"),
        (
            lambda m: edit_config(m, lambda c: c["base"].update(name="/gone")),
            "/gone, not there now",
        ),
    ],
)
def test_a_damaged_folder_is_named(model, cli, tmp_path, damage, message):
    damage(model)
    (tmp_path / "a.txt").write_text(TEXT)
    status, output, errors = cli("ask", tmp_path / "a.txt", QUESTION, "--model", model)
    assert (status, output) == (2, "")
    assert message in errors.splitlines()[-1]


@pytest.mark.parametrize(
    "name", ["./nowhere", "/no/where", "~/no/where", "~nobody-here", "temporl", "runs/typo"]
)
def test_a_mistyped_path_never_goes_to_the_hub(name, tmp_path, monkeypatch):
    (tmp_path / "runs").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("closeread.runtime.hub.fetch", lambda *_: pytest.fail("asked the hub"))
    with pytest.raises(ModelError, match="no model folder"):
        TemporalReader.load(name)


def test_a_users_folder_comes_before_a_shipped_model_of_that_name(model, monkeypatch):
    monkeypatch.chdir(model.rename(model.with_name("temporal")).parent)
    assert (
        TemporalReader.load("temporal").fingerprint == TemporalReader.load("./temporal").fingerprint
    )


@pytest.mark.parametrize("damage", ["flip", "cut", "unseal"])
def test_damaged_cached_weights_are_rebuilt(model, tmp_path, damage):
    assert answers(model) == ["failed"]
    (weights,) = tmp_path.glob("cache/*/weights.bin")
    whole = weights.read_bytes()
    weights.write_bytes(whole[:100] if damage == "cut" else bytes(len(whole)))
    if damage == "unseal":
        weights.with_name("seal.json").unlink()
    assert answers(model) == ["failed"]
    assert weights.read_bytes() == whole


def test_a_whole_cache_is_used_without_writing(model, monkeypatch):
    answers(model)
    monkeypatch.setattr(session, "FileLock", lambda *_: pytest.fail("wrote to the cache"))
    assert answers(model) == ["failed"]


def test_a_full_disk_leaves_nothing_behind_and_still_answers(model, tmp_path, monkeypatch, caplog):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert answers(model) == ["failed"]
    assert "No space left" in caplog.text
    assert not list(tmp_path.glob("cache/*/*"))


def command(model):
    return [sys.executable, "-m", "closeread", "ask", "-", QUESTION, "--model", str(model)]


def test_two_processes_that_start_together_build_once(model):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    both = [subprocess.Popen(command(model), text=True, **pipes) for _ in range(2)]
    for process in both:
        process.stdin.write(TEXT)
        process.stdin.close()
        process.stdin = None
    results = [process.communicate() for process in both]
    assert all("[failed " in output for output, _ in results)
    assert sum("Preparing" in errors for _, errors in results) == 1


def test_reading_imports_neither_torch_nor_transformers(model):
    script = (
        "import sys; from closeread import TemporalReader as R;"
        f"R.load({str(model)!r}).ask({TEXT!r}, {QUESTION!r});"
        "print(sorted({'torch', 'transformers', 'onnx'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_a_downloaded_folder_works_where_the_base_never_was(
    model, roberta, tmp_path, cli, monkeypatch
):
    base = shutil.copytree(roberta, tmp_path / "base")
    edit_config(model, lambda c: c["base"].update(name=str(base)))
    assert cli("download", model, "--to", tmp_path / "usb")[0] == 0
    for gone in (base, model, tmp_path / "cache"):
        shutil.rmtree(gone)
    monkeypatch.setattr("closeread.runtime.hub.fetch", lambda *_: pytest.fail("asked the hub"))
    assert answers((tmp_path / "usb").rename(tmp_path / "elsewhere") / "model") == ["failed"]


def test_the_large_base_is_downloaded_only_by_name(cli, monkeypatch):
    monkeypatch.setattr("closeread.cli.setup.fetch", lambda model: None)
    status, usual, _ = cli("download")
    assert (status, usual.splitlines()[:2]) == (0, ["temporal: ready", "choice: ready"])
    assert "large" not in usual
    assert cli("download", "temporal-large")[1] == "temporal-large: ready\n"
