"""The Gated-Attention reader (Dhingra et al. 2017), the paper's recurrent baseline."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from closeread.choice.blanks import BLANK
from closeread.choice.paper.settings import GatedSettings
from closeread.choice.paper.whole import WholeItem, WholeItemNetwork
from closeread.datasets.examples import ChoiceItem

_BLANK_WORD = "@placeholder"
_TOKEN = re.compile(rf"{_BLANK_WORD}|\w+|[^\w\s]")


def split_words(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def count_words(items: Iterable[ChoiceItem]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for item in items:
        for text in (*item.passages, item.question, *item.options):
            counts.update(split_words(text))
    return counts


def repeated_words(counts: Counter[str]) -> list[str]:
    """The commonest first. Words seen once are left out, to train the vector for unknown ones."""
    repeated = (word for word, count in counts.most_common() if count > 1)
    return list(dict.fromkeys([_BLANK_WORD, *repeated]))


class _Reader(nn.Module):
    """A bidirectional GRU over texts of any lengths. Packed sequences train slowly on a CPU."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.forwards, self.backwards = nn.GRU(inputs, hidden), nn.GRU(inputs, hidden)

    def forward(self, texts: list[Tensor]) -> list[Tensor]:
        ahead = self.forwards(pad_sequence(texts))[0].unbind(1)
        behind = self.backwards(pad_sequence([text.flip(0) for text in texts]))[0].unbind(1)
        return [
            torch.cat([one[: len(text)], other[: len(text)].flip(0)], dim=1)
            for text, one, other in zip(texts, ahead, behind, strict=True)
        ]


class GatedNetwork(WholeItemNetwork):
    """ReCAM's answers are not in the passage, so options are matched with what was read."""

    def __init__(self, words: Sequence[str], settings: GatedSettings) -> None:
        super().__init__()
        self.rows = {word: row for row, word in enumerate(words, start=1)}  # 0 is any other word
        size, hidden = settings.embedding_size, settings.hidden_size
        self.embeddings = nn.Embedding(1 + len(words), size)
        nn.init.normal_(self.embeddings.weight, std=0.3)
        self.passage_readers = nn.ModuleList(
            _Reader(2 * hidden if hop else size, hidden) for hop in range(settings.hops)
        )
        self.question_readers = nn.ModuleList(_Reader(size, hidden) for _ in range(settings.hops))
        self.dropout = nn.Dropout(settings.dropout)
        self.match = nn.Linear(4 * hidden, size)

    def _embed(self, texts: Sequence[Sequence[str]]) -> list[Tensor]:
        """In one lookup, since each has a gradient as large as the whole table."""
        rows = [[self.rows.get(word, 0) for word in words] or [0] for words in texts]
        index = torch.tensor(list(chain(*rows)), device=self.embeddings.weight.device)
        return list(self.embeddings(index).split([len(some) for some in rows]))

    def forward(self, items: Sequence[WholeItem]) -> list[Tensor]:
        # CUDA's GRU kernels have lacked bf16 (pytorch/pytorch#116763), and this network is small.
        with torch.autocast(self.embeddings.weight.device.type, enabled=False):
            return self._logits(items)

    def _logits(self, items: Sequence[WholeItem]) -> list[Tensor]:
        questions = [split_words(BLANK.sub(f" {_BLANK_WORD} ", item.question)) for item in items]
        asked = self._embed(questions)
        texts = self._embed([split_words(" ".join(item.passages)) for item in items])
        readers = list(zip(self.passage_readers, self.question_readers, strict=True))
        for hop, (read_passages, read_questions) in enumerate(readers, start=1):
            texts = read_passages([self.dropout(text) for text in texts])
            queries = read_questions(asked)
            if hop < len(readers):
                texts = [_gated(text, query) for text, query in zip(texts, queries, strict=True)]
        options = self._embed([split_words(option) for item in items for option in item.options])
        means = torch.stack([option.mean(0) for option in options])
        candidates = means.split([len(item.options) for item in items])
        logits = []
        for words, text, query, offered in zip(questions, texts, queries, candidates, strict=True):
            blank = query[words.index(_BLANK_WORD)] if _BLANK_WORD in words else query.mean(0)
            read = (text @ blank).softmax(0) @ text
            logits.append(offered @ self.match(self.dropout(torch.cat([read, blank]))))
        return logits


def _gated(text: Tensor, query: Tensor) -> Tensor:
    return text * ((text @ query.T).softmax(-1) @ query)
