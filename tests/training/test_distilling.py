import random
from dataclasses import replace

import pytest
import tiny
import torch

from closeread import InputError, ModelError
from closeread.datasets.examples import TemporalPassage
from closeread.encoder.network import Batch
from closeread.runtime.base import Base
from closeread.runtime.folder import ModelFolder
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.settings import TemporalSettings
from closeread.training.distilling import OpenQuestions, Teachers, teacher_losses
from closeread.training.objective import Placed, encoded, run_heads
from closeread.training.padding import padded_step
from closeread.training.run import train
from closeread.training.temporal import TemporalTask
from closeread.training.units import units_of

LONG = "They failed. We called. They started. We paid. It fell. They left."
CPU = torch.device("cpu")


def encoding_on(folder, kind="shared"):
    vocabulary = Base.find(str(folder), None).vocabulary
    return TemporalEncoding(vocabulary, TemporalSettings(encoding=kind), 256)


def learn(recipe, files, out, **overrides):
    quick = {"export": False, "int8": False, "epochs": 1, "window_tokens": 64}
    return train(recipe, train=files, dev=files[:1], out=out, overrides=quick | overrides)


@pytest.fixture(scope="module")
def linked(tmp_path_factory, temporal_model):
    """The tiny temporal model, moved a little, and with link heads."""
    folder = tmp_path_factory.mktemp("linked")
    case = tiny.write_rows(folder / "case.jsonl", tiny.labelled_case())
    given = {"start_from": str(temporal_model), "link_heads": True, "head_learning_rate": 0.02}
    learn("temporal-finetune", [case], folder / "out", **given)
    return folder / "out"


def test_a_student_moves_to_its_teacher_on_unlabelled_text(
    temporal_model, linked, roberta, tmp_path
):
    """Labels alone, which are of another text, do not bring it there."""
    texts = tiny.write_rows(tmp_path / "texts.jsonl", {"text": LONG})
    files = [tiny.write_temporal(tmp_path / "one.json", count=1), texts]
    given = {"start_from": str(temporal_model), "teacher_models": str(linked), "epochs": 20}
    given |= {"learning_rate": 2e-3, "head_learning_rate": 2e-3, "teacher_questions": 3}
    # A rule that never answers, so that validation prefers no earlier weights.
    given |= {"threshold": 1, "no_answer_threshold": 0}
    (wanted,) = taught([linked], roberta)[3]
    distances = []
    for weight in (0, 5):
        learn("temporal-finetune", files, tmp_path / str(weight), **given, teacher_weight=weight)
        (found,) = taught([tmp_path / str(weight)], roberta)[3]
        distances.append({k: float((found[k] - wanted[k])[0].abs().mean()) for k in found})
    alone, with_teacher = distances
    for name in ("answers", "no_answer", "anchors", "statuses", "order"):
        assert with_teacher[name] < alone[name] / 2, name


def taught(names, roberta):
    encoding = encoding_on(roberta)
    (unit,) = units_of(TemporalPassage(id="p", text=LONG), encoding)
    asking = unit.asking([encoding.question("What happened after we called?")])
    step = padded_step([asking, unit.excerpt(encoding, random.Random(0))], 2, encoding, None)
    batch, placed = Batch.of_grids(step.grids, CPU), Placed.of(step, CPU)
    teachers = Teachers(", ".join(map(str, names)), encoding)
    return teachers.networks[0], batch, placed, teachers.label(batch, placed)


def test_every_loss_is_least_where_the_student_is_its_teacher(linked, roberta):
    network, batch, placed, labels = taught([linked], roberta)
    (outputs,) = run_heads(network, encoded(network, batch), placed)

    def slopes(noise):
        moved = {k: (v + noise * torch.randn_like(v)).requires_grad_() for k, v in outputs.items()}
        found = {}
        for name, loss in teacher_losses(placed, [moved], labels).items():
            gradients = torch.autograd.grad(loss, list(moved.values()), materialize_grads=True)
            found[name] = max(float(one.abs().max()) for one in gradients)
        return found

    at_teacher, elsewhere = slopes(0), slopes(1)
    heads = {"event", "answer", "status", "order", "anchor", "no_answer", "key", "time", "same"}
    assert set(at_teacher) == heads
    assert all(at_teacher[name] < 1e-5 < elsewhere[name] for name in heads)


