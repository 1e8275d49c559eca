"""The Gated-Attention reader (Dhingra et al. 2017), the paper's recurrent baseline."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

import torch
from torch import Tensor, nn

from closeread.choice.blanks import BLANK
from closeread.choice.settings import GatedSettings
from closeread.choice.whole import WholeItemNetwork
from closeread.datasets.examples import ChoiceItem

_BLANK_WORD = "@placeholder"
_TOKEN = re.compile(rf"{_BLANK_WORD}|\w+|[^\w\s]")


def split_words(text: str) -> list[str]:
    return _TOKEN.findall(text.lower())


def collect_words(items: Iterable[ChoiceItem]) -> list[str]:
    """Every word of `items`, the commonest first."""
    counts = Counter([_BLANK_WORD])
    for item in items:
        for text in (*item.passages, item.question, *item.options):
            counts.update(split_words(text))
    return [word for word, _ in counts.most_common()]


class GatedNetwork(WholeItemNetwork):
    """ReCAM's answers are not in the passage, so options are matched with what was read."""

    def __init__(self, words: Sequence[str], settings: GatedSettings) -> None:
        super().__init__()
        self.rows = {word: row for row, word in enumerate(words, start=1)}  # 0 is any other word
        size, hidden = settings.embedding_size, settings.hidden_size
        self.embeddings = nn.Embedding(1 + len(words), size)
        nn.init.normal_(self.embeddings.weight, std=0.3)
        self.passage_readers = nn.ModuleList(
            nn.GRU(2 * hidden if hop else size, hidden, bidirectional=True)
            for hop in range(settings.hops)
        )
        self.question_readers = nn.ModuleList(
            nn.GRU(size, hidden, bidirectional=True) for _ in range(settings.hops)
        )
        self.dropout = nn.Dropout(settings.dropout)
        self.match = nn.Linear(4 * hidden, size)

    def _embed(self, words: Sequence[str]) -> Tensor:
        rows = [self.rows.get(word, 0) for word in words] or [0]
        return self.embeddings.weight[rows]

    def forward(self, passages: Sequence[str], question: str, options: Sequence[str]) -> Tensor:
        words = split_words(BLANK.sub(f" {_BLANK_WORD} ", question))
        asked = self._embed(words)
        text = self._embed(split_words(" ".join(passages)))
        readers = list(zip(self.passage_readers, self.question_readers, strict=True))
        for hop, (read_passage, read_question) in enumerate(readers, start=1):
            text, query = read_passage(self.dropout(text))[0], read_question(asked)[0]
            if hop < len(readers):
                text = text * ((text @ query.T).softmax(-1) @ query)  # the gate
        blank = query[words.index(_BLANK_WORD)] if _BLANK_WORD in words else query.mean(0)
        read = (text @ blank).softmax(0) @ text
        candidates = torch.stack([self._embed(split_words(option)).mean(0) for option in options])
        logits: Tensor = candidates @ self.match(self.dropout(torch.cat([read, blank])))
        return logits
