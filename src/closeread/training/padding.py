"""A step's temporal units as padded arrays. This is NumPy work, which other processes may do."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from closeread.arrays import Arrays, Floats
from closeread.datasets.examples import TemporalPassage
from closeread.encoder.inputs import Packed, grid_inputs
from closeread.temporal.encoding import Reading, TemporalEncoding
from closeread.temporal.labels import Labels, covered, make_labels
from closeread.training.units import Unit

_SHORT = 128  # words. Short and long windows are padded apart.
_WORDS_FOR_A_NAME = 30
_UNLISTED_EVENT = 0.05


@dataclass(frozen=True, kw_only=True)
class Group:
    """Units of a like size."""

    units: list[int]  # their places in the step
    inputs: dict[str, NDArray[Any]]  # the network's
    labels: dict[str, NDArray[Any]]


@dataclass(kw_only=True)
class Step:
    size: int  # the units that count: those after them only lend contrastive partners
    sequences: list[Packed] = field(default_factory=list)
    grids: list[Arrays] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    names: Arrays | None = None  # the inputs for the texts that name the groups' events
    contrast: Arrays | None = None


def padded_step(
    units: Sequence[Unit], size: int, encoding: TemporalEncoding, rng: random.Random | None
) -> Step:
    """With `rng`, some events' names are drawn to be read too."""
    step, names = Step(size=size), list[str]()
    texts: dict[str, int] = {}
    for is_long in (False, True):
        places = [n for n, one in enumerate(units) if (len(one.window.words) > _SHORT) == is_long]
        if not places:
            continue
        some = [units[place] for place in places]
        labels = [make_labels(one.passage, one.window.words, one.questions) for one in some]
        arrays = _labels(some, labels, np.array(places) < size)
        arrays |= _mentions(some, labels, texts)
        if rng:
            named = [
                (row, name, words)
                for row, pair in enumerate(zip(some, labels, strict=True))
                for name, words in _names(*pair, rng)
            ]
            names += [name for _, name, _ in named]
            arrays["name_owners"] = np.array([row for row, _, _ in named], np.int64)
            arrays["named"] = _stacked([arrays["events"][0], *(w for _, _, w in named)])[1:]
        inputs = _add(step, [one.reading(encoding) for one in some])
        step.groups.append(Group(units=places, inputs=inputs, labels=arrays))
    if names:
        windows = [encoding.windows(encoding.vocabulary.tokenize(name))[0] for name in names]
        step.names = _add(step, [encoding.reading(window, []) for window in windows])
    return step


def _add(step: Step, readings: Sequence[Reading]) -> dict[str, NDArray[Any]]:
    """Puts the readings' tokens after the step's, and gives the network's inputs for them."""
    sequences = [reading.packed for reading in readings]
    lengths = [len(sequence.ids) for sequence in sequences]
    starts = sum(len(one.ids) for one in step.sequences) + np.cumsum([0, *lengths[:-1]])
    step.sequences += sequences
    step.grids.append(grid_inputs(sequences))

    def shifted(name: str) -> list[NDArray[Any]]:
        indices = (getattr(reading, name) for reading in readings)
        return [np.where(one < 0, -1, one + at) for one, at in zip(indices, starts, strict=True)]

    by_question = ("same_stem", "word_features", "relation_tokens", "trailing_tokens")
    return {
        "word_tokens": _stacked(shifted("word_tokens"), -1),
        "question_tokens": _joined(shifted("question_tokens"), -1),
        **{name: _joined([getattr(one, name) for one in readings]) for name in by_question},
        "owners": np.repeat(np.arange(len(readings)), [len(one.same_stem) for one in readings]),
    }


