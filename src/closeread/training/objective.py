"""The temporal network's outputs for a step, and their losses against its labels."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from closeread.encoder.network import Batch, as_tensors
from closeread.temporal import losses
from closeread.temporal.analysis import affinity
from closeread.temporal.heads import event_tokens
from closeread.temporal.network import TemporalNetwork
from closeread.training.padding import Step

Tensors = dict[str, Tensor]
_binary = functional.binary_cross_entropy_with_logits


@dataclass(frozen=True, kw_only=True)
class Placed:
    """A `Step`'s arrays on a device, for each of its groups."""

    inputs: list[Tensors]
    labels: list[Tensors]
    names: Tensors | None

    @classmethod
    def of(cls, step: Step, device: torch.device) -> "Placed":
        return cls(
            inputs=[as_tensors(group.inputs, device) for group in step.groups],
            labels=[as_tensors(group.labels, device) for group in step.groups],
            names=as_tensors(step.names, device) if step.names else None,
        )


def encoded(network: TemporalNetwork, batch: Batch, lower: Tensor | None = None) -> Tensors:
    """The heads' inputs from the encoder. `lower` is its frozen layers' output, if at hand."""
    encoder = network.encoder
    lower = encoder.lower(batch) if lower is None else lower
    if not network.midway_layers:
        return {"hidden": encoder.upper(lower, batch.layouts)}
    midway, hidden = encoder.in_two_parts(batch, network.midway_layers, lower)
    return {"midway": midway, "hidden": hidden}


def run_heads(network: TemporalNetwork, rows: Tensors, placed: Placed) -> list[Tensors]:
    """For each group. With link heads, "names" has the vectors of its events' names."""
    results = []
    for inputs, labels in zip(placed.inputs, placed.labels, strict=True):
        gold = {"gold_events": labels["events"]} if network.training else {}
        results.append({k: v.float() for k, v in network(**rows, **inputs, **gold).items()})
    if placed.names and network.settings.link_heads:
        vectors = network(**rows, **placed.names)["name"].float()
        counts = [len(labels["name_owners"]) for labels in placed.labels]
        for outputs, some in zip(results, vectors.split(counts), strict=True):
            outputs["names"] = some
    return results


def label_losses(placed: Placed, results: list[Tensors], event_answer_weight: float) -> Tensors:
    totals: dict[str, Any] = defaultdict(float)
    for group in zip(placed.inputs, placed.labels, results, strict=True):
        for name, loss in _group_losses(*group, event_answer_weight).items():
            totals[name] += loss
    if "identities" in results[0]:
        totals["same"] += losses.pair_loss(*mention_pairs(placed, results))
    return totals


def _group_losses(
    inputs: Tensors, labels: Tensors, outputs: Tensors, event_answer_weight: float
) -> Tensors:
    weights, answers = labels["event_weights"], labels["answers"]
    found = {"event": _binary(outputs["events"], labels["events"], weights, reduction="sum")}
    events = labels["events"].index_select(0, inputs["owners"])
    if "answers" in outputs:
        found["answer"] = losses.answer_loss(
            outputs["answers"], answers, labels["counted"], events, event_answer_weight
        )
    if "event_attention" in outputs:
        relation, asked = inputs["relation_tokens"], labels["asked"][:, None]
        silver = event_tokens(
            inputs["same_stem"], events[:, None], relation, inputs["trailing_tokens"]
        )
        on_event = losses.attention_loss(outputs["event_attention"], silver * asked)
        on_relation = losses.attention_loss(outputs["relation_attention"], relation * asked)
        found["attention"] = on_event + on_relation  # eq. 11
    if "order" in outputs:
        found["status"] = losses.any_of_loss(outputs["statuses"], labels["statuses"])
        found["order"] = losses.order_loss(labelled_pairs(labels, outputs), labels["order"])
    if "anchors" in outputs:
        found["anchor"] = losses.any_of_loss(outputs["anchors"], labels["anchors"])
        found["no_answer"] = _binary(
            outputs["no_answer"], 1 - answers.amax(-1), labels["emptiness_known"], reduction="sum"
        )
    if "key" in outputs:
        key = labels["key"]
        found["key"] = _binary(outputs["key"], key[..., 1], key.sum(-1), reduction="sum")
        found["time"] = losses.any_of_loss(timed_words(labels, outputs), labels["times"])
    if "names" in outputs:
        found["same"] = losses.pair_loss(*name_pairs(labels, outputs))
    return found


def labelled_pairs(labels: Tensors, outputs: Tensors) -> Tensor:
    return outputs["order"].flatten(0, 2).index_select(0, labels["pairs"])


def timed_words(labels: Tensors, outputs: Tensors) -> Tensor:
    return outputs["times"].flatten(0, 1).index_select(0, labels["timed"])


def name_pairs(labels: Tensors, outputs: Tensors) -> tuple[Tensor, Tensor, Tensor]:
    """[names, words]: the logits, whether the name is the word's, and whether that is known."""
    owners = labels["name_owners"]
    logits = affinity(outputs["identities"].index_select(0, owners), outputs["names"][:, None])
    return logits[..., 0].float(), labels["named"] > 0, labels["events"].index_select(0, owners) > 0


def mention_pairs(placed: Placed, results: list[Tensors]) -> tuple[Tensor, Tensor, Tensor]:
    """The same for the labelled mentions of a step, which may lie in several windows of a text."""
    vectors = torch.cat(
        [
            outputs["identities"].flatten(0, 1).index_select(0, labels["mentions"][:, 0])
            for labels, outputs in zip(placed.labels, results, strict=True)
        ]
    )
    mentions = torch.cat([labels["mentions"] for labels in placed.labels])
    _, text, offset, event = (mentions[:, None] == mentions).unbind(-1)
    return affinity(vectors, vectors).float(), event, text & ~offset
