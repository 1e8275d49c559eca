"""The instruction model's network and scorer, on a tiny random T5."""

import json

import numpy as np
import pytest
import tiny
import torch
import transformers
from safetensors.numpy import save

from closeread import ChoiceReader, InputError, ModelError
from closeread.choice.building import load_network, seq2seq_network
from closeread.choice.plain.encoding import PromptEncoding
from closeread.choice.plain.prompts import as_prose
from closeread.runtime.base import Base
from closeread.runtime.download import bundle
from closeread.runtime.engine import Hardware, open_engine
from closeread.runtime.export import export
from closeread.runtime.folder import THRESHOLDS, WEIGHTS, ModelFolder, write_model

TEXT = "The door is red. A wall stood there."
QUESTION = "What is the door?"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A model folder, and transformers' own model of the same weights."""
    root, tokenizer = tmp_path_factory.mktemp("t5"), tiny.make_tokenizer("roberta")
    config = transformers.T5Config(
        vocab_size=tokenizer.get_vocab_size(),
        **{"d_model": 32, "d_kv": 8, "d_ff": 48, "num_heads": 2, "num_layers": 2},
        feed_forward_proj="gated-gelu",
        decoder_start_token_id=1,
        eos_token_id=2,
        tie_word_embeddings=False,
    )
    torch.manual_seed(0)
    reference = transformers.T5ForConditionalGeneration(config).eval()
    reference.lm_head.weight = torch.nn.Parameter(torch.randn(config.vocab_size, 32) * 0.2)
    with torch.no_grad():  # Unit norms would hide a weight that was not loaded.
        for parameter in reference.parameters():
            if parameter.ndim == 1:
                parameter += torch.randn_like(parameter) * 0.1
    reference.save_pretrained(root / "base")
    tokenizer.save(str(root / "base" / "tokenizer.json"))
    base = Base.find(str(root / "base"))
    files = export(seq2seq_network(base), [PromptEncoding(base).inputs(TEXT, [[7, 8], [9, 10]])])
    files[WEIGHTS] = save({})
    write_model(
        root / "model", architecture="seq2seq", settings={}, base=base, files=files, card=""
    )
    return root / "model", reference


@pytest.mark.parametrize(
    ("hardware", "tolerance"),
    [(Hardware(device="torch"), 1e-4), (Hardware(precision="fp32"), 1e-3), (Hardware(), 0.2)],
)
@pytest.mark.parametrize("answers", [[[5]], [[5, 6, 7], [8], list(range(10, 160))]])
@pytest.mark.parametrize("prompt", ["", TEXT * 20])
def test_each_engine_agrees_with_transformers(made, hardware, tolerance, answers, prompt):
    model, reference = ModelFolder.open(made[0]), made[1]
    inputs = PromptEncoding(model.base).inputs(prompt, answers)
    wanted = []
    for answer in answers:
        with torch.no_grad():
            logits = reference(torch.tensor(inputs["prompt"])[None], labels=torch.tensor([answer]))
        wanted += logits.logits[0].log_softmax(1)[range(len(answer)), answer].tolist()
    chances = open_engine(model, hardware, load_network)(inputs)["chances"]
    assert chances == pytest.approx(np.array(wanted), abs=tolerance)


@pytest.fixture(scope="module")
def reader(made):
    return ChoiceReader.load(made[0], precision="fp32")


def test_labels_change_no_score_and_stay_in_the_result(reader):
    labelled = reader.choose(TEXT, QUESTION, iter(["A. red", "B. blue"]))
    assert labelled.scores == reader.choose(TEXT, QUESTION, ("red", "blue")).scores
    assert (
        labelled.answer == labelled.options[labelled.index] == ["A. red", "B. blue"][labelled.index]
    )


def test_yes_and_no_keep_their_scores_in_either_order(reader):
    first, second = (reader.choose(TEXT, "Is it red?", o) for o in (["yes", "no"], ["No.", "Yes."]))
    assert first.scores == second.scores[::-1]


def test_many_options_are_scored_by_their_text_however_they_are_batched(reader):
    options = [f"wall number {number}" for number in range(120)]
    forward, backward = (reader.choose(TEXT, QUESTION, o).scores for o in (options, options[::-1]))
    assert forward == pytest.approx(backward[::-1], rel=1e-3)


@pytest.mark.parametrize(("least", "supported"), [(-99, True), (99, False)])
def test_thresholds_come_from_the_folder_and_travel_with_it(made, tmp_path, least, supported):
    first = bundle(ModelFolder.open(made[0]), "model", tmp_path / "first")
    (first / THRESHOLDS).write_text(json.dumps({"response_log_odds": least}))
    second = bundle(ModelFolder.open(first), "model", tmp_path / "second")
    choice = ChoiceReader.load(second).choose(TEXT, QUESTION, tiny.COLOURS)
    assert (choice.supported, not choice.warnings) == (supported, supported)


def test_damaged_thresholds_are_named(made, tmp_path):
    copy = bundle(ModelFolder.open(made[0]), "model", tmp_path)
    (copy / THRESHOLDS).write_text('{"response_log_odds": "high"}')
    with pytest.raises(ModelError, match=r"thresholds\.json is damaged: response_log_odds"):
        ChoiceReader.load(copy)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": None}, "the document must be text, not NoneType"),
        ({"text": b"The door"}, "the document must be text, not bytes"),
        ({"text": [TEXT, 5]}, "text 2 must be text, not int"),
        ({"question": ["Why?"]}, "the question must be text, not list"),
        ({"windows": "2"}, "windows must be a whole number"),
        ({"windows": 0}, "at least 1"),
        ({"options": ["x " * 400, "y " * 400, "z " * 400]}, "leave room for the document"),
    ],
)
def test_bad_input(reader, arguments, message):
    with pytest.raises(InputError, match=message):
        reader.choose(**{"text": TEXT, "question": QUESTION, "options": tiny.COLOURS} | arguments)


@pytest.mark.parametrize(
    ("sentence", "prose"),
    [
        ("BLOOD TRANSFUSIONS: None.", "There were no blood transfusions."),
        ("- **Allergies:** none known", "There were no allergies."),
        ("Result: none of the pumps failed.", "Result: none of the pumps failed."),
    ],
)
def test_an_empty_field_is_read_as_a_denial(sentence, prose):
    assert as_prose(sentence) == prose
