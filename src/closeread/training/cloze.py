"""Training the cloze network."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import chain
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from closeread.choice.blanks import count_blanks
from closeread.choice.cloze.encoding import Cloze, Filling
from closeread.choice.cloze.network import ClozeNetwork
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.metrics import summarise
from closeread.choice.passages import Relevance, cut
from closeread.datasets.examples import ChoiceItem
from closeread.encoder.network import as_tensors
from closeread.errors import InputError
from closeread.runtime.export import export
from closeread.settings import bounded
from closeread.text.sentences import find_sentences
from closeread.text.tokens import Vocabulary
from closeread.training.cache import CachedEncoder
from closeread.training.facts import make_facts
from closeread.training.task import Task, spread_over

_LONGEST_FILLER = 160  # characters


@dataclass(frozen=True, kw_only=True)
class ClozeTraining:
    training_window_tokens: int = bounded(256, low=8)  # each item gets from a quarter to all
    fact_rounds: int = 3
    unrelated_share: float = bounded(0.05, high=1)  # of items that also read another item's text
    word_weight: float = 0.25  # on the answer's own probability, which keeps windows comparable
    support_weight: float = 0.3
    extra_blanks: int = 0  # further words of each question to hide and predict, in the same pass


@dataclass(frozen=True)
class _Lesson:
    cloze: Cloze
    windows: list[list[int]]  # only the first bears on the question
    label: int
    extra: tuple[int, ...] = ()  # places in the question, counted without its blank


class ClozeTask(Task):
    network: ClozeNetwork

    def __init__(
        self,
        *,
        network: ClozeNetwork,
        network_settings: ClozeSettings,
        vocabulary: Vocabulary,
        encode: CachedEncoder,
        settings: ClozeTraining,
        train: Sequence[ChoiceItem],
        dev: Sequence[ChoiceItem],
    ) -> None:
        super().__init__()
        self.network, self.network_settings = network, network_settings
        self.vocabulary, self.encode, self.settings = vocabulary, encode, settings
        self.lessons = self._from_items(train, held_out=False)
        self.lessons += self._from_facts(train, held_out=False)
        self.dev = self._from_items(dev, held_out=True)
        self.dev_facts = self._from_facts(dev, held_out=True)

    def _from_items(self, items: Sequence[ChoiceItem], *, held_out: bool) -> list[_Lesson]:
        rng = random.Random(0)
        longest = self.settings.training_window_tokens
        offered = self._offered_words(items)
        lessons = []
        for item in items:
            assert item.label is not None
            try:
                if (blanks := count_blanks(item.question)) != 1:
                    raise InputError(f"this recipe needs one blank in a question, not {blanks}")
                cloze = Cloze(self.vocabulary, item.question, item.options, " ".join(item.passages))
                size = longest if held_out else rng.randint(max(longest // 4, 8), longest)
                size = cloze.window_size(size, self.network.encoder.config.max_tokens)
            except InputError as error:
                raise InputError(f"item {item.id}: {error}") from error
            passages = cut({str(n): p for n, p in enumerate(item.passages)}, self.vocabulary, size)
            windows = [Relevance(passages, item.question, item.options).ranked()[0].ids.tolist()]
            other = rng.choice(items)
            unrelated = not held_out and rng.random() < self.settings.unrelated_share
            if unrelated and other.passages != item.passages:
                windows.append(self.vocabulary.tokenize(other.passages[0]).ids[:size].tolist())
            tokens = [*cloze.before, *cloze.after]
            places = [place for place, token in enumerate(tokens) if token in offered]
            count = 0 if held_out else min(self.settings.extra_blanks, len(places))
            lessons.append(_Lesson(cloze, windows, item.label, tuple(rng.sample(places, count))))
        return lessons

    def _offered_words(self, items: Sequence[ChoiceItem]) -> set[int]:
        """The one-token options, which show what kind of word is asked for."""
        options = {option for item in items for option in item.options}
        encoded = (self.vocabulary.encode(f" {option}") for option in options)
        return {tokens[0] for tokens in encoded if len(tokens) == 1}

    def _from_facts(self, items: Sequence[ChoiceItem], *, held_out: bool) -> list[_Lesson]:
        sentences = (s.text for item in items for s in find_sentences(item.passages[0])[:3])
        fillers = [text for text in sentences if len(text) <= _LONGEST_FILLER]
        lessons = []
        for fact in make_facts(fillers, self.settings.fact_rounds, held_out=held_out):
            cloze = Cloze(self.vocabulary, fact.question, fact.options, fact.deciding)
            texts = [fact.deciding, fact.misleading] if fact.misleading else [fact.deciding]
            windows = [self.vocabulary.tokenize(text).ids.tolist() for text in texts]
            needed = max(map(len, windows))
            if cloze.window_size(needed, self.network.encoder.config.max_tokens) < needed:
                raise InputError("the encoder is too short for the facts: set fact_rounds=0")
            lessons.append(_Lesson(cloze, windows, fact.label))
        return lessons

    def __len__(self) -> int:
        return len(self.lessons)

    def model_settings(self) -> dict[str, Any]:
        return asdict(self.network_settings)

    def model_files(self) -> dict[str, bytes]:
        lessons = spread_over(self.lessons)
        # Two options of several tokens each, so that the export fixes no size.
        tracing = Cloze(self.vocabulary, "It was ___.", ["a, b, c"] * 2, "")
        fillings = [one.cloze.fillings(one.windows[0])[0] for one in lessons]
        return export(self.network, [one.inputs() for one in [*tracing.fillings([]), *fillings]])

    def _hide(self, lesson: _Lesson, windows: Sequence[list[Filling]]) -> dict[int, int]:
        """Masks the extra words, and gives them by their place in the first filling.

        Every window is masked alike, or the masks would tell which one bears on the question.
        """
        hidden = []
        for filling in chain(*windows):
            ids, blanks = filling.packed.ids, filling.blanks
            places = [place + len(blanks) * int(place >= blanks[0]) for place in lesson.extra]
            hidden.append(dict(zip(places, ids[places].tolist(), strict=True)))
            ids[places] = self.vocabulary.mask
        return hidden[0]

    def _read(self, lessons: Sequence[_Lesson]) -> list[dict[str, Tensor]]:
        """Each lesson's outputs: [windows] for support, else [windows, options]."""
        planned = [[one.cloze.fillings(window) for window in one.windows] for one in lessons]
        hidden_words = list(map(self._hide, lessons, planned))
        sequences = [f.packed for windows in planned for fillings in windows for f in fillings]
        encoded = iter(self.encode(sequences))
        device = self.network.encoder.device
        results = []
        for windows, extra in zip(planned, hidden_words, strict=True):
            found = defaultdict(list)
            for fillings in windows:
                states = [next(encoded) for _ in fillings]
                outputs = [
                    self.network(hidden, **as_tensors(filling.head_inputs(), device))
                    for hidden, filling in zip(states, fillings, strict=True)
                ]
                order = torch.tensor([index for f in fillings for index in f.options]).argsort()
                for name in outputs[0]:
                    joined = torch.cat([output[name] for output in outputs])
                    found[name].append(joined.mean() if name == "support" else joined[order])
                if extra and fillings is windows[0]:
                    embeddings = self.network.encoder.word_embeddings
                    chances = self.network.words(states[0][list(extra)], embeddings)
                    found["extra"].append(chances[range(len(extra)), list(extra.values())].sum())
            results.append({name: torch.stack(some) for name, some in found.items()})
        return results

    def forward(self, indices: Sequence[int], rng: random.Random) -> dict[str, Tensor]:
        lessons = [self.lessons[index] for index in indices]
        rows = []
        for lesson, outputs in zip(lessons, self._read(lessons), strict=True):
            supports = outputs["support"]
            bearing = (torch.arange(len(supports), device=supports.device) == 0).float()
            # The few windows that don't bear on their question count as much as the many that do.
            support = functional.binary_cross_entropy_with_logits(
                supports, bearing, 3 - 2 * bearing, reduction="sum"
            )
            choice = -_combined(outputs).log_softmax(0)[lesson.label]
            word = -outputs["words"][0, lesson.label] - sum(outputs.get("extra", ()))
            rows.append(torch.stack([choice, word, support]))
        choice, word, support = torch.stack(rows).mean(0)
        return {
            "choice": choice,
            "word": word * self.settings.word_weight,
            "support": support * self.settings.support_weight,
        }

    def _accuracy(self, lessons: Sequence[_Lesson]) -> dict[str, float]:
        scores = [_combined(self._read([lesson])[0]).tolist() for lesson in lessons]
        return summarise([lesson.label for lesson in lessons], scores)

    def validate(self) -> dict[str, float]:
        found = self._accuracy(self.dev)
        scores = {"f1": found["macro_f1"], "accuracy": found["accuracy"]}
        if self.dev_facts:
            scores["facts"] = self._accuracy(self.dev_facts)["accuracy"]
        return scores


def _combined(outputs: dict[str, Tensor]) -> Tensor:
    return (outputs["scores"] + functional.logsigmoid(outputs["support"])[:, None]).logsumexp(0)
