"""Teacher models, which label each step as it is trained on, and questions to put to them."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from closeread.encoder.network import Batch
from closeread.english.verbs import is_past_form
from closeread.errors import InputError
from closeread.runtime.folder import ModelFolder, find_model
from closeread.runtime.torch_engine import merge_adapters
from closeread.temporal import losses
from closeread.temporal.building import load_network
from closeread.temporal.derive import clause_around
from closeread.temporal.encoding import Question, TemporalEncoding
from closeread.temporal.labels import PAIR_WEIGHT, PAIRS_WEIGHT_PER_EVENT
from closeread.temporal.network import TemporalNetwork
from closeread.training.objective import Placed, Tensors, encoded, run_heads
from closeread.training.units import Unit

_EVENT_NOUN = re.compile(r"[a-z]{3,}(?:ing|[st]ions?|ments?)")
_CLASSES = ("statuses", "order", "anchors", "times")
_VECTORS = ("identities", "names")
_VECTOR_WEIGHT = 2.0
_LEAST_WORD_WEIGHT = 0.02  # Rules take some words for events that the network does not.
_binary = functional.binary_cross_entropy_with_logits


class Teachers:
    """Their probabilities are averaged. Vectors can't be, so those are the first teacher's."""

    def __init__(self, names: str, encoding: TemporalEncoding) -> None:
        self.networks = [_load(name.strip(), encoding) for name in names.split(",")]

    def use_int8(self) -> None:
        for network in self.networks:
            network.encoder.use_int8()

    @torch.no_grad()
    def label(self, batch: Batch, placed: Placed) -> list[Tensors]:
        results = []
        for network in self.networks:
            if network.encoder.device != batch.ids.device:
                network.to(batch.ids.device)
            results.append(run_heads(network, encoded(network, batch), placed))
        return [_mean(group) for group in zip(*results, strict=True)]


def _load(name: str, encoding: TemporalEncoding) -> TemporalNetwork:
    model = find_model(name, "temporal")
    if not isinstance(model, ModelFolder):
        raise InputError(f"teacher_models: {name} is no closeread model")
    if not encoding.shared or model.values.get("encoding") != "shared":
        raise InputError(f"teacher_models: both {name} and this recipe need shared encoding")
    if not model.base.vocabulary.same_as(encoding.vocabulary):
        raise InputError(f"teacher_models: {name} has another tokenizer than this encoder")
    network = load_network(model).requires_grad_(False)
    merge_adapters(network)
    return network


def _mean(outputs: Sequence[Tensors]) -> Tensors:
    mean = {name: outputs[0][name] for name in _VECTORS if name in outputs[0]}
    for name in ("events", "answers", "no_answer", "key", *_CLASSES):
        logits = [one[name] for one in outputs if name in one]
        chances = [one.softmax(-1) if name in _CLASSES else one.sigmoid() for one in logits]
        if chances:
            mean[name] = torch.stack(chances).mean(0)
    return mean


def teacher_losses(placed: Placed, results: list[Tensors], taught: list[Tensors]) -> Tensors:
    totals: dict[str, Any] = defaultdict(float)
    for group in zip(placed.inputs, results, taught, strict=True):
        for name, loss in _group_losses(*group).items():
            totals[name] += loss
    return totals


def _group_losses(inputs: Tensors, outputs: Tensors, taught: Tensors) -> Tensors:
    is_word = (inputs["word_tokens"][..., 0] >= 0).float()
    events = taught["events"] * is_word
    weights = events + _LEAST_WORD_WEIGHT * is_word
    shared = outputs.keys() & taught.keys()

    def binary(name: str, weight: Tensor | None = None) -> Tensor:
        return _binary(outputs[name], taught[name], weight, reduction="sum")

    def among(name: str, weight: Tensor) -> Tensor:
        return losses.order_loss(outputs[name], taught[name] * weight[..., None])

    def distance(name: str) -> Tensor:
        return _VECTOR_WEIGHT * (outputs[name] - taught[name]).square().mean(-1)

    found = {"event": binary("events", is_word)}
    if "answers" in shared:
        found["answer"] = binary("answers")
    if "order" in shared:
        each = (PAIRS_WEIGHT_PER_EVENT / events.sum(1).clamp(min=1)).clamp(max=PAIR_WEIGHT)
        pairs = (events[:, :, None] * events[:, None]).triu(1) * each[:, None, None]
        found |= {"status": among("statuses", weights), "order": among("order", pairs)}
    if "anchors" in shared:
        found["anchor"] = losses.order_loss(outputs["anchors"], taught["anchors"])
        found["no_answer"] = binary("no_answer")
    if "key" in shared:
        found |= {"key": binary("key", weights), "time": among("times", weights)}
        found["same"] = (distance("identities") * weights).sum()
    if "names" in shared:
        found["same"] += distance("names").sum()
    return found


class OpenQuestions:
    """New questions in the wordings of the training data's own, converses included."""

    def __init__(self, questions: Iterable[Question], encoding: TemporalEncoding) -> None:
        self.encoding = encoding
        # What comes before and after the event phrase; for a warm-up, the whole and None.
        self.frames = [
            (parsed.text[: phrase.start], parsed.text[phrase.end :])
            if (phrase := parsed.event_phrase)
            else (parsed.text, None)
            for parsed in (question.parsed for question in questions)
            if parsed.event_phrase or parsed.tense
        ]

    def about(self, unit: Unit, count: int, rng: random.Random) -> list[Question]:
        phrases = [q.parsed.event_phrase.text for _, q in unit.questions if q.parsed.event_phrase]
        events = [span for span in unit.passage.events or () if unit.holds(span)] or [
            word
            for word in unit.window.words
            if is_past_form(word.text) or _EVENT_NOUN.fullmatch(word.text)
        ]
        texts = []
        for opening, ending in rng.choices(self.frames, k=count) if self.frames else ():
            if ending is None:
                texts.append(opening)
            elif phrases and rng.random() < 0.6:
                texts.append(opening + rng.choice(phrases) + ending)
            elif events:
                reach = rng.randint(1, 5), rng.randint(0, 4)
                texts.append(
                    opening + clause_around(unit.passage.text, rng.choice(events), *reach) + ending
                )
        questions = []
        for text in dict.fromkeys(texts):
            with suppress(InputError):  # It came out too long.
                questions.append(self.encoding.question(text))
        return questions
