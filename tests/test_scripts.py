"""What the set-up scripts ask of pip. Nothing is installed."""

import os
import runpy
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[1] / "scripts"


@pytest.fixture
def set_up(tmp_path, monkeypatch):
    """Runs the tests' set-up in an empty checkout, and gives what each command ended with."""
    monkeypatch.syspath_prepend(SCRIPTS)
    monkeypatch.setattr("environments.ROOT", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    os.utime(tmp_path / "pyproject.toml", (0, 0))
    (tmp_path / ".venv").mkdir()

    def run(failing=None):
        asked = []

        def call(command, **_):
            asked.append(command[-1].removeprefix(str(tmp_path)).lstrip(os.sep))
            return int(asked[-1] == failing)

        monkeypatch.setattr("subprocess.call", call)
        runpy.run_path(str(SCRIPTS / "install-dev"))
        return asked

    return run


@pytest.mark.parametrize("failing", [None, "torch==2.13.0"])
def test_the_tested_torch_comes_first_but_is_not_insisted_on(set_up, failing):
    assert set_up(failing) == [".venv", "torch==2.13.0", "[dev]"]
    assert set_up() == []


def test_a_failed_install_is_tried_again(set_up):
    with pytest.raises(SystemExit):
        set_up(failing="[dev]")
    assert set_up()[-1] == "[dev]"
