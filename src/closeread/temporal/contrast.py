"""Which questions are positives and negatives for one another in the contrastive loss."""

import random
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from closeread.temporal.encoding import Question


@dataclass(frozen=True)
class Signature:
    """A question's silver annotation. Events of two passages are never the same event."""

    relation: tuple[str, ...]
    event: tuple[str, ...]

    @classmethod
    def of(cls, question: Question, passage_id: str, event_stems: Collection[str]) -> "Signature":
        words = list(zip(question.stems, question.is_relation, strict=True))
        last = max((i for i, (_, is_relation) in enumerate(words) if is_relation), default=-1)
        named = [stem for stem, is_relation in words if stem in event_stems and not is_relation]
        return cls(
            relation=tuple(stem for stem, is_relation in words if is_relation),
            event=(passage_id, *(named or question.stems[last + 1 :])),
        )


class Partners:
    def __init__(self, signatures: Sequence[Signature]) -> None:
        self.signatures = signatures
        self._by_relation: dict[tuple[str, ...], list[int]] = defaultdict(list)
        self._by_event: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for index, signature in enumerate(signatures):
            self._by_relation[signature.relation].append(index)
            self._by_event[signature.event].append(index)

    def positive(self, signature: Signature, rng: random.Random) -> int | None:
        """A question with the same relation and another event."""
        same = self._by_relation[signature.relation]
        found = [index for index in same if self.signatures[index].event != signature.event]
        return rng.choice(found) if found else None

    def negatives(self, signature: Signature) -> list[int]:
        """The questions with the same event and another relation."""
        same = self._by_event[signature.event]
        return [index for index in same if self.signatures[index].relation != signature.relation]
