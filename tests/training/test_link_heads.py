import warnings
from dataclasses import replace

import numpy as np
import pytest
import tiny

from closeread import InputError, ModelError, TemporalReader
from closeread.datasets.case_passages import passages_of
from closeread.datasets.examples import Links
from closeread.errors import CloseReadWarning
from closeread.runtime.folder import ModelFolder
from closeread.temporal.analysis import affinity
from closeread.training.run import train


@pytest.fixture
def case(tmp_path):
    return tiny.write_rows(tmp_path / "case.jsonl", tiny.labelled_case())


def run(recipe, data, dev=None, **overrides):
    out = data.parent / "out"
    overrides = {"export": False, "int8": False, "epochs": 1, "window_tokens": 64} | overrides
    return out, train(recipe, train=[data], dev=[dev or data], out=out, overrides=overrides).scores


def test_link_heads_learn_a_case_and_read_it_back_in_torch(case, roberta):
    quick = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "link_heads": True}
    quick |= {"interaction_layers": 2, "frozen_layers": 0, "event_weight": 3}
    out, scores = run("temporal", case, **quick | {"batch_size": 1, "labelled_repeats": 50})
    names = ("key", "same", "times", "order", "names", "unreal")
    assert {name: scores[name] for name in names} == dict.fromkeys(names, 100)

    assert not list(out.glob("graph*"))
    with pytest.raises(ModelError, match="no int8 graph: use --device torch"):
        TemporalReader.load(out)
    text = tiny.labelled_case()["documents"][0]["text"]
    scanner = TemporalReader.load(out, device="torch").scanner
    found = scanner.scan(text).analysis()
    events = np.flatnonzero(found.scores > 0.5)
    words = np.array([found.events[n].text for n in events])
    assert words.tolist() == ["failed", "called", "left", "fell", "pay"]
    assert words[found.keys[events] > 0].tolist() == ["failed", "left", "fell"]
    assert found.time_words[events[0], 0] == text.index("9")
    vectors = found.identities[events]
    assert words[affinity(vectors, vectors[:1])[:, 0] > 0].tolist() == ["failed", "fell"]


def test_a_model_without_link_heads_gains_them_and_keeps_its_answers(
    case, temporal_model, temporal_data
):
    before = ModelFolder.open(temporal_model).weights()
    given = {"start_from": str(temporal_model), "link_heads": True, "learning_rate": 1e-9}
    with warnings.catch_warnings(action="error", category=CloseReadWarning):
        out, scores = run("temporal-finetune", case, temporal_data, **given, head_learning_rate=0)
    after = ModelFolder.open(out).weights()
    assert {name.partition(".")[0] for name in after.keys() - before.keys()} == {"links"}
    assert all(np.allclose(after[name], before[name], atol=1e-6) for name in before)
    assert scores["f1"] == 100


def test_a_model_that_gains_passage_layers_averages_only_what_lies_above(case, roberta, tmp_path):
    quick = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "interaction_layers": 2}
    first, _ = run("temporal", case, **quick | {"frozen_layers": 0, "link_heads": True})
    start = str(first.rename(tmp_path / "first"))
    given = {"start_from": start, "passage_layers": 1, "frozen_layers": 0}
    found = []
    for share in (0, 0.5):
        out, _ = run("temporal-linked", case, **quick | given, start_share=share)
        found.append(ModelFolder.open(out.rename(tmp_path / str(share))).weights())
    added = found[0].keys() - ModelFolder.open(tmp_path / "first").weights()
    assert {name.partition(".")[0] for name in added} == {"midway_projection"}
    averaged = [name for name in found[0] if not np.array_equal(*(one[name] for one in found))]
    assert any(name.startswith("encoder.layers.1.") for name in averaged)
    assert not any(name.startswith(("encoder.layers.0.", "order.")) for name in averaged)


def test_training_for_questions_only_leaves_the_chronology_as_it_was(case, roberta, tmp_path):
    quick = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "interaction_layers": 2}
    quick |= {"frozen_layers": 0, "passage_layers": 1}
    first, _ = run("temporal", case, **quick, link_heads=True)
    start = first.rename(tmp_path / "first")
    out, _ = run("temporal-questions", case, **quick, start_from=str(start), pack_weights=False)

    before, after = (ModelFolder.open(folder).weights() for folder in (start, out))
    assert after.keys() == before.keys()
    changed = [name for name in before if not np.array_equal(before[name], after[name])]
    assert any(name.startswith("encoder.layers.1.") for name in changed)
    assert any(name.startswith("interaction.") for name in changed)
    text = tiny.labelled_case()["documents"][0]["text"]
    old, new = (
        TemporalReader.load(folder, device="torch").scanner.scan(text).analysis()
        for folder in (start, out)
    )
    for name in ("scores", "statuses", "order", "keys", "identities"):
        assert getattr(old, name).size
        assert np.array_equal(getattr(old, name), getattr(new, name)), name


def test_questions_only_needs_a_model_whose_passage_is_read_apart(case, temporal_model):
    with pytest.raises(InputError, match="needs a start_from model with passage_layers"):
        run("temporal-finetune", case, start_from=str(temporal_model), questions_only=True)


def test_new_link_heads_are_not_averaged_with_their_random_start(case, temporal_model, tmp_path):
    given = {"start_from": str(temporal_model), "link_heads": True, "head_learning_rate": 0.01}
    found = []
    for share in (0, 0.5):
        out, _ = run("temporal-finetune", case, **given, start_share=share)
        found.append(ModelFolder.open(out.rename(tmp_path / str(share))).weights())
    assert np.array_equal(*(one["links.key.weight"] for one in found))
    assert not np.array_equal(*(one["status.weight"] for one in found))


def test_links_that_the_network_cannot_learn_are_named(case, temporal_model):
    with pytest.warns(CloseReadWarning, match="1 of the training passages.*link_heads=true"):
        run("temporal-finetune", case, start_from=str(temporal_model))


def test_validation_with_nothing_to_score_says_so(case, temporal_model, monkeypatch):
    def only_key_marks(labelled):
        (passage,) = passages_of(labelled)
        return [replace(passage, marked=(), links=Links(key=passage.links.key))]

    monkeypatch.setattr("closeread.training.data.passages_of", only_key_marks)
    with pytest.warns(CloseReadWarning) as caught:
        _, scores = run("temporal-finetune", case, start_from=str(temporal_model))
    assert scores == {"f1": 0}
    assert "no label that this network can be scored on" in str(caught[-1].message)
