"""Cloze items that only their passage decides, built from the templates in `fact-templates/`."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("fact-templates")
_HELD_OUT_EVERY = 12


@dataclass(frozen=True, kw_only=True)
class Fact:
    question: str
    options: list[str]
    label: int
    deciding: str  # a passage that holds the fact, often among mentions of wrong options
    misleading: str | None  # a passage that mentions only wrong options


def make_facts(fillers: Sequence[str], rounds: int, *, held_out: bool) -> list[Fact]:
    """Each round gives a template another answer, so that no answer can be memorised."""
    lines = [
        line
        for path in sorted(_FOLDER.glob("*.jsonl"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    facts = []
    for number, line in enumerate(lines):
        if (number % _HELD_OUT_EVERY == 0) == held_out:
            template, rng = json.loads(line), random.Random(line)
            labels = rng.sample(range(len(template["options"])), len(template["options"]))
            facts += [_fact(template, labels[n % len(labels)], fillers, rng) for n in range(rounds)]
    return facts


def _fact(template: dict[str, Any], label: int, fillers: Sequence[str], rng: random.Random) -> Fact:
    options = template["options"]
    fact = _filled(template["fact"], template.get("cues", options)[label])
    wrong = [option for index, option in enumerate(options) if index != label]
    decoys = list(map(_filled, template["decoys"], rng.sample(wrong, len(wrong))))

    def among_fillers(sentences: list[str], most: int) -> str:
        sentences = sentences + rng.sample(fillers, min(rng.randint(0, most), len(fillers)))
        return " ".join(rng.sample(sentences, len(sentences)))

    rng.shuffle(decoys)
    near = rng.choice([0, 1, 1, 2, 2, 2])
    return Fact(
        question=template["question"],
        options=options,
        label=label,
        deciding=among_fillers([fact, *decoys[:near]], 2),
        misleading=among_fillers(decoys[near:], 1)
        if decoys[near:] and rng.random() < 0.6
        else None,
    )


def _filled(sentence: str, value: str) -> str:
    filled = sentence.replace("{}", value)
    return filled[:1].upper() + filled[1:]
