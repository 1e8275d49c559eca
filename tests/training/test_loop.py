import json
import socket
import subprocess
import sys
import time

import numpy as np
import pytest
import tiny
from filelock import FileLock
from safetensors.numpy import load_file

from closeread import InputError
from closeread.training.run import train
from closeread.training.split import hold_out
from closeread.training.whole import WholeItemTask

GATED = {"embedding_size": 8, "hidden_size": 4, "batch_size": 2, "epochs": 2}


def last_weights(out):
    stored = load_file(out / "training" / "checkpoint.safetensors")
    return np.concatenate([v.ravel() for k, v in sorted(stored.items()) if k.startswith("weights")])


def run(data, out, recipe="choice-gated", base=GATED, **overrides):
    return train(recipe, train=[data], dev=[data], out=out, overrides=base | overrides)


def arguments(data, out, **overrides):
    settings = [f"{key}={value}" for key, value in (GATED | overrides).items()]
    files = ["--train", str(data), "--dev", str(data), "--out", str(out)]
    return ["-m", "closeread", "train", "choice-gated", *files, "--set", *settings]


def test_after_kill_9_the_same_command_ends_as_if_never_stopped(choice_data, tmp_path, cli):
    killed, settings = tmp_path / "killed", {"epochs": 12, "checkpoint_seconds": 0}
    command = arguments(choice_data, killed, **settings)
    with subprocess.Popen([sys.executable, *command], stderr=subprocess.DEVNULL) as process:
        while not (killed / "training" / "best.safetensors").exists():
            assert process.poll() is None
            time.sleep(0.005)
        process.kill()
    assert not (killed / "closeread.json").exists()
    status, _, errors = cli(*command[2:])
    assert (status, "Resuming at step" in errors) == (0, True)
    run(choice_data, tmp_path / "whole", **settings)
    assert np.array_equal(last_weights(killed), last_weights(tmp_path / "whole"))


def test_a_time_limit_writes_a_model_and_the_run_goes_on(
    roberta, temporal_data, tmp_path, no_export
):
    quick = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "epochs": 3, "dropout": 0.1}
    assert not run(
        temporal_data, tmp_path / "a", "temporal", quick, time_limit_minutes=1e-9
    ).finished
    assert (tmp_path / "a" / "closeread.json").is_file()
    for name in "ab":
        assert run(temporal_data, tmp_path / name, "temporal", quick).finished
    assert np.array_equal(last_weights(tmp_path / "a"), last_weights(tmp_path / "b"))


def test_workers_change_nothing_that_is_learned_even_across_a_stop(
    temporal_model, temporal_data, tmp_path
):
    """With every random draw that preparing a step makes."""
    case = tiny.labelled_case()
    files = [temporal_data, tiny.write_rows(tmp_path / "case.jsonl", case)]
    given = {"start_from": str(temporal_model), "teacher_models": str(temporal_model)}
    given |= {"link_heads": True, "excerpts": 1, "partners_from": "data", "dropout": 0.1}
    given |= {"epochs": 2, "batch_size": 2, "int8": False, "export": False, "window_tokens": 64}

    def finishes(name, **more):
        out, overrides = tmp_path / name, given | more
        return train("temporal-finetune", train=files, dev=files, out=out, overrides=overrides)

    assert finishes("alone").finished
    assert not finishes("helped", workers=1, time_limit_minutes=1e-9).finished
    assert finishes("helped", workers=1).finished
    assert np.array_equal(last_weights(tmp_path / "alone"), last_weights(tmp_path / "helped"))


def test_where_a_run_stopped_has_no_part_in_which_model_it_ends_with(
    choice_data, tmp_path, monkeypatch
):
    scores = iter([90, 20, 10])
    monkeypatch.setattr(WholeItemTask, "validate", lambda _: {"f1": next(scores)})
    assert run(choice_data, tmp_path, time_limit_minutes=1e-9).scores == {"f1": 90}
    assert run(choice_data, tmp_path).scores == {"f1": 20}


def test_accumulation_and_two_processes_equal_one_larger_batch(choice_data, tmp_path):
    run(choice_data, tmp_path / "one", batch_size=4, dropout=0.0)
    run(choice_data, tmp_path / "accumulated", accumulation=2, dropout=0.0)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    launch = ["-m", "accelerate.commands.launch", "--multi_gpu", "--num_processes", "2"]
    launch += ["--main_process_ip", "127.0.0.1", "--main_process_port", str(port)]
    command = arguments(choice_data, tmp_path / "two", dropout=0.0, device="cpu")
    subprocess.run([sys.executable, *launch, *command], check=True, timeout=300)
    identity = json.loads((tmp_path / "two" / "training" / "run.json").read_text())["identity"]
    assert identity["processes"] == 2
    for other in ("accumulated", "two"):
        assert last_weights(tmp_path / other) == pytest.approx(
            last_weights(tmp_path / "one"), abs=2e-4
        )


def test_the_seed_decides_the_weights(choice_data, tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        run(choice_data, tmp_path / name, seed=seed, epochs=1)
    assert np.array_equal(last_weights(tmp_path / "a"), last_weights(tmp_path / "b"))
    assert not np.array_equal(last_weights(tmp_path / "a"), last_weights(tmp_path / "c"))


def test_resuming_with_other_data_or_settings_is_refused_by_name(tmp_path):
    data, out = tiny.write_choice(tmp_path / "items.jsonl"), tmp_path / "out"
    run(data, out, epochs=1)
    weights = last_weights(out)
    with pytest.raises(InputError, match=r"learning_rate was 0\.001 and is now 0\.5"):
        run(data, out, epochs=1, learning_rate=0.5)
    with pytest.raises(InputError, match=r"the train files differ in items\.jsonl"):
        run(tiny.write_choice(data, count=6), out, epochs=1)
    with FileLock(out / "training" / "lock"), pytest.raises(InputError, match="another process"):
        run(tiny.write_choice(data), out, epochs=1)
    assert np.array_equal(last_weights(out), weights)


def test_a_folder_with_other_things_in_it_is_left_alone(choice_data, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="not empty"):
        run(choice_data, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["README.md"]


def test_cached_layers_give_the_same_losses(roberta, temporal_data, tmp_path, no_export):
    quick = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "epochs": 3}
    cache = tmp_path / "cache"
    run(temporal_data, tmp_path / "a", "temporal", quick, cache_folder=str(cache))
    run(temporal_data, tmp_path / "b", "temporal", quick, cache_frozen_layers=False)
    assert len(list(cache.iterdir())) == 6
    logs = [(tmp_path / name / "metrics.jsonl").read_text().splitlines() for name in "ab"]
    cached, plain = (json.loads(log[-1])["losses"] for log in logs)
    assert cached == pytest.approx(plain, rel=0.01)
    assert {"answer", "attention", "contrastive"} <= {k for k, loss in plain.items() if loss > 0}


def test_examples_that_share_a_sentence_are_held_out_together():
    examples = [(f"s{n}", f"s{n + 1}") for n in range(300) if n % 3]
    kept, held = hold_out(examples, 0.2, lambda example: example)
    assert (len(kept), len(held)) == (160, 40)
    assert not {s for one in kept for s in one} & {s for one in held for s in one}
