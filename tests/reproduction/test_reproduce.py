import json
import shutil
from types import SimpleNamespace

import pytest
import tiny

from closeread.datasets.examples import ChoiceItem
from closeread.datasets.loading import load_examples
from closeread.evaluation.temporal import evaluate_temporal
from closeread.reproduction import runs, tables
from closeread.reproduction.bootstrap import estimate
from closeread.reproduction.plan import read_plan
from closeread.training.recipe import read_recipe
from closeread.training.run import Trained, _resolve


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    for name in ("train.json", "dev.json"):
        tiny.write_temporal(folder / name)
    for name in ("Task_1_train", "Task_1_dev", "task2-trial", "task2-dev", "task3-trial"):
        tiny.write_choice(folder / f"{name}.jsonl")
    return folder


def all_runs(plan):
    systems = [system for table in plan for system in table.systems]
    return {run.name: run for system in systems for trial in system.trials for run in trial}


@pytest.mark.parametrize(
    ("paper", "size", "count"),
    [
        ("temporal", "small", 8),
        ("temporal", "medium", 2),
        ("temporal", "paper", (4 * 2 + 6) * 3 * 3),
        ("choice", "small", 3),
        ("choice", "medium", 2),
        ("choice", "paper", 6),
    ],
)
def test_each_plan_trains_every_system_once_with_valid_settings(data, paper, size, count):
    found = all_runs(read_plan(paper, size, data, {}))
    assert len(found) == count
    for run in found.values():
        values = _resolve(read_recipe(run.recipe), run.settings)[1]
        assert values.items() >= run.settings.items()


def test_the_small_choice_runs_train_on_both_subtasks_and_no_dev_file(data):
    plan = read_plan("choice", "small", data, {})
    names = {path.name for run in all_runs(plan).values() for path in run.train}
    assert names == {"Task_1_train.jsonl", "task2-trial.jsonl"}
    assert [table.test.name for table in plan] == ["Task_1_dev.jsonl", "task2-dev.jsonl"]


def test_a_seed_or_a_rate_that_is_set_replaces_the_grid(data):
    found = all_runs(read_plan("temporal", "paper", data, {"seed": 7, "learning_rate": 1e-3}))
    assert len(found) == 14
    assert {run.settings["seed"] for run in found.values()} == {7}


def test_a_setting_reaches_only_the_systems_that_have_it(data):
    plain, given = (all_runs(read_plan("choice", "small", data, o)) for o in ({}, {"vectors": "v"}))
    assert [given[name].recipe for name in given.keys() - plain.keys()] == ["choice-gated"]


def test_a_time_limit_holds_for_all_runs_together(data, tmp_path, monkeypatch):
    limits = []

    def train(recipe, *, overrides, **_):
        limits.append(overrides["time_limit_minutes"])
        return Trained(scores={"f1": 1}, finished=True)

    monkeypatch.setattr("closeread.training.run.train", train)
    monkeypatch.setattr(tables, "time", SimpleNamespace(monotonic=lambda: 50 * 60 * len(limits)))
    planned = all_runs(read_plan("temporal", "small", data, {}))
    tables._train(list(planned.values()), tmp_path, {"time_limit_minutes": 60})
    assert limits == [60, 10]


def guesses(right, count=400):
    return [{"id": str(n), "index": int(n not in right)} for n in range(count)]


ITEMS = [
    ChoiceItem(id=str(n), passages=("a",), question="q", options=("a", "b"), label=0)
    for n in range(400)
]


def test_an_interval_is_the_binomial_one():
    accuracy = estimate(ITEMS, [guesses(range(200))])["accuracy"]
    assert accuracy.value == 50
    assert accuracy.interval == pytest.approx((45.1, 54.9), abs=0.6)


def test_differences_are_paired():
    first, nested, other = (
        estimate(ITEMS, [guesses(right)])["accuracy"]
        for right in (range(200), range(212), range(188, 400))
    )
    assert [(one - first).value for one in (nested, other)] == pytest.approx([3, 3])
    assert [(one - first).may_be_zero for one in (nested, other)] == [False, True]


def test_seeds_are_averaged():
    assert estimate(ITEMS, [guesses(range(100)), guesses(range(300))])["accuracy"].value == 50