def _labels(
    units: Sequence[Unit], labels: Sequence[Labels], counts: NDArray[np.bool_]
) -> dict[str, NDArray[Any]]:
    """Those of a unit that does not count are unknown."""
    weights = counts.astype(np.float32)
    asked = np.repeat(weights, [len(one.answers) for one in labels])
    arrays = {
        name: _stacked([getattr(one, name) for one in labels]) * weights[:, None, None]
        for name in ("statuses", "key")
    }
    arrays |= {
        name: _joined([getattr(one, name) for one in labels]) * asked[:, None]
        for name in ("answers", "counted", "anchors")
    }
    known = [_event_weights(one.passage, found) for one, found in zip(units, labels, strict=True)]
    sure = [np.maximum(np.ceil(one.answers.max(1)), one.counted.min(1)) for one in labels]
    width = arrays["key"].shape[1]
    pairs = [np.nonzero(one.order.any(-1)) for one in labels]
    timed = [np.flatnonzero(one.times.any(-1)) for one in labels]
    rows = np.flatnonzero(counts).tolist() or [0]
    return arrays | {
        "events": _stacked([one.events for one in labels]),
        "event_weights": _stacked(known) * weights[:, None],
        "asked": asked,
        "emptiness_known": np.concatenate(sure) * asked,
        # Few pairs and words have these labels, so only they are listed.
        "pairs": np.concatenate([(n * width + pairs[n][0]) * width + pairs[n][1] for n in rows]),
        "order": np.concatenate([labels[n].order[pairs[n]] * weights[n] for n in rows]),
        "timed": np.concatenate([n * width + timed[n] for n in rows]),
        "times": _joined(
            [np.zeros((0, 1 + width), np.float32)]
            + [labels[n].times[timed[n]] * weights[n] for n in rows]
        ),
    }


def _event_weights(passage: TemporalPassage, labels: Labels) -> Floats:
    """Where events are not listed, answers still show some words to be events, and the rest weigh
    little, which keeps the candidate filter generous."""
    if labels.events_known:
        return np.ones_like(labels.events)
    is_answered = any(question.answers for question in passage.questions)
    return labels.events.clip(_UNLISTED_EVENT if is_answered else 0)


def _mentions(
    units: Sequence[Unit], labels: Sequence[Labels], texts: dict[str, int]
) -> dict[str, NDArray[Any]]:
    """For each word whose event is known: its place, its text, its offset there, and its event."""
    width = max(len(one.same) for one in labels)
    found = [
        (row * width + index, text, unit.window.words[index].start, one.same[index])
        for row, (unit, one) in enumerate(zip(units, labels, strict=True))
        for text in [texts.setdefault(unit.passage.text, len(texts))]
        for index in np.flatnonzero(one.same >= 0)
    ]
    return {"mentions": np.array(found, np.int64).reshape(-1, 4)}


def _names(unit: Unit, labels: Labels, rng: random.Random) -> list[tuple[str, Floats]]:
    """Phrases that name an event of the window, each with the words that tell of that event."""
    words = unit.window.words
    most = 1 + len(words) // _WORDS_FOR_A_NAME
    if named := [event for event in unit.passage.marked if event.names and unit.holds(event.span)]:
        return [
            (rng.choice(one.names), covered(words, [e.span for e in named if e.names == one.names]))
            for one in rng.sample(named, min(most, len(named)))
        ]
    pointing = [
        (question.parsed.event_phrase.text, anchors)
        for (_, question), anchors in zip(unit.questions, labels.anchors[:, 1:], strict=True)
        if question.parsed.event_phrase and anchors.sum() == 1
    ]
    return rng.sample(pointing, min(most, len(pointing)))


def _stacked(arrays: Sequence[NDArray[Any]], padding: int = 0) -> NDArray[Any]:
    return _joined([array[None] for array in arrays], padding)


def _joined(arrays: Sequence[NDArray[Any]], padding: int = 0) -> NDArray[Any]:
    """Concatenated, with every other axis padded to the longest."""
    shape = np.max([array.shape[1:] for array in arrays], axis=0)
    result = np.full((sum(map(len, arrays)), *shape), padding, arrays[0].dtype)
    start = 0
    for array in arrays:
        result[(slice(start, start + len(array)), *map(slice, array.shape[1:]))] = array
        start += len(array)
    return result
