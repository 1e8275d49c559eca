"""A temporal network's answers and link figures on validation steps."""

import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from torch import Tensor

from closeread.errors import CloseReadWarning
from closeread.temporal.labels import covered
from closeread.training import objective
from closeread.training.objective import Placed, Tensors
from closeread.training.padding import Step
from closeread.training.tuning import Answered
from closeread.training.units import Unit


class Validation:
    def __init__(self) -> None:
        self.answers: list[Answered] = []
        self._shares: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])

    def figures(self) -> dict[str, float]:
        """Percentages: F1 for key, same and unreal, and the share that is right for the rest."""
        return {name: 100 * part / whole for name, (part, whole) in self._shares.items() if whole}

    def mean_figure(self) -> float:
        """What runs are compared by where there is no answered question."""
        if figures := self.figures():
            return sum(figures.values()) / len(figures)
        message = (
            "the validation data has no label that this network can be scored on, so its score "
            "is 0 and the last weights are kept: give a --dev with marked text or questions"
        )
        warnings.warn(message, CloseReadWarning, stacklevel=2)
        return 0.0

    def add(
        self, units: Sequence[Unit], step: Step, placed: Placed, results: list[Tensors]
    ) -> None:
        for group, labels, outputs in zip(step.groups, placed.labels, results, strict=True):
            if "answers" in outputs:
                some = [units[place] for place in group.units]
                self.answers += _answered(some, labels, outputs)
            if "order" in outputs:
                order = objective.labelled_pairs(labels, outputs)
                gold = (labels["order"][:, 0] - labels["order"][:, 1]).sign()
                self._count("order", gold * (order[:, 0] - order[:, 1]) > 0, gold != 0)
            if "key" in outputs:
                self._add_links(labels, outputs)
        if "identities" in results[0]:
            logits, linked, known = objective.mention_pairs(placed, results)
            self._f1("same", logits > 0, linked, known)

    def _add_links(self, labels: Tensors, outputs: Tensors) -> None:
        key, statuses = labels["key"], labels["statuses"]
        self._f1("key", outputs["key"] > 0, key[..., 1] > 0, key.sum(-1) > 0)
        unreal = outputs["statuses"].softmax(-1)[..., 2:].sum(-1) > 0.5
        self._f1("unreal", unreal, statuses[..., 2:].sum(-1) > 0, statuses.sum(-1) == 1)
        chances = (objective.timed_words(labels, outputs).softmax(-1) * labels["times"]).sum(-1)
        self._count("times", chances > 0.5, chances >= 0)
        if "names" in outputs:
            logits, named, known = objective.name_pairs(labels, outputs)
            best = logits.masked_fill(~known, -np.inf).argmax(-1, keepdim=True)
            self._count("names", named.gather(1, best), named.any(-1))

    def _count(self, name: str, right: Tensor, counted: Tensor) -> None:
        self._shares[name][0] += float(right.sum())
        self._shares[name][1] += float(counted.sum())

    def _f1(self, name: str, said: Tensor, gold: Tensor, known: Tensor) -> None:
        self._count(name, 2 * (said & gold & known), (said & known).int() + (gold & known).int())


def _answered(units: Sequence[Unit], labels: Tensors, outputs: Tensors) -> Iterator[Answered]:
    answers = (outputs["answers"].sigmoid() * labels["counted"]).cpu().numpy()
    events = outputs["events"].sigmoid().cpu().numpy()
    none = outputs["no_answer"].sigmoid().tolist() if "no_answer" in outputs else None
    asked = ((n, unit, given) for n, unit in enumerate(units) for given, _ in unit.questions)
    for row, (number, unit, given) in enumerate(asked):
        if given.answers:
            words = unit.window.words
            accepted = [set(np.flatnonzero(covered(words, one)).tolist()) for one in given.answers]
            chances = answers[row, : len(words)], events[number, : len(words)]
            yield Answered(*chances, none[row] if none else None, accepted)