def test_temporal_estimates_equal_the_scorers(data_set):
    passages = load_examples(data_set("torque/dev-reference-gold.json"))
    rows = [
        {"passage_id": passage.id, "question": question.text, "events": []}
        for passage in passages
        for question in passage.questions
    ]
    scores = evaluate_temporal(passages, rows).scores
    for name, found in estimate(passages, [rows]).items():
        assert round(found.value, 2) == scores[name]
        assert found.interval[0] < found.value < found.interval[1]


def test_the_learning_rate_is_chosen_on_validation(data, tmp_path, monkeypatch):
    def train(recipe, *, overrides, **_):
        return Trained(
            scores={"f1": 60 - 1e5 * abs(overrides["learning_rate"] - 5e-5)}, finished=True
        )

    monkeypatch.setattr("closeread.training.run.train", train)
    system = read_plan("temporal", "paper", data, {})[0].systems[0]
    for trial in system.trials:
        assert tables._best_trial(system, tmp_path) is None
        for run in trial:
            runs.RunResults(run, tmp_path).train({})
    assert [run.settings["learning_rate"] for run in tables._best_trial(system, tmp_path)] == [
        5e-5
    ] * 3


def test_a_run_is_trained_scored_and_not_trained_again(cli, data, tmp_path, monkeypatch):
    command = ["reproduce", "choice", "--data", data, "--out", tmp_path / "out"]
    command += ["--only", "choice-gated", "--set", "epochs=2"]
    status, printed, _ = cli(*command, "--json")
    rows = json.loads(printed)[0]["rows"]
    assert (status, ["measured" in row for row in rows]) == (0, [False, False, True])
    model = tmp_path / "out/runs" / rows[2]["runs"][0]
    scores = json.loads(cli("evaluate", data / "Task_1_dev.jsonl", "--model", model, "--json")[1])
    assert rows[2]["measured"]["accuracy"]["value"] == scores["accuracy"]

    monkeypatch.setattr("closeread.training.run.train", None)
    status, printed, _ = cli(*command)
    assert "| Longformer | not run | not run | not run |  | 70.3 / 70.23 / 70.27 |" in printed
    assert f"| Gated-Attention | {scores['accuracy']:.1f} (" in printed

    for hidden in (tmp_path / "out/results").glob("*/.*.closeread"):
        shutil.rmtree(hidden)
    monkeypatch.setattr(runs, "read_recipe", lambda name: read_recipe(name) | {"hops": 2})
    status, again, errors = cli(*command)
    assert (status, again, "earlier form of its recipe" in errors) == (0, printed, True)

    tiny.write_choice(data / "task2-trial.jsonl", count=9)
    status, _, errors = cli(*command)
    assert (status, "trained on other data" in errors) == (2, True)


def test_only_a_run_that_trained_in_int8_predicts_in_it(data, tmp_path, monkeypatch):
    precisions = []

    def predict(dataset, job, path):
        precisions.append(job.precision)
        path.touch()

    monkeypatch.setattr(runs, "run_batch", predict)
    table = read_plan("choice", "small", data, {})[0]
    for device in ("cpu", "cuda"):
        for system in table.systems:
            runs.RunResults(system.trials[0][0], tmp_path / device).predictions(table.test, device)
    assert precisions == ["int8", "int8", *["fp32"] * 4]


def test_a_temporal_table_compares_its_systems(cli, data, bert, tmp_path):
    status, printed, _ = cli(
        *("reproduce", "temporal", "--data", data, "--out", tmp_path / "out", "--json"),
        *("--only", "temporal-baseline", "temporal-paper", "--set", f"encoder={bert}"),
    )
    baseline, full = json.loads(printed)[0]["rows"]
    gap = full["measured"]["f1"]["value"] - baseline["measured"]["f1"]["value"]
    assert (status, full["difference"]["f1"]["value"]) == (0, pytest.approx(gap, abs=0.011))


def test_a_launch_with_several_processes_is_refused(cli, data, tmp_path, monkeypatch):
    monkeypatch.setenv("WORLD_SIZE", "2")
    status, _, errors = cli("reproduce", "choice", "--data", data, "--out", tmp_path / "out")
    assert (status, "one process" in errors) == (2, True)


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--only", "typo"], "--only takes choice-bert"),
        (["--data", "."], "has no file named"),
        (["--device", "gpu"], "device is cpu"),
        (["--set", "epoch=1"], "did you mean epochs"),
    ],
)
def test_bad_arguments(cli, data, tmp_path, more, message):
    status, _, errors = cli("reproduce", "choice", "--data", data, "--out", tmp_path / "o", *more)
    assert (status, message in errors) == (2, True)
