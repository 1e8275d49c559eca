import numpy as np
import pytest
import tiny

from closeread import InputError
from closeread.arrays import logit
from closeread.runtime.folder import ModelFolder
from closeread.temporal.decision import Decision
from closeread.training.run import train
from closeread.training.tuning import (
    Answered,
    scores_under,
    with_best_temperature,
    with_best_thresholds,
)


def test_overconfident_scores_are_brought_to_the_share_that_is_right():
    rows = [
        Answered(np.array([0.9, 0.0]), np.ones(2), 0.0, [{int(number % 4 == 0)}])
        for number in range(40)
    ]
    decision = with_best_temperature(Decision(), rows)
    assert decision.temperature == 2
    assert decision.scores(np.log(np.array([9.0]))) == pytest.approx([0.75])


def test_a_word_returned_under_the_threshold_is_scored_as_one_at_it():
    decision, chances = Decision(threshold=0.6), np.array([0.3, 0.1])
    assert decision.choose(chances, np.ones(2), 0.1).tolist() == [True, False]
    assert decision.scores(logit(np.array([0.3, 0.8]))) == pytest.approx([0.6, 0.8])


def test_thresholds_are_chosen_for_the_scores():
    rows = [
        Answered(np.array([0.9, 0.52]), np.ones(2), 0.0, [{0}]),
        Answered(np.array([0.7, 0.0]), np.ones(2), 0.28, [set()]),
    ]
    assert scores_under(Decision(), rows)["em"] == 0
    assert scores_under(with_best_thresholds(Decision(), rows), rows) == {"f1": 100, "em": 100}


@pytest.mark.usefixtures("no_export")
def test_a_share_of_the_starting_weights_is_kept(temporal_model, temporal_data, tmp_path):
    def weights(share):
        overrides = tiny.QUICK | {"start_from": str(temporal_model), "start_share": share}
        out = tmp_path / str(share)
        files = {"train": [temporal_data], "dev": [temporal_data], "out": out}
        train("temporal-finetune", overrides=overrides | {"epochs": 2}, **files)
        return ModelFolder.open(out).weights()["event.weight"].astype(float)

    start, trained = ModelFolder.open(temporal_model).weights()["event.weight"], weights(0.0)
    assert np.abs(trained - start).max() > 3e-3
    assert weights(0.75) == pytest.approx(0.75 * start + 0.25 * trained, abs=5e-4)


@pytest.mark.usefixtures("no_export")
def test_layers_that_were_frozen_get_adapters_that_start_idle(
    temporal_model, temporal_data, tmp_path
):
    still = {"learning_rate": 0, "head_learning_rate": 0, "epochs": 1, "start_share": 0.5}
    overrides = tiny.QUICK | still | {"start_from": str(temporal_model), "frozen_layers": 0}
    files = {"train": [temporal_data], "dev": [temporal_data], "out": tmp_path}
    assert train("temporal-finetune", overrides=overrides, **files).scores["f1"] == 100
    name = "encoder.layers.0.expand.up"
    assert name not in ModelFolder.open(temporal_model).weights()
    assert not ModelFolder.open(tmp_path).weights()[name].any()


def test_the_starting_model_fixes_the_layers_that_are_kept(temporal_model, temporal_data, tmp_path):
    overrides = {"start_from": str(temporal_model), "kept_layers": 1}
    with pytest.raises(InputError, match="fixes kept_layers as 0"):
        train("temporal-finetune", train=[temporal_data], out=tmp_path, overrides=overrides)


def test_there_must_be_a_model_to_average_with(temporal_data, tmp_path):
    with pytest.raises(InputError, match="set start_from too"):
        train("temporal-taught", train=[temporal_data], out=tmp_path)
