"""The exported graphs against torch, at lengths far from the one that was traced."""

import numpy as np
import pytest
import tiny

from closeread import TemporalReader
from closeread.choice.cloze import Cloze
from closeread.runtime.engine import Hardware, open_engine, usable_cores
from closeread.runtime.filling import quantise
from closeread.runtime.folder import ModelFolder
from closeread.training.run import train

TEXTS = ["Fell", "They failed. Then we left.", "They failed and the crew xylophoned. " * 6]


def assert_engines_agree(folder, inputs):
    model = ModelFolder.open(folder)
    reference = open_engine(model, Hardware(device="torch"))
    for precision, tolerance in (("fp32", 1e-3), ("int8", 0.25)):
        engine = open_engine(model, Hardware(precision=precision))
        for one in inputs:
            ours, theirs = engine(one), reference(one)
            assert ours.keys() == theirs.keys()
            for name, exact in theirs.items():
                scale = max(float(np.abs(exact[exact > -1e3]).max()), 1)
                assert ours[name] == pytest.approx(exact, abs=tolerance * scale), (precision, name)


def temporal_inputs(folder, counts):
    encoding = TemporalReader.load(folder).scanner.encoding
    asked = [encoding.question(q) for q in ["What", "What happened after they failed?"] * 9]
    windows = [encoding.windows(encoding.vocabulary.tokenize(text))[0] for text in TEXTS]
    return [encoding.reading(w, asked[-n:]).inputs() for w in windows for n in counts]


def test_default_temporal_graph(temporal_model):
    assert_engines_agree(temporal_model, temporal_inputs(temporal_model, [1, 18]))


@pytest.mark.parametrize("recipe", ["temporal-paper", "temporal-rules", "temporal-baseline"])
def test_joint_temporal_graphs(recipe, bert, temporal_data, tmp_path):
    quick = tiny.QUICK | {"encoder": str(bert), "epochs": 1}
    train(recipe, train=[temporal_data], dev=[temporal_data], out=tmp_path, overrides=quick)
    assert_engines_agree(tmp_path, temporal_inputs(tmp_path, [1]))


def test_cloze_graph(choice_model):
    vocabulary = ModelFolder.open(choice_model).base.vocabulary
    cloze = Cloze(vocabulary, "It was ___.", [*tiny.COLOURS, "a very odd door"], "")
    windows = [vocabulary.tokenize(text).ids for text in TEXTS]
    assert_engines_agree(choice_model, [f.inputs() for w in windows for f in cloze.fillings(w)])


def test_graphs_hold_no_weights_and_no_path(temporal_model):
    for graph in temporal_model.glob("*.onnx"):
        assert b".py" not in graph.read_bytes()
        assert graph.stat().st_size < 200_000


def test_int8_weights_cannot_saturate_sixteen_bit_sums():
    weight = np.random.default_rng(0).normal(size=(5, 8)).astype(np.float32)
    centre, gain = np.full(8, 2, np.float32), np.linspace(0.5, 2, 8, dtype=np.float32)
    levels, scales, bias = quantise(weight, np.ones(5, np.float32), centre, gain)
    assert 2 * 255 * int(np.abs(levels).max()) < 2**15
    rows = np.arange(8, dtype=np.float32) / 4
    assert ((rows - centre) * gain) @ levels * scales + bias == pytest.approx(
        rows @ weight.T + 1, abs=0.1
    )


@pytest.mark.parametrize(("quota", "limited"), [("50000 100000", True), ("max 100000", False)])
def test_threads_respect_a_containers_quota(tmp_path, monkeypatch, quota, limited):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(16)), raising=False)
    (tmp_path / "cpu.max").write_text(quota + "\n")
    assert usable_cores(tmp_path) == (1 if limited else 16)
