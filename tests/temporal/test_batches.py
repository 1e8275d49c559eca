"""Training reads units in padded batches, and a reader one at a time: both must give the same."""

import random

import pytest
import torch

from closeread.datasets.examples import TemporalPassage
from closeread.datasets.marked import read_marked
from closeread.encoder.network import Batch, as_tensors
from closeread.runtime.base import Base
from closeread.runtime.torch_engine import OneSequence
from closeread.temporal.building import temporal_network
from closeread.temporal.derive import with_derived_questions
from closeread.temporal.encoding import TemporalEncoding
from closeread.training import padding
from closeread.training.objective import Placed, encoded, label_losses, run_heads
from closeread.training.units import units_of

CPU = torch.device("cpu")
SHIPPED = {"encoding": "shared", "interaction_layers": 2, "link_heads": True}
NETWORKS = {
    "shipped": SHIPPED,
    "shared": {"encoding": "shared"},
    "two depths": {
        "encoding": "shared",
        "interaction_layers": 2,
        "link_heads": True,
        "passage_layers": 1,
    },
    "paper": {},
    "joint with every head": {"interaction_layers": 2, "link_heads": True},
    "rules": {"decomposition": "rule"},
    "mean": {"decomposition": "mean"},
    "baseline": {"head": "linear"},
}
MARKED = """# short
They [left|h|1|they left]. We [paid|h|2].
# other
It [fell|h|2] after the crew [called|h|1|the call].
# long
The door [failed|h|1|the door failed], then we [called|h|2] the crew.
They [started|h|3] and [left|h|4].
# longer
A wall [stood|h|1-2] there. It [fell|h|3|the fall] before they [left|h|4],
and then we will [pay|f|5] the crew.
"""


@pytest.fixture(autouse=True)
def _two_groups(monkeypatch):
    monkeypatch.setattr(padding, "_SHORT", 9)


def built(folder, values):
    """A network with no weight at zero, and units of unlike lengths and numbers of questions."""
    base = Base.find(str(folder), None)
    torch.manual_seed(0)
    network = temporal_network(base, {"width": 16, "adapter_rank": 2} | values).eval()
    with torch.no_grad():
        for parameter in network.parameters():
            parameter += 0.05 * torch.randn_like(parameter)
    encoding = TemporalEncoding(base.vocabulary, network.settings, 256)
    passages = [
        with_derived_questions([passage], count, seed=0)[0]
        for passage, count in zip(read_marked(MARKED, "marked"), (3, 2, 2, 4), strict=True)
    ]
    passages.insert(1, TemporalPassage(id="unasked", text="The door is red."))
    units = [unit for passage in passages for unit in units_of(passage, encoding)]
    random.Random(0).shuffle(units)
    return network, encoding, units


@torch.no_grad()
def read(network, step):
    placed = Placed.of(step, CPU)
    return placed, run_heads(network, encoded(network, Batch.of_grids(step.grids, CPU)), placed)


@pytest.mark.parametrize("name", NETWORKS)
def test_a_unit_gives_the_same_in_a_batch_as_alone(name, roberta, bert):
    network, encoding, units = built(bert if name == "paper" else roberta, NETWORKS[name])
    step = padding.padded_step(units, len(units), encoding, None)
    assert len(step.groups) == 2
    compared = set()
    for group, outputs in zip(step.groups, read(network, step)[1], strict=True):
        for row, unit in enumerate(units[place] for place in group.units):
            if not unit.questions:
                continue
            with torch.no_grad():
                alone = OneSequence(network)(as_tensors(unit.reading(encoding).inputs(), CPU))
            own = torch.from_numpy(group.inputs["owners"] == row)
            for key, wanted in alone.items():
                by_question = key.startswith(("answers", "anchors", "no_", "event_", "relation_"))
                found = outputs[key][own if by_question else row]
                if key == "answers":  # Padding must have no chance of being chosen.
                    assert (found[:, wanted.shape[-1] :] < -1000).all()
                found = found[tuple(map(slice, wanted.shape))]
                torch.testing.assert_close(found, wanted, atol=1e-4, rtol=1e-4, msg=key)
                compared.add(key)
    assert compared >= {"events", "answers"}
    if network.settings.link_heads:
        assert compared >= {"statuses", "order", "anchors", "no_answer", "key", "times", "name"}


@pytest.mark.parametrize("name", ["shipped", "paper"])
def test_a_batchs_losses_are_the_sums_of_its_units(name, roberta):
    network, encoding, units = built(roberta, NETWORKS[name])

    def losses(some, size):
        return label_losses(*read(network, padding.padded_step(some, size, encoding, None)), 1.5)

    alone = [losses([unit], 1) for unit in units]
    for size in (len(units), 2):  # The units after `size` only lend contrastive partners.
        for key, total in losses(units, size).items():
            wanted = sum(float(one.get(key, 0)) for one in alone[:size])
            assert float(total) == pytest.approx(wanted, rel=1e-4, abs=1e-4), (key, size)


def test_an_events_name_gives_the_same_vector_in_a_batch_as_alone(roberta):
    network, encoding, units = built(roberta, SHIPPED)
    named = [unit for unit in units if unit.passage.marked]

    def vectors(some):
        step = padding.padded_step(some, len(some), encoding, random.Random(0))
        places = [place for group in step.groups for place in group.units]
        found = torch.cat([outputs["names"] for outputs in read(network, step)[1]])
        return found[torch.tensor(places).argsort()]

    alone = torch.cat([vectors([unit]) for unit in named])
    torch.testing.assert_close(vectors(named), alone, atol=1e-4, rtol=1e-4)
    assert len(alone.unique(dim=0)) == 4
