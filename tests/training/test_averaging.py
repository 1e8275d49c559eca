"""The large model's second stage, and the script that averages its runs."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import tiny

from closeread import TemporalReader
from closeread.runtime.folder import ModelFolder
from closeread.training.run import train

SCRIPT = Path(__file__).parents[2] / "scripts" / "average_models.py"


def average(*runs, out):
    command = [sys.executable, SCRIPT, *runs, "--out", out]
    return subprocess.run(command, capture_output=True, text=True)


def test_two_runs_give_their_mean(temporal_model, temporal_data, tmp_path, no_export):
    runs = [tmp_path / "slow", tmp_path / "fast"]
    for out, rate in zip(runs, (1e-3, 1e-2), strict=True):
        own = {"start_from": str(temporal_model), "epochs": 1, "head_learning_rate": rate}
        overrides = tiny.QUICK_TEMPORAL | own | {"kept_layers": 0}
        files = {"train": [temporal_data], "dev": [temporal_data], "out": out}
        train("temporal-large-further", overrides=overrides, **files)
    assert average(*runs, out=tmp_path / "mean").returncode == 0

    slow, fast, mean = (ModelFolder.open(one).weights() for one in (*runs, tmp_path / "mean"))
    assert mean.keys() == slow.keys()
    assert max(np.abs(slow[name] - fast[name]).max() for name in slow) > 0.005
    for name, values in mean.items():
        np.testing.assert_allclose(values, (slow[name] + fast[name]) / 2, rtol=2e-3, atol=2e-3)
    assert TemporalReader.load(tmp_path / "mean", device="torch").timeline("It fell.").documents


def test_other_networks_and_an_existing_folder_are_refused(temporal_model, choice_model, tmp_path):
    refused = average(temporal_model, choice_model, out=tmp_path / "mean")
    assert f"{choice_model} has another network" in refused.stderr
    assert not (tmp_path / "mean").exists()
    assert "exists already" in average(temporal_model, temporal_model, out=tmp_path).stderr
