"""The paper's Longformer reader, and with full attention its chunked BERT baseline."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.arrays import Floats, Ints
from closeread.choice.paper.marked import (
    MARKERS,
    Chunks,
    encode_chunks,
    with_options_at_blank,
    with_question_apart,
)
from closeread.choice.paper.settings import MarkedSettings
from closeread.choice.paper.whole import WholeItem, WholeItemNetwork
from closeread.encoder.longformer import encode_padded
from closeread.encoder.network import Batch, Encoder
from closeread.encoder.padded import Padded
from closeread.text.tokens import Vocabulary

_MOST_PADDED_CHUNKS = 16  # An item with more is read chunk by chunk, in bounded memory.


class MarkedNetwork(WholeItemNetwork):
    def __init__(
        self, encoder: Encoder, vocabulary: Vocabulary, settings: MarkedSettings, period: int
    ) -> None:
        """`period` is the number of positions that the encoder was pretrained with."""
        super().__init__()
        self.encoder, self.vocabulary = encoder, vocabulary
        self.settings, self.period = settings, period
        self.max_tokens = min(settings.max_tokens, encoder.config.max_tokens)
        markers = torch.randn(len(MARKERS), encoder.config.width) * 0.02
        # <s> and </s> are the encoder's own tokens, and its attention leans on them.
        known = [vocabulary.start, vocabulary.separator]
        if settings.markers == "words":
            known += [vocabulary.separator] * 2
            known += [vocabulary.encode(bracket)[-1] for bracket in (" (", " )")]
        markers[: len(known)] = encoder.word_embeddings.data[known]
        self.markers = nn.Parameter(markers)
        self.score = nn.Linear(encoder.config.width, 1, bias=False)
        self._tokens: dict[str, Ints] = {}

    def check(self, item: WholeItem) -> None:
        encode_chunks(self.vocabulary, [], item.question, item.options, self.max_tokens)

    def remember(self, item: WholeItem) -> None:
        for text in item.passages:
            if text not in self._tokens:
                self._tokens[text] = self.vocabulary.tokenize(text).ids

    def chunks(self, item: WholeItem) -> Chunks:
        """The encoder's input for the item."""
        passages = [self._tokens.get(text, text) for text in item.passages]
        found = encode_chunks(
            self.vocabulary, passages, item.question, item.options, self.max_tokens
        )
        if self.settings.positions == "apart":
            found = with_question_apart(found, self.period)
        if self.settings.score_at == "blank":
            found = with_options_at_blank(found, self.vocabulary.mask)
        return found

    def forward(self, items: Sequence[WholeItem]) -> list[Tensor]:
        encoded = [self.chunks(item) for item in items]
        most = max(len(chunks.sequences) for chunks in encoded)
        # Padding costs a CPU more than it saves, and many small calls leave a GPU idle.
        if self.encoder.device.type == "cpu" or most > _MOST_PADDED_CHUNKS:
            return [self._logits(chunks) for chunks in encoded]
        return self.padded_logits(encoded)

    def padded_logits(self, encoded: Sequence[Chunks]) -> list[Tensor]:
        """Each item's logits, from one pass over all the items' chunks."""
        padded = Padded(
            [one for chunks in encoded for one in chunks.sequences], self.encoder.device
        )
        counts = [len(chunks.candidates) for chunks in encoded]
        shares = np.zeros((sum(counts), padded.count, padded.tail), np.float32)
        option = row = 0
        for chunks in encoded:
            some, rows = self._shares(chunks), len(chunks.sequences)
            own = shares[option : option + len(some), row : row + rows, : some.shape[1]]
            own[:] = some[:, None] / rows
            option, row = option + len(some), row + rows
        # Copied before the encoder runs, since a copy waits for the GPU to finish.
        weights = torch.from_numpy(shares).to(self.encoder.device)
        scores = self.score(encode_padded(self.encoder, padded, self._words(padded.ids)))[..., 0]
        return list((weights * scores).sum((1, 2)).split(counts))

    def _logits(self, chunks: Chunks) -> Tensor:
        shares = torch.from_numpy(self._shares(chunks)).to(self.encoder.device)
        places = shares.any(0).nonzero()[:, 0]
        outputs = []
        for sequence in chunks.sequences:
            batch = Batch.of([sequence], self.encoder.device)
            outputs.append(self.encoder.at(batch, sequence.trunk + places, self._words(batch.ids)))
        scores: Tensor = self.score(torch.stack(outputs).mean(0))[:, 0]  # eq. 6
        return (shares[:, places] * scores).sum(1)

    def _shares(self, chunks: Chunks) -> Floats:
        """[options, tokens after the trunk]: each token's share in each option's score."""
        options = chunks.options
        shares = np.zeros((len(options), options[-1].stop), np.float32)
        for row, marker, own in zip(shares, chunks.candidates, options, strict=True):
            places = list(own) if own and self.settings.score_at != "marker" else [marker]
            row[places] = 1 / len(places)
        return shares

    def _words(self, ids: Tensor) -> Tensor:
        return torch.where(
            ids[:, None] < 0,
            functional.embedding((-1 - ids).clamp(min=0), self.markers),
            functional.embedding(ids.clamp(min=0), self.encoder.word_embeddings),
        )
