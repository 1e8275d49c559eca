import numpy as np
import pytest
import tiny
import torch

from closeread import ChoiceReader, InputError
from closeread.choice.building import marked_network
from closeread.choice.cloze.encoding import Cloze
from closeread.choice.cloze.scorer import ClozeScorer
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.metrics import summarise
from closeread.choice.paper.gated_network import GatedNetwork
from closeread.choice.paper.marked import encode_chunks
from closeread.choice.paper.settings import GatedSettings
from closeread.choice.paper.whole import WholeItem
from closeread.choice.passages import cut
from closeread.choice.scoring import Request
from closeread.datasets.loading import load_examples
from closeread.runtime.base import Base

FILLER = "A wall stood there. " * 200
QUESTION = "It was ___."


@pytest.fixture(scope="module")
def reader(choice_model):
    return ChoiceReader.load(choice_model)


def test_the_answer_follows_the_text_and_cites_it(reader, choice_data):
    for item in load_examples(choice_data):
        colour = item.options[item.label]
        documents = {"a.txt": item.passages[0]}
        choice = reader.choose(documents, QUESTION, tiny.COLOURS)
        assert (choice.answer, choice.index) == (colour, tiny.COLOURS.index(colour))
        assert sum(choice.scores) == pytest.approx(1)
        assert (choice.evidence.source, choice.evidence.text) == ("a.txt", f"The door is {colour}.")


class Spotter:
    """An engine that is sure of an option where the window has it, and leans to the first."""

    calls = 0

    def __call__(self, inputs):
        self.calls += 1
        seen = np.isin(inputs["option_tokens"], inputs["ids"]).all(axis=1)
        leaning = np.where(np.arange(len(seen)) == 0, -7.0, -12.0)
        return {"scores": np.where(seen, -0.1, leaning), "support": np.zeros(1)}


@pytest.mark.parametrize("every_window", [False, True])
@pytest.mark.parametrize("place", [0, 2000, 4000])
def test_one_deciding_sentence_is_not_averaged_away(roberta, place, every_window):
    text = FILLER[:place] + "The door is blue. " + FILLER[place:]
    engine = Spotter()
    verdict = ClozeScorer(
        engine, Base.find(str(roberta)).vocabulary, ClozeSettings(window_tokens=32), 128
    )(
        Request(
            documents={"text": text},
            question=QUESTION,
            options=tiny.COLOURS,
            windows=None,
            every_window=every_window,
        )
    )
    assert verdict.logits.argmax() == 2
    assert verdict.evidence.start == place
    wide = cut({"text": text}, Base.find(str(roberta)).vocabulary, 32)
    # Two short readings find the evidence: the question alone, and with the likeliest sentence.
    assert engine.calls == (len(wide) if every_window else 2) + 2


@pytest.mark.parametrize(
    ("repeats", "windows", "wide", "tight"),
    [(0, None, 0, 1), (1, None, 1, 2), (1, 3, 3, 0), (3, None, 0, 6), (3, 2, 0, 2)],
)
def test_which_windows_are_read(roberta, monkeypatch, repeats, windows, wide, tight):
    monkeypatch.setattr("closeread.choice.cloze.scorer.find_evidence", lambda found, *_: found[0])
    lengths = []

    def engine(inputs):
        lengths.append(len(inputs["ids"]))
        return {"scores": np.zeros(len(inputs["option_tokens"])), "support": np.zeros(1)}

    text = "The door is blue." + "".join(f" A wall stood there {n}." for n in range(120 * repeats))
    request = Request(
        documents={"text": text},
        question=QUESTION,
        options=tiny.COLOURS,
        windows=windows,
        every_window=False,
    )
    ClozeScorer(engine, Base.find(str(roberta)).vocabulary, ClozeSettings(window_tokens=200), 512)(
        request
    )
    assert [length > 100 for length in lengths] == [True] * wide + [False] * tight


@pytest.mark.parametrize(
    ("discount", "expected"),
    [(None, 0), ("question_discount", 1), ("midway_discount", 2), ("phrase_discount", 3)],
)
def test_what_scores_well_without_the_document_is_discounted(roberta, discount, expected):
    vocabulary = Base.find(str(roberta)).vocabulary
    door, wall = (vocabulary.encode(word)[0] for word in (" door", " wall"))
    colours = [vocabulary.encode(f" {colour}")[0] for colour in tiny.COLOURS]

    def engine(inputs):
        """The document slightly favours the first colour; each blind reading doubts another."""
        options = np.array([colours.index(token) for token in inputs["option_tokens"][:, 0]])
        scores = -4.0 * (options == (1 if door in inputs["ids"] else 3))
        return {
            "scores": -0.1 * options if wall in inputs["ids"] else scores,
            "midway_scores": -4.0 * (options == 2),
            "support": np.zeros(1),
        }

    request = Request(
        documents={"text": "A wall stood there."},
        question="The door is what it was ___.",
        options=tiny.COLOURS,
        windows=None,
        every_window=False,
    )
    settings = ClozeSettings(**{discount: 0.2} if discount else {})
    assert ClozeScorer(engine, vocabulary, settings, 128)(request).logits.argmax() == expected


