"""Filling one blank with a masked language model, from the promising windows of a document."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from closeread.arrays import Floats
from closeread.choice.cloze.encoding import Cloze, Filling
from closeread.choice.cloze.evidence import find_evidence
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.passages import Passage, Relevance
from closeread.choice.results import Evidence
from closeread.choice.scoring import Request, Verdict
from closeread.choice.thresholds import Thresholds
from closeread.progress import shown
from closeread.runtime.engine import Engine
from closeread.text.tokens import Vocabulary

# A wide window gives the gist, but a deciding sentence is read better with little around it. In a
# long text options turn up by chance, so each window must be sure that it bears on the question.
# These were chosen on data/development-facts.jsonl and the held-out training items.
_TIGHT_TOKENS = 56
_TIGHT_WINDOWS = 2
_LONG_WORDS = 1500
_TIGHT_WINDOWS_IF_LONG = 6
_SUPPORT_POWER = 3


@dataclass(frozen=True)
class ClozeScorer:
    engine: Engine
    vocabulary: Vocabulary
    settings: ClozeSettings
    max_tokens: int
    thresholds: Thresholds = field(default_factory=Thresholds)

    def __call__(self, request: Request) -> Verdict:
        context = " ".join(request.documents.values())
        cloze = Cloze(self.vocabulary, request.question, request.options, context)
        chosen = self._windows(request, cloze, is_long=len(context.split()) > _LONG_WORDS)
        read = [self._read(cloze.fillings(one.ids.tolist())) for _, one in shown(chosen, "window")]
        supports = np.array([outputs["support"] for outputs in read])
        doubt = np.logaddexp(0, -supports) * _SUPPORT_POWER
        weighted = np.stack([outputs["scores"] for outputs in read]) - doubt[:, None]
        # A sum of probabilities: one window that is sure outweighs any number that are not.
        discount = self._discount(cloze)
        logits = np.logaddexp.reduce(weighted, axis=0) - discount
        index = int(logits.argmax())
        relevance, deciding = chosen[weighted[:, index].argmax()]
        # Scores are over the whole vocabulary, so a low one means that the text has another word.
        is_likely = weighted[:, index].max() - discount[index] >= self.thresholds.cloze_score
        return Verdict(
            logits=logits,
            evidence=self._evidence(cloze, index, chosen, deciding),
            supported=bool(is_likely and supports.max() >= 0 and relevance.touches(deciding)),
        )

    def _evidence(
        self,
        cloze: Cloze,
        option: int,
        chosen: Sequence[tuple[Relevance, Passage]],
        deciding: Passage,
    ) -> Evidence:
        room = cloze.window_size(self.settings.window_tokens, self.max_tokens)

        def score(sentences: Sequence[Evidence]) -> float:
            ids = [i for one in sentences for i in self.vocabulary.tokenize(one.text).ids.tolist()]
            (filling,) = (one for one in cloze.fillings(ids[:room]) if option in one.options)
            return float(self.engine(filling.inputs())["scores"][filling.options.index(option)])

        # The first window is the wide one, if any was read, and has its sentences whole.
        relevance, first = chosen[0]
        sentences = relevance.sentences([first, deciding], option)
        return find_evidence(_without_parts(sentences), relevance, option, score)

    def _windows(
        self, request: Request, cloze: Cloze, *, is_long: bool
    ) -> list[tuple[Relevance, Passage]]:
        """Each window to read, with the ranking that it came from."""
        size = cloze.window_size(self.settings.window_tokens, self.max_tokens)
        chosen = []
        if request.every_window or not is_long:
            wide = request.relevance(self.vocabulary, size)
            chosen = [(wide, passage) for passage in request.promising(wide, 1)]
            if request.windows:
                return chosen
        tight = request.relevance(self.vocabulary, min(size, _TIGHT_TOKENS))
        count = request.windows or (_TIGHT_WINDOWS_IF_LONG if is_long else _TIGHT_WINDOWS)
        return chosen + [
            (tight, passage)
            for passage in tight.ranked()[:count]
            if not any(np.array_equal(passage.ids, other.ids) for _, other in chosen)
        ]

    def _discount(self, cloze: Cloze) -> Floats:
        """An option that merely sounds right in the question has no support in the document."""
        settings = self.settings
        discount = np.zeros(len(cloze.options), np.float32)
        if settings.question_discount or settings.midway_discount:
            alone = self._read(cloze.fillings([]))
            discount += settings.question_discount * alone["scores"]
            discount += settings.midway_discount * alone["midway_scores"]
        if settings.phrase_discount:
            discount += settings.phrase_discount * self._read(cloze.phrase_fillings())["scores"]
        return discount

    def _read(self, fillings: Sequence[Filling]) -> dict[str, Floats]:
        """The mean support, and the other outputs in the options' order."""
        outputs = [self.engine(filling.inputs()) for filling in fillings]
        order = np.argsort([index for filling in fillings for index in filling.options])
        joined = {name: np.concatenate([one[name] for one in outputs]) for name in outputs[0]}
        return {
            name: values.mean() if name == "support" else values[order]
            for name, values in joined.items()
        }


def _without_parts(sentences: Sequence[Evidence]) -> list[Evidence]:
    """A sentence that a tight window cuts short may be there whole as well."""

    def holds(whole: Evidence, part: Evidence) -> bool:
        inside = whole.start <= part.start and part.end <= whole.end
        return inside and whole.source == part.source and whole != part

    return [one for one in sentences if not any(holds(other, one) for other in sentences)]
