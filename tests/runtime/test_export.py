"""The exported graphs against torch, at lengths far from the one that was traced."""

import shutil

import numpy as np
import onnxruntime
import pytest
import tiny
from onnx import TensorProto, helper, numpy_helper

from closeread import TemporalReader
from closeread.arrays import sigmoid
from closeread.choice import building as choice
from closeread.choice.cloze.encoding import Cloze
from closeread.runtime.engine import ASKED, Hardware, open_engine, usable_cores
from closeread.runtime.filling import quantise
from closeread.runtime.folder import WEIGHTS, ModelFolder
from closeread.temporal import building as temporal
from closeread.temporal.exporting import export_again
from closeread.training.run import train

TEXTS = ["Fell", "They failed. Then we left.", "They failed and the crew xylophoned. " * 6]


def assert_engines_agree(folder, inputs):
    model = ModelFolder.open(folder)
    load_network = (temporal if model.architecture == "temporal" else choice).load_network
    reference = open_engine(model, Hardware(device="torch"), load_network)
    for precision, tolerance in (("fp32", 1e-3), ("int8", 0.25)):
        engine = open_engine(model, Hardware(precision=precision), load_network)
        for one in inputs:
            ours, theirs = engine(one), reference(one)
            assert ours.keys() == theirs.keys()
            if "order" in theirs:  # A graph orders only the words that may be events.
                likely = sigmoid(ours["events"]) >= 0.03
                for outputs in (ours, theirs):
                    outputs["order"] = outputs["order"] * np.outer(likely, likely)[..., None]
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


def test_without_a_question_only_the_passages_outputs_are_computed(temporal_model):
    engine = TemporalReader.load(temporal_model).scanner.engine
    for inputs in temporal_inputs(temporal_model, [2]):
        asked, unasked = engine(inputs), engine({**inputs, ASKED: np.array(False)})
        assert asked["answers"].size
        assert "answers" not in unasked
        for name in ("events", "statuses", "order"):
            assert np.array_equal(asked[name], unasked[name])


def test_a_folder_exported_again_reads_as_before(temporal_model, tmp_path):
    folder = shutil.copytree(temporal_model, tmp_path / "model")
    (folder / "graph-int8.onnx").write_bytes(b"stale")
    before = ModelFolder.open(temporal_model)
    export_again(before, folder, [(TEXTS[2], ["What happened after they failed?"]), (TEXTS[1], [])])
    after = ModelFolder.open(folder)
    assert (after.values, after.digests[WEIGHTS]) == (before.values, before.digests[WEIGHTS])
    assert (folder / "README.md").read_text() == (temporal_model / "README.md").read_text()
    assert_engines_agree(folder, temporal_inputs(folder, [2]))


@pytest.mark.parametrize(
    "recipe", ["temporal-paper", "temporal-rules", "temporal-baseline", "temporal-no-attention"]
)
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


@pytest.mark.parametrize("inputs", [7, 64, 1030])
def test_int8_products_are_exact_on_this_cpu_for_the_largest_activations(inputs):
    weight = np.random.default_rng(0).normal(size=(40, inputs)).astype(np.float32)
    levels, *_ = quantise(weight, np.zeros(40), np.zeros(inputs), np.ones(inputs))
    assert np.abs(levels).max() > 100  # Seven bits would be safe too, but coarser.
    # For each output, the rows that drive its sums highest and lowest.
    rows = (255 * np.concatenate([levels.T > 0, levels.T < 0])).astype(np.uint8)
    pairs = np.add.reduceat(rows[:, None] * levels.T.astype(int), np.arange(0, inputs, 2), axis=2)
    assert np.abs(pairs).max() < 2**15
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("y", TensorProto.INT32, None)],
        [numpy_helper.from_array(levels, "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    (product,) = onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": rows})
    assert np.array_equal(product, rows.astype(int) @ levels)


def test_int8_weights_stand_for_the_map_on_smoothed_inputs():
    weight = np.random.default_rng(0).normal(size=(5, 8)).astype(np.float32)
    centre, gain = np.full(8, 2, np.float32), np.linspace(0.5, 2, 8, dtype=np.float32)
    levels, scales, bias = quantise(weight, np.ones(5, np.float32), centre, gain)
    rows = np.arange(8, dtype=np.float32) / 4
    assert ((rows - centre) * gain) @ levels * scales + bias == pytest.approx(
        rows @ weight.T + 1, abs=0.1
    )


@pytest.mark.parametrize(("quota", "limited"), [("50000 100000", True), ("max 100000", False)])
def test_threads_respect_a_containers_quota(tmp_path, monkeypatch, quota, limited):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: set(range(16)), raising=False)
    (tmp_path / "cpu.max").write_text(quota + "\n")
    assert usable_cores(tmp_path) == (1 if limited else 16)


def test_the_question_layers_are_opened_once_and_only_for_a_question(temporal_model, monkeypatch):
    opened, usual = [], onnxruntime.InferenceSession
    monkeypatch.setattr(
        onnxruntime, "InferenceSession", lambda *given: opened.append(1) or usual(*given)
    )
    reader = TemporalReader.load(temporal_model)
    reader.timeline(TEXTS[2])
    assert len(opened) == 1
    for _ in range(2):
        reader.scanner.scan(TEXTS[2], [reader.scanner.encoding.question("What happened?")])
    assert len(opened) == 2