def test_evidence_in_an_endless_line_is_the_part_that_was_read(reader):
    text = "wall " * 4000 + "door red " + "wall " * 50
    evidence = reader.choose(text, QUESTION, ["red", "red door"], windows=1).evidence
    assert "door red" in evidence.text == text[evidence.start : evidence.end]
    assert len(evidence.text) < 200


def test_a_text_that_touches_no_option_is_flagged(reader):
    choice = reader.choose("A wall stood there.", "The door is ___.", tiny.COLOURS)
    assert not choice.supported
    assert "none of the options" in choice.warnings[0]


def test_an_option_of_several_tokens_gets_a_mask_for_each(roberta):
    vocabulary = Base.find(str(roberta)).vocabulary
    fillings = Cloze(vocabulary, QUESTION, ["red", "red or green", "blue"], "").fillings([9])
    assert [f.options for f in fillings] == [[0, 2], [1]]
    assert [(f.packed.ids == vocabulary.mask).sum() for f in fillings] == [1, 3]


@pytest.mark.parametrize(
    ("question", "options", "message"),
    [
        (QUESTION, ["red"], "at least two options"),
        (QUESTION, ["red", " "], "option 2"),
        (QUESTION, ["red", "\u200b"], "option 2"),
        ("It was " + "the door or " * 60 + "___.", ["red", "blue"], "no room for the document"),
    ],
)
def test_bad_input(reader, question, options, message):
    with pytest.raises(InputError, match=message):
        reader.choose("The door is red.", question, options)


@pytest.mark.parametrize("kind", ["roberta", "distilbert"])
def test_any_masked_language_model_works_untrained(tmp_path, kind):
    reference = tiny.make_base(tmp_path, kind)
    text = "The door is red."
    choice = ChoiceReader.load(tmp_path, precision="fp32").choose(text, QUESTION, tiny.COLOURS)
    vocabulary = Base.find(str(tmp_path)).vocabulary
    (filling,) = Cloze(vocabulary, QUESTION, tiny.COLOURS, text).fillings(
        vocabulary.tokenize(text).ids
    )
    logits = reference(torch.tensor(filling.packed.ids)[None]).logits[0, filling.blanks[0]]
    expected = logits[filling.option_tokens[:, 0]].softmax(0).tolist()
    assert choice.scores == pytest.approx(expected, abs=1e-4)


def test_longformer_reads_6000_tokens_in_two_chunks_and_the_last_one_counts(roberta):
    base = Base.find(str(roberta))
    torch.manual_seed(0)
    network = marked_network(base, {}).eval()
    texts = [
        ["A wall stood there. " * 1199 + f"The door is {colour}."] for colour in ("red", "blue")
    ]
    assert len(base.vocabulary.tokenize(texts[0][0]).ids) == 6000
    chunks = encode_chunks(base.vocabulary, texts[0], QUESTION, tiny.COLOURS, network.max_tokens)
    first, last = chunks.sequences
    assert len(first.ids) == 4096
    assert first.trunk + last.trunk - 4 == 6000
    assert first.ids[first.trunk :].tolist() == last.ids[last.trunk :].tolist()
    with torch.no_grad():
        red, again, blue = network([WholeItem(texts[n], QUESTION, tiny.COLOURS) for n in (0, 0, 1)])
    assert torch.equal(red, again)
    assert not torch.equal(red, blue)


def test_only_the_markers_that_the_encoder_lacks_start_from_random_vectors(roberta):
    base = Base.find(str(roberta))
    network = marked_network(base, {})
    own = network.encoder.word_embeddings[[base.vocabulary.start, base.vocabulary.separator]]
    assert torch.equal(network.markers[:2], own)
    assert len(network.markers.unique(dim=0)) == 6


def test_gated_attention_scores_an_item_alike_alone_and_beside_longer_ones():
    torch.manual_seed(0)
    words = ["@placeholder", "the", "door", "is", "a", "wall", *tiny.COLOURS]
    network = GatedNetwork(words, GatedSettings(embedding_size=8, hidden_size=4)).eval()
    items = [
        WholeItem(["The door is red."], QUESTION, tiny.COLOURS),
        WholeItem(
            ["A wall is blue. " * 9], "Is a wall the door, or is the door a wall?", ["a", "b c"]
        ),
        WholeItem([""], "_ is red", ["the door", "a wall", "blue"]),
    ]
    for item, together in zip(items, network(items), strict=True):
        assert len(together) == len(item.options)
        torch.testing.assert_close(together, network([item])[0])


def test_metrics_against_values_worked_out_by_hand():
    # Chosen: 0, 0, 1, 0. F1 is 4/5 for class 0, 1 for class 1 and 0 for class 2.
    scores = summarise([0, 0, 1, 2], [[3, 2, 1], [3, 1, 2], [1, 3, 2], [3, 2, 1]])
    assert scores["accuracy"] == 75
    assert scores["macro_f1"] == pytest.approx(100 * (4 / 5 + 1) / 3, abs=0.01)
    assert scores["weighted_f1"] == pytest.approx(100 * (2 * 4 / 5 + 1) / 4, abs=0.01)
    assert scores["mrr"] == pytest.approx(100 * (3 + 1 / 3) / 4, abs=0.01)
