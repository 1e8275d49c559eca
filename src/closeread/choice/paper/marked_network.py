"""The paper's Longformer reader, and with full attention its chunked BERT baseline."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.choice.paper.marked import MARKERS, Chunks, encode_chunks
from closeread.choice.paper.whole import WholeItem, WholeItemNetwork
from closeread.encoder.network import Batch, Encoder
from closeread.text.tokens import Vocabulary


class MarkedNetwork(WholeItemNetwork):
    def __init__(self, encoder: Encoder, vocabulary: Vocabulary, max_tokens: int) -> None:
        super().__init__()
        self.encoder, self.vocabulary = encoder, vocabulary
        self.max_tokens = min(max_tokens, encoder.config.max_tokens)
        markers = torch.randn(len(MARKERS), encoder.config.width) * 0.02
        # <s> and </s> are the encoder's own tokens, and its attention leans on them.
        markers[:2] = encoder.word_embeddings.data[[vocabulary.start, vocabulary.separator]]
        self.markers = nn.Parameter(markers)
        self.score = nn.Linear(encoder.config.width, 1, bias=False)

    def check(self, item: WholeItem) -> None:
        encode_chunks(self.vocabulary, [], item.question, item.options, self.max_tokens)

    def forward(self, items: Sequence[WholeItem]) -> list[Tensor]:
        encoded = (encode_chunks(self.vocabulary, *item, self.max_tokens) for item in items)
        return [self._logits(chunks) for chunks in encoded]

    def _logits(self, chunks: Chunks) -> Tensor:
        candidates = []
        for sequence in chunks.sequences:
            batch = Batch.of([sequence], self.encoder.device)
            words = torch.where(
                batch.ids[:, None] < 0,
                functional.embedding((-1 - batch.ids).clamp(min=0), self.markers),
                functional.embedding(batch.ids.clamp(min=0), self.encoder.word_embeddings),
            )
            places = torch.from_numpy(sequence.trunk + chunks.candidates).to(words.device)
            candidates.append(self.encoder.at(batch, places, words))
        logits: Tensor = self.score(torch.stack(candidates).mean(0))[:, 0]  # eq. 6
        return logits
