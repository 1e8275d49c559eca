import os
from pathlib import Path

import pytest
import tiny
from filelock import FileLock
from hypothesis import settings

from closeread.telemetry import turn_off_telemetry

turn_off_telemetry()  # Some tests import ONNX Runtime before they import closeread.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Tiny models gain nothing from threads, and one thread keeps runs comparable bit for bit.
os.environ["OMP_NUM_THREADS"] = "1"
_DEFAULT_DATA = Path(__file__).parents[2] / "shared" / "data"
DATA = Path(os.environ.get("CLOSEREAD_DATA") or _DEFAULT_DATA).absolute()


def _made_once(factory, name, make):
    """A path that `make` fills once in a run, however many processes share the tests."""
    root = factory.getbasetemp()
    folder = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "made-once"
    folder.mkdir(exist_ok=True)
    with FileLock(folder / f"{name}.lock"):
        if not (done := folder / f"{name}.done").exists():
            make(folder / name)
            done.touch()
    return folder / name


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CLOSEREAD_CACHE", str(_made_once(tmp_path_factory, "cache", Path.mkdir)))
        patch.delenv("CLOSEREAD_MODELS", raising=False)
        yield


@pytest.fixture(scope="session")
def data_set():
    """Gives a path in the folder of docs/data.md, or skips the test if nothing is there."""

    def find(name):
        if not (DATA / name).exists():
            pytest.skip(f"needs {name} in $CLOSEREAD_DATA; see docs/data.md")
        return DATA / name

    return find


def _base(factory, kind, **more):
    return _made_once(factory, kind, lambda folder: tiny.make_base(folder, kind, **more))


@pytest.fixture(scope="session")
def roberta(tmp_path_factory):
    return _base(tmp_path_factory, "roberta", type_vocab_size=1)


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return _base(tmp_path_factory, "bert")


@pytest.fixture(scope="session")
def temporal_data(tmp_path_factory):
    return _made_once(tmp_path_factory, "temporal.json", tiny.write_temporal)


@pytest.fixture(scope="session")
def choice_data(tmp_path_factory):
    return _made_once(tmp_path_factory, "choice.jsonl", tiny.write_choice)


def _trained(factory, recipe, data, overrides):
    def make(out):
        from closeread.training.run import train

        train(recipe, train=[data], dev=[data], out=out, overrides=overrides)

    return _made_once(factory, recipe, make)


@pytest.fixture(scope="session")
def temporal_model(tmp_path_factory, roberta, temporal_data):
    overrides = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "epochs": 50}
    return _trained(tmp_path_factory, "temporal", temporal_data, overrides)


@pytest.fixture(scope="session")
def choice_model(tmp_path_factory, roberta, choice_data):
    overrides = tiny.QUICK_CLOZE | {"encoder": str(roberta), "epochs": 90, "batch_size": 8}
    return _trained(tmp_path_factory, "choice", choice_data, overrides)


@pytest.fixture
def no_export(monkeypatch):
    """Exporting takes longer than training a tiny model, and has tests of its own."""
    for module in ("temporal", "cloze"):
        monkeypatch.setattr(f"closeread.training.{module}.export", lambda *_: {})


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, giving its status, output and errors."""
    from closeread.cli.main import main

    def run(*arguments):
        capsys.readouterr()
        status = main([str(argument) for argument in arguments])
        return (status, *capsys.readouterr())

    return run