def test_teachers_are_averaged_where_they_have_the_same_heads(linked, temporal_model, roberta):
    (first,), (second,), (both,) = (
        taught(names, roberta)[3]
        for names in ([linked], [temporal_model], [linked, temporal_model])
    )
    for name in second:
        torch.testing.assert_close(both[name], (first[name] + second[name]) / 2)
    assert not torch.allclose(first["answers"], second["answers"], atol=0.01)
    assert all(torch.equal(both[name], first[name]) for name in ("key", "times", "identities"))


def test_open_questions_put_the_passages_events_into_the_datas_wordings(roberta):
    encoding = encoding_on(roberta)
    wordings = ["What followed the storm?", "What will happen in the future?", "Who won?"]
    asker = OpenQuestions(map(encoding.question, wordings), encoding)
    (unit,) = units_of(TemporalPassage(id="p", text="They failed. The door is red."), encoding)
    asked = [one.parsed.text for one in asker.about(unit, 20, random.Random(0))]
    assert sorted(asked) == ["What followed They failed?", "What will happen in the future?"]
    assert OpenQuestions([], encoding).about(unit, 20, random.Random(0)) == []
    long = replace(unit, passage=replace(unit.passage, text="They failed" + "z" * 60))
    assert all("z" not in one.parsed.text for one in asker.about(long, 20, random.Random(0)))


def test_excerpts_are_two_sentences_drawn_anew_and_without_labels(
    temporal_model, tmp_path, monkeypatch
):
    seen = []
    forward = TemporalTask.forward

    def watched(task, step, rng):
        (group,) = step.groups
        seen.append((step.sequences[0].ids.tolist(), bool(group.labels["event_weights"].any())))
        return forward(task, step, rng)

    monkeypatch.setattr(TemporalTask, "forward", watched)
    case = tiny.write_rows(tmp_path / "case.jsonl", tiny.labelled_case())
    given = dict.fromkeys(["start_from", "teacher_models"], str(temporal_model))
    given |= {"link_heads": True, "excerpts": 6, "labelled_repeats": 2, "batch_size": 1}
    learn("temporal-finetune", [case], tmp_path / "out", **given)
    assert [labelled for _, labelled in seen].count(True) == 2
    excerpts = [tuple(ids) for ids, labelled in seen if not labelled]
    (stop,) = ModelFolder.open(temporal_model).base.vocabulary.tokenize("red.").ids[-1:]
    assert [ids.count(stop) for ids in excerpts] == [2] * 6
    assert len(set(excerpts)) > 1


def test_a_teacher_that_cannot_read_the_students_input_is_refused(
    temporal_model, roberta, bert, tmp_path
):
    with pytest.raises(InputError, match="need shared encoding"):
        Teachers(str(temporal_model), encoding_on(roberta, "joint"))
    with pytest.raises(InputError, match="has another tokenizer"):
        Teachers(str(temporal_model), encoding_on(bert))
    with pytest.raises(ModelError, match="nowhere"):
        Teachers(f"{temporal_model},{tmp_path / 'nowhere'}", encoding_on(roberta))


def test_the_distilling_recipes_follow_one_another(
    temporal_model, temporal_data, roberta, tmp_path
):
    files = [temporal_data, tiny.write_rows(tmp_path / "case.jsonl", tiny.labelled_case())]
    small = {"encoder": str(roberta), "width": 32, "adapter_rank": 4, "kept_layers": 2}
    small["passage_layers"] = 0
    teacher = str(tmp_path / "temporal-teacher")
    steps = {
        "temporal-teacher": {"heads_from": str(temporal_model)},
        "temporal-distilled": {"teacher_models": teacher, "heads_from": teacher, "kept_layers": 1},
        "temporal-large-distilled": {"teacher_models": teacher, "start_from": teacher},
    }
    for recipe, given in steps.items():
        scores = learn(recipe, files, tmp_path / recipe, **small | given).scores
        assert scores["f1"] == 100, recipe  # after one step, since the heads are taken over
        assert "links.key.weight" in ModelFolder.open(tmp_path / recipe).weights()
