"""Training the temporal network."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import product
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from closeread.datasets.examples import TemporalPassage, TemporalQuestion
from closeread.encoder.network import as_tensors
from closeread.errors import InputError
from closeread.runtime.export import export
from closeread.runtime.folder import ModelFolder
from closeread.temporal import losses
from closeread.temporal.contrast import Partners, Signature
from closeread.temporal.decision import Decision
from closeread.temporal.derive import with_derived_questions, with_reworded_warm_ups
from closeread.temporal.encoding import Question, Reading, TemporalEncoding, Window
from closeread.temporal.heads import event_tokens
from closeread.temporal.labels import Labels, make_labels
from closeread.temporal.network import TemporalNetwork
from closeread.temporal.settings import LossWeights
from closeread.text.words import find_words, stem
from closeread.training.cache import CachedEncoder
from closeread.training.task import Task, spread_over
from closeread.training.transfer import FITTING_TEXTS, adopt_heads
from closeread.training.tuning import (
    Answered,
    scores_under,
    with_best_temperature,
    with_best_thresholds,
)


@dataclass(frozen=True, kw_only=True)
class TemporalTraining(LossWeights):
    # data: look through all questions, and encode those found. batch: use the batch's own.
    partners_from: Literal["data", "batch"] = "data"
    most_negatives: int = 4
    derived_questions: int = 6
    reword_warm_ups: bool = False
    tune_thresholds: bool = False
    tune_temperature: bool = False
    heads_from: str = ""  # a temporal model on another encoder with the same tokenizer


@dataclass(frozen=True)
class _Unit:
    """What one encoder sequence is made from."""

    passage: TemporalPassage
    window: Window
    questions: list[tuple[TemporalQuestion, Question]]
    signatures: list[Signature]


class TemporalTask(Task):
    network: TemporalNetwork

    def __init__(
        self,
        *,
        network: TemporalNetwork,
        encoding: TemporalEncoding,
        encode: CachedEncoder,
        settings: TemporalTraining,
        decision: Decision,
        donor: ModelFolder | None,
        train: Sequence[TemporalPassage],
        dev: Sequence[TemporalPassage],
    ) -> None:
        super().__init__()
        self.network, self.encoding, self.encode = network, encoding, encode
        self.settings, self.decision, self.donor = settings, decision, donor
        # One seed for all runs, so that they see the same questions and can share a cache.
        if settings.reword_warm_ups:
            train = [with_reworded_warm_ups(passage, seed=0) for passage in train]
        units = self._units(with_derived_questions(train, settings.derived_questions, seed=0))
        self.units = [unit for unit in units if _is_labelled(unit)]
        self.dev = self._units(with_derived_questions(dev, settings.derived_questions, seed=0))
        for name, some in (("training", self.units), ("validation", self.dev)):
            if not any(given.answers for unit in some for given, _ in unit.questions):
                raise InputError(f"the {name} data has no answered question")
        self.everyone = [(unit, row) for unit in units for row in range(len(unit.questions))]
        self.partners = Partners([unit.signatures[row] for unit, row in self.everyone])

    def _units(self, passages: Sequence[TemporalPassage]) -> list[_Unit]:
        units = []
        for passage in passages:
            try:
                asked = [(given, self.encoding.question(given.text)) for given in passage.questions]
            except InputError as error:
                raise InputError(f"passage {passage.id}: {error}") from error
            events = {stem(w.text) for span in passage.events or () for w in find_words(span.text)}
            groups = [asked] if self.encoding.shared else [[one] for one in asked]
            windows = self.encoding.windows(self.encoding.vocabulary.tokenize(passage.text))
            for window, group in product(windows, groups):
                signatures = [Signature.of(encoded, passage.id, events) for _, encoded in group]
                units.append(_Unit(passage, window, group, signatures))
        return units

    def __len__(self) -> int:
        return len(self.units)

    def groups(self) -> list[list[int]]:
        """A question's negatives are about the same passage, so a batch must have those."""
        if self.encoding.shared or self.settings.partners_from == "data":
            return super().groups()
        by_passage = defaultdict(list)
        for index, unit in enumerate(self.units):
            by_passage[unit.passage.id].append(index)
        return list(by_passage.values())

    def initialise(self) -> None:
        if self.donor:
            units = spread_over([unit for unit in self.units if unit.questions], FITTING_TEXTS)
            sequences = [self._reading(unit).packed for unit in units]
            adopt_heads(self.network.eval(), self.donor, sequences, self.encode)

    def model_settings(self) -> dict[str, Any]:
        return asdict(self.network.settings) | asdict(self.decision)

    def model_files(self) -> dict[str, bytes]:
        encoding = self.encoding
        # Several words, pieces and questions, so that the export fixes no size.
        window = encoding.windows(encoding.vocabulary.tokenize("It re-ran, so we all left."))[0]
        asked = [encoding.question("What next?")] * (3 if encoding.shared else 1)
        units = spread_over([unit for unit in self.units if unit.questions])
        readings = [encoding.reading(window, asked), *map(self._reading, units)]
        return export(self.network, [reading.inputs() for reading in readings])

    def _reading(self, unit: _Unit) -> Reading:
        return self.encoding.reading(unit.window, [encoded for _, encoded in unit.questions])

    def forward(self, indices: Sequence[int], rng: random.Random) -> dict[str, Tensor]:
        units = [self.units[index] for index in indices]
        contrasting = (
            self.settings.contrastive_weight > 0 and self.network.settings.head != "linear"
        )
        signatures = [signature for unit in units for signature in unit.signatures]
        if contrasting and self.settings.partners_from == "data":
            units += self._find_partners(signatures, rng)
        totals: dict[str, Any] = defaultdict(float)
        vectors = []
        for number, (reading, labels, outputs) in enumerate(self._read(units)):
            if "relation_vectors" in outputs:
                vectors.append(outputs["relation_vectors"])
            if number < len(indices):
                for name, loss in self._losses(reading, labels, outputs).items():
                    totals[name] += loss
        if contrasting and signatures:
            present = Partners([signature for unit in units for signature in unit.signatures])
            totals["contrastive"] = self._contrast(torch.cat(vectors), signatures, present, rng)
        # The terms of eq. 8, which the training loop adds up.
        weights = asdict(self.settings)
        return {k: loss * weights[f"{k}_weight"] / len(indices) for k, loss in totals.items()}

    def _read(self, units: Sequence[_Unit]) -> list[tuple[Reading, Labels, dict[str, Tensor]]]:
        readings = [self._reading(unit) for unit in units]
        results = []
        encoded = self.encode([reading.packed for reading in readings])
        for unit, reading, hidden in zip(units, readings, encoded, strict=True):
            labels = make_labels(unit.passage, unit.window.words, unit.questions)
            inputs = as_tensors(reading.head_inputs(), hidden.device)
            if self.training:
                inputs["gold_events"] = self._tensor(labels.events)
            outputs = {name: v.float() for name, v in self.network(hidden, **inputs).items()}
            results.append((reading, labels, outputs))
        return results

    def _tensor(self, values: np.ndarray) -> Tensor:
        return torch.from_numpy(values).to(self.network.encoder.device)

    def _losses(
        self, reading: Reading, labels: Labels, outputs: dict[str, Tensor]
    ) -> dict[str, Tensor]:
        tensor, binary = self._tensor, functional.binary_cross_entropy_with_logits
        events, answers, counted = map(tensor, (labels.events, labels.answers, labels.counted))
        # Where events are not listed, answers still show some words to be events, and the
        # rest weigh little, which keeps the candidate filter generous.
        known = None if labels.events_known else events.clamp(min=0.05)
        found = {"event": binary(outputs["events"], events, known, reduction="sum")}
        if "answers" in outputs:
            found["answer"] = losses.answer_loss(
                outputs["answers"], answers, counted, events, self.settings.event_answer_weight
            )
        if "event_attention" in outputs:
            relation, trailing = tensor(reading.relation_tokens), tensor(reading.trailing_tokens)
            silver = event_tokens(tensor(reading.same_stem), events, relation, trailing)
            on_event = losses.attention_loss(outputs["event_attention"], silver)
            on_relation = losses.attention_loss(outputs["relation_attention"], relation)
            found["attention"] = on_event + on_relation  # eq. 11
        if "order" in outputs:
            found["status"] = losses.any_of_loss(outputs["statuses"], tensor(labels.statuses))
            found["order"] = losses.order_loss(outputs["order"], tensor(labels.order))
        if "anchors" in outputs:
            found["anchor"] = losses.any_of_loss(outputs["anchors"], tensor(labels.anchors))
            some = answers.amax(-1)
            sure = torch.maximum(some.ceil(), counted.amin(-1))
            found["no_answer"] = binary(outputs["no_answer"], 1 - some, sure, reduction="sum")
        return found

    def _find_partners(self, signatures: Sequence[Signature], rng: random.Random) -> list[_Unit]:
        chosen: list[int] = []
        for signature in signatures:
            if negatives := self.partners.negatives(signature):
                chosen += rng.sample(negatives, min(len(negatives), self.settings.most_negatives))
                if (positive := self.partners.positive(signature, rng)) is not None:
                    chosen.append(positive)
        found = (self.everyone[index] for index in dict.fromkeys(chosen))
        return [
            replace(unit, questions=[unit.questions[row]], signatures=[unit.signatures[row]])
            for unit, row in found
        ]

    def _contrast(
        self, vectors: Tensor, asked: Sequence[Signature], present: Partners, rng: random.Random
    ) -> Tensor:
        total = vectors.new_zeros(())
        for index, signature in enumerate(asked):
            positive = present.positive(signature, rng)
            near = self.network.dropout(vectors[index]) if positive is None else vectors[positive]
            far = vectors[present.negatives(signature)]
            total = total + losses.contrastive_loss(vectors[index], near, far)
        return total

    def validate(self) -> dict[str, float]:
        rows = []
        pairs_right = pairs = 0.0
        for unit in self.dev:
            ((_, labels, logits),) = self._read([unit])
            chances = {name: values.sigmoid().cpu().numpy() for name, values in logits.items()}
            for row, (given, _) in enumerate(unit.questions):
                if given.answers:
                    none = float(chances["no_answer"][row]) if "no_answer" in chances else None
                    accepted = [
                        {
                            i
                            for i, word in enumerate(unit.window.words)
                            if any(map(word.overlaps, a))
                        }
                        for a in given.answers
                    ]
                    answers = chances["answers"][row] * labels.counted[row]
                    rows.append(Answered(answers, chances["events"], none, accepted))
            if "order" in chances:
                gold = np.sign(labels.order[..., 0] - labels.order[..., 1])
                said = np.sign(chances["order"][..., 0] - chances["order"][..., 1])
                pairs_right += float((gold * said > 0).sum())
                pairs += float((gold != 0).sum())

        if self.settings.tune_thresholds:
            self.decision = with_best_thresholds(self.decision, rows)
        if self.settings.tune_temperature:
            self.decision = with_best_temperature(self.decision, rows)
        result = scores_under(self.decision, rows)
        result |= {"order": 100 * pairs_right / pairs} if pairs else {}
        return {name: round(value, 2) for name, value in result.items()}


def _is_labelled(unit: _Unit) -> bool:
    return bool(unit.passage.marked) or any(given.answers for given, _ in unit.questions)
