"""Documents cut into windows and ranked by their words, so that few need to be read."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from closeread.arrays import Ints
from closeread.choice.blanks import BLANK
from closeread.choice.results import Evidence
from closeread.text.tokens import Vocabulary
from closeread.text.windows import find_windows
from closeread.text.words import content_stems, stem

_NEIGHBOUR_SHARE = 0.4  # A fact often spills into the sentences around it.
_LEAD_BONUS = 0.35  # A document's opening tends to say what it is about.


@dataclass(frozen=True, kw_only=True)
class Passage:
    ids: Ints
    sentences: list[Evidence]  # those that lie in it, whole or in part
    stems: list[set[str]]  # of each sentence's part
    opens: bool


def cut(documents: Mapping[str, str], vocabulary: Vocabulary, size: int) -> list[Passage]:
    passages = []
    for source, text in documents.items():
        tokens = vocabulary.tokenize(text)
        starts, firsts = tokens.sentence_starts, tokens.word_tokens[:, 0]
        ends = np.append(starts[1:], len(tokens.ids))
        for start, end in find_windows(len(tokens.ids), starts, size=size, overlap=size // 4):
            sentences, stems = [], []
            for i in range(np.searchsorted(ends, start, "right"), np.searchsorted(starts, end)):
                low, high = np.searchsorted(firsts, [max(starts[i], start), min(ends[i], end)])
                words, whole = tokens.words[low:high], tokens.sentences[i]
                # A sentence longer than the window is cited by its part in the window.
                first = words[0].start if words and starts[i] < start else whole.start
                last = words[-1].end if words and ends[i] > end else whole.end
                sentences.append(Evidence(text[first:last], first, last, source))
                stems.append({stem(word.text) for word in words})
            ids = tokens.ids[start:end]
            passages.append(Passage(ids=ids, sentences=sentences, stems=stems, opens=start == 0))
    return passages


class Relevance:
    """Words shared with the question and the options, the rare ones counting most."""

    def __init__(self, passages: Sequence[Passage], question: str, options: Sequence[str]) -> None:
        self.passages = passages
        self.asked = content_stems(BLANK.sub(" ", question))
        self.options = [content_stems(option) - self.asked for option in options]
        wanted = self.asked.union(*self.options)
        found = {
            (sentence.source, sentence.start): stems & wanted
            for passage in passages
            for sentence, stems in zip(passage.sentences, passage.stems, strict=True)
        }
        counts = Counter(one for stems in found.values() for one in stems)
        self.rarity = {one: math.log(1 + len(found) / count) for one, count in counts.items()}

    def _weight(self, stems: set[str]) -> float:
        return math.fsum(self.rarity[one] for one in stems)

    def _sentence_scores(self, passage: Passage, options: Sequence[set[str]]) -> list[float]:
        scores = []
        for index, stems in enumerate(passage.stems):
            nearby = set().union(*passage.stems[max(index - 1, 0) : index + 2]) - stems
            asked = self._weight(stems & self.asked)
            asked += _NEIGHBOUR_SHARE * self._weight(nearby & self.asked)
            named = max(self._weight(stems & option) / max(len(option), 1) for option in options)
            # The geometric term favours a sentence that has both over one rich in either.
            scores.append(asked + named + math.sqrt(asked * named))
        return scores

    def ranked(self) -> list[Passage]:
        scores = [max(self._sentence_scores(p, self.options), default=0.0) for p in self.passages]
        bonus = _LEAD_BONUS * max(scores, default=0.0)
        scores = [score + bonus * p.opens for score, p in zip(scores, self.passages, strict=True)]
        return [self.passages[i] for i in np.argsort(-np.array(scores), kind="stable")]

    def sentences(self, passages: Sequence[Passage], option: int) -> list[Evidence]:
        """Those that name the option and then the others, each by how like the question it is."""
        named = self.options[option]
        ranked = [
            ((not stems.isdisjoint(named), score, bool(stems)), sentence)
            for passage in passages
            for sentence, stems, score in zip(
                passage.sentences,
                passage.stems,
                self._sentence_scores(passage, [named]),
                strict=True,
            )
        ]
        ranked.sort(key=lambda pair: pair[0], reverse=True)
        return list(dict.fromkeys(sentence for _, sentence in ranked))

    def touches(self, passage: Passage) -> bool:
        """Whether the passage has any word of the question or of an option."""
        return any(not stems.isdisjoint(self.rarity) for stems in passage.stems)
