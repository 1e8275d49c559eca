"""Every shipped recipe learns a tiny set, and its folder then gives those answers."""

import json

import numpy as np
import pytest
import tiny

from closeread import ChoiceReader, InputError, TemporalReader
from closeread.runtime.folder import ModelFolder
from closeread.training.recipe import read_recipe, recipe_names
from closeread.training.run import train
from closeread.training.temporal import TemporalTask

PAPER = [
    name
    for name in recipe_names()
    if name.startswith("temporal-") and not read_recipe(name).keys() & {"width", "start_from"}
]


def learn(recipe, data, out, **overrides):
    return train(recipe, train=[data], dev=[data], out=out, overrides=overrides).scores["f1"]


@pytest.mark.parametrize("recipe", PAPER)
def test_temporal_paper_recipes(recipe, roberta, bert, temporal_data, tmp_path, no_export):
    encoder = bert if recipe == "temporal-paper" else roberta
    quick = tiny.QUICK | {"encoder": str(encoder), "epochs": 20, "dropout": 0.1}
    assert learn(recipe, temporal_data, tmp_path, **quick) == 100
    reader = TemporalReader.load(tmp_path, device="torch")
    answer = reader.ask("They failed. Then we left.", "What happened before we left?")
    assert [event.text for event in answer.events] == ["failed"]


@pytest.mark.parametrize("recipe", ["choice-longformer", "choice-bert", "choice-gated"])
def test_choice_paper_recipes(recipe, roberta, bert, choice_data, tmp_path):
    if recipe == "choice-gated":
        quick = {"embedding_size": 16, "hidden_size": 8, "dropout": 0.0, "learning_rate": 2e-2}
    else:
        quick = tiny.QUICK | {"encoder": str(bert if recipe == "choice-bert" else roberta)}
    assert learn(recipe, choice_data, tmp_path, **quick | {"epochs": 60, "batch_size": 8}) == 100
    row = json.loads(choice_data.read_text().splitlines()[2])
    choice = ChoiceReader.load(tmp_path).choose(
        row["article"], row["question"], [*tiny.COLOURS, "wall"]
    )
    assert choice.answer == "blue"


def test_default_recipes(temporal_model, choice_model):
    for folder in (temporal_model, choice_model):
        log = [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]
        scores = [row["validation"]["f1"] for row in log if "validation" in row]
        assert scores[0] < max(scores) == 100
        assert "| 100.0 |" in (folder / "README.md").read_text()


@pytest.mark.parametrize("kind", ["temporal", "choice"])
def test_fine_tuning_starts_from_the_models_weights(kind, request, tmp_path, no_export):
    start, data = (request.getfixturevalue(f"{kind}_{part}") for part in ("model", "data"))
    quick = {"start_from": str(start), "epochs": 1, "int8": False}
    assert learn(f"{kind}-finetune", data, tmp_path, **quick) == 100
    before, after = (ModelFolder.open(folder).weights() for folder in (start, tmp_path))
    assert 0 < max(np.abs(after[name] - before[name]).max() for name in before) < 0.01


def test_longformer_trains_on_real_recam_rows(data_set, roberta, tmp_path):
    rows = data_set("recam/task1-trial.jsonl").read_text().splitlines()[:3]
    data = tmp_path / "rows.jsonl"
    data.write_text("\n".join(rows))
    quick = tiny.QUICK | {"encoder": str(roberta), "epochs": 12, "attention_window": 64}
    assert learn("choice-longformer", data, tmp_path / "out", **quick) == 100


def test_an_item_too_long_to_read_is_named_before_training_starts(roberta, choice_data, tmp_path):
    with pytest.raises(InputError, match=r"item .*leaves no room for the document"):
        learn("choice-bert", choice_data, tmp_path / "out", encoder=str(roberta), max_tokens=16)
    assert not (tmp_path / "out").exists()


def test_glove_vectors_are_loaded_also_for_common_words_not_in_the_data(choice_data, tmp_path):
    path = tmp_path / "glove.txt"
    path.write_text("zebra 1 2\n. . . 5 6\nred 3 4\nrare 7 8\n")
    quick = {"vectors": str(path), "common_vectors": 2, "hidden_size": 2, "epochs": 1}
    learn("choice-gated", choice_data, tmp_path / "a", **quick, embedding_size=2, learning_rate=0)
    words = json.loads((tmp_path / "a" / "words.json").read_text())
    table = ModelFolder.open(tmp_path / "a").weights()["embeddings.weight"]
    assert [table[1 + words.index(w)].tolist() for w in ("zebra", "red")] == [[1, 2], [3, 4]]
    assert "rare" not in words
    with pytest.raises(InputError, match="line 1 has 2 numbers, but embedding_size is 3"):
        learn("choice-gated", choice_data, tmp_path / "b", **quick, embedding_size=3)


@pytest.mark.parametrize(
    ("overrides", "message"),
    [
        ({"epoch": 3}, "did you mean epochs"),
        ({"epochs": "many"}, "epochs must be a whole number"),
        ({"batch_size": 0}, "at least 1"),
        ({"encoding": "both"}, "one of joint, shared"),
        ({"frozen_layers": 9}, "has 2 layers"),
        ({"kept_layers": 3}, "kept_layers is 3, but .* has 2 layers"),
    ],
)
def test_bad_settings_are_named_and_leave_no_folder(
    overrides, message, roberta, temporal_data, tmp_path
):
    with pytest.raises(InputError, match=message):
        learn("temporal", temporal_data, tmp_path / "out", encoder=str(roberta), **overrides)
    assert not (tmp_path / "out").exists()


def test_data_of_the_other_reader_is_refused(choice_data, tmp_path):
    with pytest.raises(InputError, match=r"choice\.jsonl: this recipe trains on temporal"):
        learn("temporal", choice_data, tmp_path)


def test_partners_from_the_batch_include_negatives(
    roberta, temporal_data, tmp_path, no_export, monkeypatch
):
    batches = []
    prepare = TemporalTask.prepare

    def watched(task, indices, rng):
        batches.append({task.units[index].passage.id for index in indices})
        return prepare(task, indices, rng)

    monkeypatch.setattr(TemporalTask, "prepare", watched)
    quick = tiny.QUICK | {"encoder": str(roberta), "epochs": 1, "batch_size": 3}
    learn("temporal-paper", temporal_data, tmp_path, **quick, partners_from="batch")
    assert [len(passages) for passages in batches] == [1] * 6


def test_only_the_questions_on_one_event_stay_together(
    roberta, temporal_data, tmp_path, no_export, monkeypatch
):
    events, groups = [], TemporalTask.groups

    def watched(task):
        found = groups(task)
        events.extend([task.units[index].signatures[0].event for index in one] for one in found)
        return found

    monkeypatch.setattr(TemporalTask, "groups", watched)
    quick = tiny.QUICK | {"encoder": str(roberta), "epochs": 1}
    learn("temporal-paper", temporal_data, tmp_path, **quick, partners_from="event")
    assert all(len(set(group)) == 1 for group in events)
    assert len({group[0] for group in events}) == len(events) > 6
    assert max(map(len, events)) > 1
