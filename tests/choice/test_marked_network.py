import random

import pytest
import tiny
import torch

from closeread.choice.building import marked_network
from closeread.choice.paper.marked_network import MarkedNetwork
from closeread.choice.paper.whole import WholeItem
from closeread.datasets.examples import ChoiceItem
from closeread.encoder import longformer
from closeread.runtime.base import Base
from closeread.training.run import train
from closeread.training.whole import WholeItemTask, WholeTraining

QUESTION = "The door is @placeholder now ."
ITEMS = [
    WholeItem(["The door is red. " * 45], QUESTION, tiny.COLOURS),
    WholeItem(["It is blue."], "What is the door?", ["red", "not very blue"]),
    WholeItem(["The car is green. " * 9, "The door is too."], QUESTION, tiny.COLOURS[:3]),
]
LONG = {"max_tokens": 400, "attention_window": 16}


def network_of(folder, **settings):
    torch.manual_seed(0)
    network = marked_network(Base.find(str(folder)), settings).eval()
    for name, parameter in network.named_parameters():
        if "query_key_value" in name:  # Attention is sharp, and global unlike local.
            torch.nn.init.normal_(parameter, std=0.2)
    return network


@pytest.mark.parametrize("kept_tokens", [0, 10_000])
@pytest.mark.parametrize(
    "settings",
    [
        LONG,
        LONG | {"max_tokens": 90, "adapter_rank": 2},
        LONG | {"positions": "apart", "score_at": "blank", "markers": "words"},
        {"attention": "full", "score_at": "option"},
    ],
)
def test_a_padded_batch_gives_the_logits_and_gradients_of_single_items(
    roberta, monkeypatch, settings, kept_tokens
):
    monkeypatch.setattr(longformer, "_MOST_KEPT_TOKENS", kept_tokens)
    network = network_of(roberta, **settings)
    trained = [parameter for parameter in network.parameters() if parameter.requires_grad]
    found = []
    for logits in (network(ITEMS), network.padded_logits([*map(network.chunks, ITEMS)])):
        loss = sum(one.log_softmax(0)[1] for one in logits)
        found.append((logits, torch.autograd.grad(loss, trained, materialize_grads=True)))
    torch.testing.assert_close(*found, atol=1e-4, rtol=1e-3)


def test_a_padded_batch_learns_in_bfloat16_with_recomputed_layers(roberta, monkeypatch):
    monkeypatch.setattr(longformer, "_MOST_KEPT_TOKENS", 0)
    network = network_of(roberta, **LONG)
    with torch.autocast("cpu", torch.bfloat16):
        logits = network.padded_logits([*map(network.chunks, ITEMS)])
    torch.testing.assert_close(logits, network(ITEMS), atol=0.1, rtol=0)
    logits[0][0].backward()
    assert network.markers.grad.isfinite().all()


def test_a_question_kept_apart_shares_no_position_with_a_long_context(roberta):
    shared = {}
    for positions in ("running", "apart"):
        network = network_of(roberta, positions=positions, **LONG)
        (one,) = network.chunks(ITEMS[0]).sequences
        places = one.positions % network.period
        shared[positions] = set(places[: one.trunk]) & set(places[one.trunk :])
    assert shared["running"]
    assert not shared["apart"]


def test_options_scored_at_the_blank_take_its_position(roberta):
    network = network_of(roberta, score_at="blank", **LONG)
    chunks = network.chunks(ITEMS[2])
    (one,) = chunks.sequences
    starts = {one.positions[one.trunk + option.start] for option in chunks.options}
    assert starts == set(one.positions[one.ids == network.vocabulary.mask])


def task_of(network, count, **training):
    items = [
        ChoiceItem(
            id=str(n), passages=["Red. " * n], question=QUESTION, options=tiny.COLOURS, label=1
        )
        for n in range(count, 0, -1)
    ]
    training = WholeTraining(**training)
    return WholeItemTask(network=network, settings={}, train=items, dev=items, training=training)


def test_a_label_follows_its_shuffled_option(roberta, monkeypatch):
    task, orders = task_of(network_of(roberta), 8, shuffle_options=True), set()

    def knowing(items):
        orders.update(tuple(item.options) for item in items)
        return [torch.tensor([20.0 * (o == tiny.COLOURS[1]) for o in i.options]) for i in items]

    monkeypatch.setattr(task.network, "forward", knowing)
    assert task(range(8), random.Random(0))["choice"] < 1e-3
    assert len(orders) > 1


def test_length_groups_are_whole_and_leave_no_item_out(roberta):
    groups = task_of(network_of(roberta), 7, length_group=3).groups()
    assert groups == [[6, 5, 4], [3, 2, 1], [2, 1, 0]]


def test_a_share_of_readings_is_shortened_in_training_alone(roberta, monkeypatch):
    task, read = task_of(network_of(roberta), 40, short_share=0.75, short_words=2), []

    def watched(items):
        read.extend(len(item.passages[0].split()) for item in items)
        return [torch.zeros(len(item.options)) for item in items]

    monkeypatch.setattr(task.network, "forward", watched)
    task(range(40), random.Random(0))
    assert 20 < read.count(2) < 40
    read.clear()
    task.validate()
    assert sorted(read) == list(range(1, 41))


def test_the_first_steps_of_a_run_read_only_short_passages(
    roberta, choice_data, tmp_path, monkeypatch
):
    longest, forward = [], MarkedNetwork.forward

    def watched(network, items):
        if network.training:
            longest.append(max(len(item.passages[0].split()) for item in items))
        return forward(network, items)

    monkeypatch.setattr(MarkedNetwork, "forward", watched)
    given = {"encoder": str(roberta), "epochs": 1, "batch_size": 2, "accumulation": 1}
    given |= {"short_steps": 2, "short_words": 1}
    train("choice-bert", train=[choice_data], out=tmp_path, overrides=given)
    assert longest[:2] == [1, 1]
    assert min(longest[2:]) > 1
