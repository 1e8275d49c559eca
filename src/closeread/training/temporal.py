"""Training the temporal network."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np
import torch
from torch import Tensor, nn

from closeread.arrays import Arrays
from closeread.datasets.examples import TemporalPassage
from closeread.encoder.network import Batch, as_tensors
from closeread.encoder.weights import trainable_parameters
from closeread.errors import InputError
from closeread.runtime.export import export
from closeread.runtime.folder import ModelFolder
from closeread.settings import bounded
from closeread.temporal.contrast import Partners, Signature
from closeread.temporal.decision import Decision
from closeread.temporal.derive import with_reworded_warm_ups
from closeread.temporal.encoding import TemporalEncoding
from closeread.temporal.exporting import stand_in_questions, tracing_reading
from closeread.temporal.losses import contrastive_loss
from closeread.temporal.network import TemporalNetwork
from closeread.temporal.settings import LossWeights
from closeread.training.cache import CachedEncoder
from closeread.training.distilling import OpenQuestions, Teachers, teacher_losses
from closeread.training.objective import Placed, Tensors, encoded, label_losses, run_heads
from closeread.training.padding import Step, padded_step
from closeread.training.task import Task, spread_over
from closeread.training.transfer import FITTING_TEXTS, adopt_heads
from closeread.training.tuning import scores_under, with_best_temperature, with_best_thresholds
from closeread.training.units import (
    MarkedPassages,
    Unit,
    units_of,
    warn_of_unused_links,
    with_questions,
)
from closeread.training.validation import Validation

_VALIDATION_WORDS = 4000  # in a batch


@dataclass(frozen=True, kw_only=True)
class TemporalTraining(LossWeights):
    # data: look through all questions, and encode those found. batch: use the batch's own.
    # event: likewise, but only the questions on one event stay together, not a whole passage's.
    partners_from: Literal["data", "batch", "event"] = "data"
    most_negatives: int = 4
    derived_questions: int = 6
    new_questions: bool = False  # derive others each time that a passage is trained on
    reword_warm_ups: bool = False
    questions_only: bool = False  # leave all that reads the passage, so chronologies don't move
    tune_thresholds: bool = False
    tune_temperature: bool = False
    heads_from: str = ""  # a temporal model on another encoder with the same tokenizer
    teacher_models: str = ""  # temporal models, separated by commas
    teacher_weight: float = 1.0
    teacher_questions: int = 8  # new ones for each unit, each time that it is trained on
    excerpts: int = 0  # further units for each long window, of two sentences each
    labelled_repeats: int = bounded(1, low=1)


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
        units = self._units(train)
        self.marked = MarkedPassages(train if settings.new_questions else (), encoding)
        self.dev = [unit for unit in self._units(dev) if unit.is_labelled]
        labelled = [unit for unit in units if unit.is_labelled]
        if settings.questions_only:
            labelled = [unit for unit in labelled if unit.questions]
            if not labelled:
                raise InputError("questions_only needs questions, and the training data has none")
        for name, some in (("training", labelled), ("validation", self.dev)):
            if not some:
                raise InputError(f"the {name} data has no answered question and no other label")
        if not network.settings.link_heads:
            warn_of_unused_links(train)
        self.units = labelled * settings.labelled_repeats
        self.teachers = None
        if settings.teacher_models:
            self.teachers = Teachers(settings.teacher_models, encoding)
            asked = (one for unit in units if not unit.passage.marked for _, one in unit.questions)
            self.open_questions = OpenQuestions(asked, encoding)
            self.units += [unit for unit in units if not unit.is_labelled]
            excerpts = [replace(unit, is_excerpt=True) for unit in units if unit.has_excerpts]
            self.units += excerpts * settings.excerpts
        self.everyone = [(unit, row) for unit in units for row in range(len(unit.questions))]
        self.partners = Partners([unit.signatures[row] for unit, row in self.everyone])

    def _units(self, passages: Sequence[TemporalPassage]) -> list[Unit]:
        derived = with_questions(passages, self.settings.derived_questions, 0, self.encoding)
        return [unit for passage in derived for unit in units_of(passage, self.encoding)]

    def __len__(self) -> int:
        return len(self.units)

    def groups(self) -> list[list[int]]:
        """A step needs a passage's questions as negatives, and its windows to link their events."""
        together = "data" if self.encoding.shared else self.settings.partners_from
        groups: dict[object, list[int]] = defaultdict(list)
        seen: dict[int, int] = defaultdict(int)
        for index, unit in enumerate(self.units):
            seen[id(unit)] += 1
            key: object = index
            if together == "batch" or (unit.passage.links and not unit.is_excerpt):
                key = unit.passage.id, seen[id(unit)]
            elif together == "event" and unit.signatures:
                key = unit.signatures[0].event, seen[id(unit)]
            groups[key].append(index)
        return list(groups.values())

    def use_int8(self) -> None:
        super().use_int8()
        if self.teachers:
            self.teachers.use_int8()

    def initialise(self) -> None:
        if self.donor:
            units = spread_over([unit for unit in self.units if unit.questions], FITTING_TEXTS)
            sequences = [unit.reading(self.encoding).packed for unit in units]
            adopt_heads(self.network.eval(), self.donor, sequences, self.encode)

    def fixed_parameters(self) -> list[nn.Parameter]:
        parts = self.network.passage_parts() if self.settings.questions_only else ()
        return [
            p for name, p in trainable_parameters(self.network).items() if name.startswith(parts)
        ]

    def model_settings(self) -> dict[str, Any]:
        return asdict(self.network.settings) | asdict(self.decision)

    def model_files(self) -> dict[str, bytes]:
        encoding = self.encoding
        asked = stand_in_questions(encoding)
        units = [one if one.questions else one.asking(asked) for one in spread_over(self.units)]
        readings = [tracing_reading(encoding), *(one.reading(encoding) for one in units)]
        return export(self.network, [reading.inputs() for reading in readings])

    def prepare(self, indices: Sequence[int], rng: random.Random) -> Step:
        settings, encoding = self.settings, self.encoding
        units = [self.units[index] for index in indices]
        units = [self.marked.asked_anew(unit, settings.derived_questions, rng) for unit in units]
        units = [unit.excerpt(encoding, rng) if unit.is_excerpt else unit for unit in units]
        if self.teachers:
            count = settings.teacher_questions
            units = [one.asking(self.open_questions.about(one, count, rng)) for one in units]
        contrasting = settings.contrastive_weight > 0 and self.network.settings.head != "linear"
        signatures = [signature for unit in units for signature in unit.signatures]
        if contrasting and settings.partners_from == "data":
            units += self._find_partners(signatures, rng)
        step = padded_step(units, len(indices), encoding, rng if self._has_names else None)
        if contrasting and signatures:
            step.contrast = _contrast(units, step, rng)
        return step

    @property
    def _has_names(self) -> bool:
        return self.network.settings.link_heads and self.encoding.shared

    def forward(self, step: Step, rng: random.Random) -> dict[str, Tensor]:
        batch, placed, results = self._read(step)
        totals = label_losses(placed, results, self.settings.event_answer_weight)
        if self.teachers:
            taught = teacher_losses(placed, results, self.teachers.label(batch, placed))
            for name, loss in taught.items():
                totals[name] = totals[name] + self.settings.teacher_weight * loss
        if step.contrast:
            vectors = [one["relation_vectors"] for one in results if "relation_vectors" in one]
            partners = as_tensors(step.contrast, batch.ids.device)
            relations = torch.cat(vectors).index_select(0, partners["rows"])
            positives = torch.cat([relations, self.network.dropout(relations)])
            totals["contrastive"] = contrastive_loss(
                relations, positives.index_select(0, partners["positives"]), partners["negatives"]
            )
        # The terms of eq. 8, which the training loop adds up.
        weights = asdict(self.settings)
        return {k: loss * weights[f"{k}_weight"] / step.size for k, loss in totals.items()}

    def _read(self, step: Step) -> tuple[Batch, Placed, list[Tensors]]:
        device = self.network.encoder.device
        batch, placed = Batch.of_grids(step.grids, device), Placed.of(step, device)
        rows = encoded(self.network, batch, self.encode.lower(step.sequences, batch))
        return batch, placed, run_heads(self.network, rows, placed)

    def _find_partners(self, signatures: Sequence[Signature], rng: random.Random) -> list[Unit]:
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

    @cached_property
    def _dev_steps(self) -> list[tuple[list[Unit], Step]]:
        batches, words = [list[Unit]()], 0
        for unit in self.dev:
            if words > _VALIDATION_WORDS and unit.passage is not batches[-1][-1].passage:
                batches, words = [*batches, []], 0
            batches[-1].append(unit)
            words += len(unit.window.words)
        rng = random.Random(0) if self._has_names else None
        return [(some, padded_step(some, len(some), self.encoding, rng)) for some in batches]

    def validate(self) -> dict[str, float]:
        found = Validation()
        for units, step in self._dev_steps:
            found.add(units, step, *self._read(step)[1:])
        result = found.figures()
        if rows := found.answers:
            if self.settings.tune_thresholds:
                self.decision = with_best_thresholds(self.decision, rows)
            if self.settings.tune_temperature:
                self.decision = with_best_temperature(self.decision, rows)
            result = scores_under(self.decision, rows) | result
        else:  # The loop keeps the weights with the best "f1".
            result = {"f1": found.mean_figure()} | result
        return {name: round(value, 2) for name, value in result.items()}


def _contrast(units: Sequence[Unit], step: Step, rng: random.Random) -> Arrays:
    """The questions that have signatures, and each one's partners among them.

    One with no positive gets its own dropout, which is numbered after all the questions.
    """
    rows, signatures, counts, row = list[int](), list[Signature](), [], 0
    for place in (place for group in step.groups for place in group.units):
        some = units[place].signatures
        rows += range(row, row + len(some))
        signatures += some
        counts += [place < step.size] * len(some)
        row += len(units[place].questions)
    present = Partners(signatures)
    positives = np.arange(len(rows)) + len(rows)
    negatives = np.zeros((len(rows), len(rows)), np.float32)
    for index in np.flatnonzero(counts):
        negatives[index, present.negatives(signatures[index])] = 1
        if (positive := present.positive(signatures[index], rng)) is not None:
            positives[index] = positive
    return {"rows": np.array(rows, np.int64), "positives": positives, "negatives": negatives}
